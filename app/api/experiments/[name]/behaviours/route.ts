import { experimentRoute, jsonBody, selectionRoute } from "@/app/request";
import { editBehaviour } from "@/lib/actions/edit-behaviours";
import { behavioursView } from "@/lib/views/behaviours/page";

export const GET = selectionRoute(({ experiment, selection, query }) => behavioursView(experiment, selection, query));

export const PUT = experimentRoute(async ({ experiment, request }) =>
  editBehaviour(experiment, await jsonBody(request)),
);
