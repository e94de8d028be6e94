import { progressStream } from "@/app/progress-stream";
import { databaseLocation, jsonBody, route } from "@/app/request";
import type { ImportProgress } from "@/lib/actions/import/import-paths";
import { withUpload } from "@/lib/actions/upload/staging";
import type previewJob from "@/worker/jobs/preview-upload";
import { runJob } from "@/worker/run-job";

/**
 * Previews `{experiment, set, map, pattern, records, rows, reward_of, join, factor, pool, metrics, keepEarlier,
 * forget}`. Answers in JSON Lines: any `{progress}`, then `{result}` or `{error}`. A `proposal` has `options` for
 * another preview.
 */
export const POST = route(async (incoming, { id }) => {
  const request = await jsonBody(incoming);
  return progressStream((report: (progress: ImportProgress) => void) =>
    withUpload(id!, async (upload) => {
      upload.plan = null;
      const input = { location: databaseLocation(), folder: upload.folder, request };
      const { preview, plan } = await runJob<typeof previewJob>("preview-upload", input, report);
      upload.plan = plan;
      return preview;
    }),
  );
});
