import { experimentRoute, jsonBody } from "@/app/request";
import { saveOutput } from "@/lib/actions/edit-paper";
import { savedView } from "@/lib/views/figures/saved";

export const GET = experimentRoute(({ experiment }) => savedView(experiment));

export const POST = experimentRoute(async ({ experiment, request }) => saveOutput(experiment, await jsonBody(request)));
