import { experimentRoute, jsonBody, selectionRoute } from "@/app/request";
import { tagEpisodes, untagEpisodes } from "@/lib/actions/tag-episodes";
import { listedCounts } from "@/lib/views/causes/listed-episodes";

/** How many episodes the queries of `tasks` select. */
export const GET = selectionRoute(({ experiment, selection, query }) => listedCounts(experiment, selection, query));

/** Adds `{tags, text, author}` to each. With `episodes`, answers 409 if their count is another. */
export const POST = selectionRoute(async ({ experiment, selection, query, request }) =>
  tagEpisodes(experiment, selection, query, await jsonBody(request), new Date()),
);

/** Takes that answer's `undo`, and removes its notes unless they were edited since. */
export const DELETE = experimentRoute(async ({ experiment, request }) =>
  untagEpisodes(experiment, await jsonBody(request)),
);
