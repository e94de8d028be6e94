import { download, experimentRoute } from "@/app/request";
import { reportFile } from "@/worker/report-file";

/** The report. */
export const GET = experimentRoute(async ({ experiment, query }) =>
  download(await reportFile(experiment, query), "text/html; charset=utf-8", `${experiment.name}-report.html`),
);
