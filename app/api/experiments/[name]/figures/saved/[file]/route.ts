import { experimentRoute, jsonBody } from "@/app/request";
import { removeOutput, saveOutput } from "@/lib/actions/edit-paper";

/** Changes its `name` or `query`. */
export const PATCH = experimentRoute(async ({ experiment, params, request }) =>
  saveOutput(experiment, await jsonBody(request), params.file),
);

/** Removes it. */
export const DELETE = experimentRoute(({ experiment, params }) => removeOutput(experiment, params.file!));
