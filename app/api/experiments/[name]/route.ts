import { deleteInThread } from "@/app/delete-in-thread";
import { experimentRoute } from "@/app/request";
import { summaryView } from "@/lib/views/experiment/summary";

/** Its conditions and number of episodes. */
export const GET = experimentRoute(({ experiment }) => summaryView(experiment));

/** Deletes it. */
export const DELETE = experimentRoute(({ experiment }) => deleteInThread(experiment, { kind: "experiment" }));
