import { experimentRoute, jsonBody, selectionRoute } from "@/app/request";
import { tagEpisodes, untagEpisodes } from "@/lib/actions/tag-episodes";
import { listedCounts } from "@/lib/views/causes/listed-episodes";

export const GET = selectionRoute(({ experiment, selection, query }) => listedCounts(experiment, selection, query));

export const POST = selectionRoute(async ({ experiment, selection, query, request }) =>
  tagEpisodes(experiment, selection, query, await jsonBody(request), new Date()),
);

export const DELETE = experimentRoute(async ({ experiment, request }) =>
  untagEpisodes(experiment, await jsonBody(request)),
);
