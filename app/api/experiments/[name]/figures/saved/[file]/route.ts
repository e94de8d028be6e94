import { experimentRoute, jsonBody } from "@/app/request";
import { removeOutput, saveOutput } from "@/lib/actions/edit-paper";

export const PATCH = experimentRoute(async ({ experiment, params, request }) =>
  saveOutput(experiment, await jsonBody(request), params.file),
);

export const DELETE = experimentRoute(({ experiment, params }) => removeOutput(experiment, params.file!));
