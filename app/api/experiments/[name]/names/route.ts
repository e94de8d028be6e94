import { experimentRoute, jsonBody } from "@/app/request";
import { setDisplayName } from "@/lib/actions/edit-paper";
import { storedNames } from "@/lib/views/experiment/names";

/** The display names. JSON, CSV and macro keys keep the logged ones. */
export const GET = experimentRoute(({ experiment }) => storedNames(experiment));

/** Sets `{name, shown}`. A null `shown` removes it. */
export const PUT = experimentRoute(async ({ experiment, request }) =>
  setDisplayName(experiment, await jsonBody(request)),
);
