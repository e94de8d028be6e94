import { experimentRoute, jsonBody, selectionRoute } from "@/app/request";
import { editBehaviour } from "@/lib/actions/edit-behaviours";
import { behavioursView } from "@/lib/views/behaviours/page";

/** The page: `interface`, `view` (`change`, `harm`, `divergence`), `page`. */
export const GET = selectionRoute(({ experiment, selection, query }) => behavioursView(experiment, selection, query));

/** Adds or replaces `{name, pattern}`. A null pattern removes it. */
export const PUT = experimentRoute(async ({ experiment, request }) =>
  editBehaviour(experiment, await jsonBody(request)),
);
