import { download, experimentRoute } from "@/app/request";
import { pagePaper } from "@/lib/views/figures/saved";
import { paperZip } from "@/worker/paper-files";

export const GET = experimentRoute(async ({ experiment, query }) => {
  const zip = await paperZip(await pagePaper(experiment, query));
  return download(Buffer.from(zip), "application/zip", `${experiment.name}-paper.zip`);
});
