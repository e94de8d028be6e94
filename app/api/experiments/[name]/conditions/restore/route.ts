import { experimentRoute, jsonBody } from "@/app/request";
import { restoreConditions } from "@/lib/actions/edit-conditions";

/** Restores `{conditions, runs}`. */
export const POST = experimentRoute(async ({ experiment, request }) =>
  restoreConditions(experiment, await jsonBody(request)),
);
