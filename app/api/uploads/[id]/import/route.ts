import { progressStream } from "@/app/progress-stream";
import { databaseLocation, jsonBody, route } from "@/app/request";
import type { ImportProgress } from "@/lib/actions/import/import-paths";
import { discardUpload, withUpload } from "@/lib/actions/upload/staging";
import { UserError } from "@/lib/system/errors";
import type importJob from "@/worker/jobs/import-upload";
import { runJob } from "@/worker/run-job";

/** Imports the last preview, with `{corrections: [{from, to}]}`, and answers as that does. */
export const POST = route(async (incoming, { id }) => {
  const request = await jsonBody(incoming);
  return progressStream(async (report: (progress: ImportProgress) => void) => {
    const result = await withUpload(id!, ({ plan }) => {
      if (!plan) throw new UserError("Preview the upload first: an import does what its last preview showed.", 409);
      return runJob<typeof importJob>("import-upload", { location: databaseLocation(), plan, request }, report);
    });
    await discardUpload(id!);
    return result;
  });
});
