import path from "node:path";
import { z } from "zod";
import { experimentRoute } from "@/app/request";
import { withUploadedFile } from "@/lib/actions/upload/one-file";
import { removePolicy } from "@/lib/actions/policy/remove";
import { policyName } from "@/lib/policy/parse-options";
import { parseOptions } from "@/lib/study/parse-options";
import type importJob from "@/worker/jobs/import-predictions";
import { runJob } from "@/worker/run-job";

const named = z.object({ name: policyName });
const uploadSchema = named.partial().extend({ replace: z.stringbool("expected true or false").default(true) });

/**
 * Imports one multipart file, as the query's `name`. With `replace=false` it stores nothing if a policy would be
 * replaced, and `existing` names those.
 */
export const POST = experimentRoute(({ experiment, query, request }) => {
  const { name, replace } = parseOptions(uploadSchema, query);
  return withUploadedFile(request, { holds: "predictions", command: "policy import" }, (file) =>
    runJob<typeof importJob>("import-predictions", {
      location: experiment.db.location,
      experiment: experiment.name,
      path: file,
      source: { file: path.basename(file), name, replace },
    }),
  );
});

/** Deletes the policy that the query's `name` names. */
export const DELETE = experimentRoute(({ experiment, query }) =>
  removePolicy(experiment, parseOptions(named, query).name),
);
