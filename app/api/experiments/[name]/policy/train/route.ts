import { experimentRoute, jsonBody } from "@/app/request";
import { trainOptionsSchema } from "@/lib/policy/parse-options";
import { parseOptions } from "@/lib/study/parse-options";
import type trainJob from "@/worker/jobs/train-policy";
import { runJob } from "@/worker/run-job";

/** Trains from `{name, objective, train_benchmark, margin, seed}`. */
export const POST = experimentRoute(async ({ experiment, options, request }) => {
  const settings = parseOptions(trainOptionsSchema, await jsonBody(request));
  return runJob<typeof trainJob>("train-policy", {
    location: experiment.db.location,
    experiment: experiment.name,
    options,
    settings,
  });
});
