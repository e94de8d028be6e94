import { download, experimentRoute } from "@/app/request";
import { pagePaper } from "@/lib/views/figures/saved";
import { paperZip } from "@/worker/paper-files";

/** The saved outputs, or the short set. `NOT-MADE.txt` names any that failed. */
export const GET = experimentRoute(async ({ experiment, query }) => {
  const zip = await paperZip(await pagePaper(experiment, query));
  return download(Buffer.from(zip), "application/zip", `${experiment.name}-paper.zip`);
});
