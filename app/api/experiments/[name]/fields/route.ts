import { experimentRoute, jsonBody } from "@/app/request";
import { editField } from "@/lib/actions/edit-fields";

/** Changes `{name, role, label, unit, direction}`, where `role` is `factor` or `pooled`. Null clears one. */
export const PATCH = experimentRoute(async ({ experiment, request }) => editField(experiment, await jsonBody(request)));
