import { downloadLines } from "@/app/download-lines";
import { experimentRoute } from "@/app/request";
import { experimentLines } from "@/lib/views/data/export-episodes";

/** `export experiment`. */
export const GET = experimentRoute(async ({ experiment }) =>
  downloadLines(experimentLines(experiment), `${experiment.name}-experiment.jsonl`),
);
