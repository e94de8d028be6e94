import { experimentRoute, jsonBody } from "@/app/request";
import { setDisplayName } from "@/lib/actions/edit-paper";
import { storedNames } from "@/lib/views/experiment/names";

export const GET = experimentRoute(({ experiment }) => storedNames(experiment));

export const PUT = experimentRoute(async ({ experiment, request }) =>
  setDisplayName(experiment, await jsonBody(request)),
);
