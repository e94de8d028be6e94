import { downloadLines } from "@/app/download-lines";
import { experimentRoute } from "@/app/request";
import { episodeExport, episodeLines } from "@/lib/views/data/export-episodes";

/** `export episodes`, masked: the filters, `trajectories=0`. */
export const GET = experimentRoute(async ({ experiment, query }) =>
  downloadLines(episodeLines(experiment, await episodeExport(experiment, query)), `${experiment.name}-episodes.jsonl`),
);
