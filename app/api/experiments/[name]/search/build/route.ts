import { databaseLocation, experimentRoute } from "@/app/request";
import type indexJob from "@/worker/jobs/index";
import { runJob } from "@/worker/run-job";

// Jobs of one kind take turns, so a request made during a build waits for it and then finds nothing to do.
/** Finishes the index, and answers when it has. */
export const POST = experimentRoute(async ({ experiment }) => ({
  indexed: await runJob<typeof indexJob>("index", { location: databaseLocation(), name: experiment.name }),
}));
