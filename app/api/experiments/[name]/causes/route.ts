import { selectionRoute } from "@/app/request";
import { whyEmpty } from "@/lib/analysis/selection";
import { UserError } from "@/lib/system/errors";
import { causesView } from "@/lib/views/causes/page";

/**
 * The page: `labelled_by`, `tab` (`causes`, `tasks`, `tags`, `notes`), `page`. `tasks` takes `of`, and `cause` or
 * `unlabelled=1`.
 */
export const GET = selectionRoute(({ experiment, selection, query }) => {
  const reason = whyEmpty(selection);
  if (reason) throw new UserError(reason, 404);
  return causesView(experiment, selection, query);
});
