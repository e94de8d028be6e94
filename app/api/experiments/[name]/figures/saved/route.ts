import { experimentRoute, jsonBody } from "@/app/request";
import { saveOutput } from "@/lib/actions/edit-paper";
import { savedView } from "@/lib/views/figures/saved";

/** Lists `{name, settings, problem}`. */
export const GET = experimentRoute(({ experiment }) => savedView(experiment));

/** Saves `{name, query}`. */
export const POST = experimentRoute(async ({ experiment, request }) => saveOutput(experiment, await jsonBody(request)));
