import { experimentRoute, jsonBody } from "@/app/request";
import { deleteConditions, relabelConditions } from "@/lib/actions/edit-conditions";

/**
 * Relabels `{conditions, runs, labels, merge}`. A condition is an object of its factors, and `runs` are ids from
 * `data`. `labels: null` restores the imported ones. Pooling gets 409 without `merge: true`.
 */
export const PATCH = experimentRoute(async ({ experiment, request }) =>
  relabelConditions(experiment, await jsonBody(request)),
);

/** Deletes `{conditions, runs}`. */
export const DELETE = experimentRoute(async ({ experiment, request }) => {
  await deleteConditions(experiment, await jsonBody(request));
  return { deleted: "conditions" };
});
