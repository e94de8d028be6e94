import { existsSync } from "node:fs";
import type { Experiment } from "@/lib/db/experiments";
import { knownLogs } from "@/lib/db/logs";
import { filesAt } from "@/lib/db/origins";
import { contentHashOf, fingerprintOf } from "@/lib/import/files/candidate";
import { UserError } from "@/lib/system/errors";

/** After a run and no import, the database still has the last text's episodes under the present text's name. */
export async function refuseChangedLogs(experiment: Experiment): Promise<void> {
  const fileAt = filesAt(experiment.db.location);
  for (const log of (await knownLogs(experiment)).values()) {
    // A log of several files has no size, and only an import can tell which files they are.
    const file = log.size && log.kept > 0 ? fileAt(log.path) : null;
    if (file === null || !existsSync(file) || log.fingerprint.startsWith(fingerprintOf([file]))) continue;
    if (!log.contentHash.startsWith(await contentHashOf([file]))) {
      throw new UserError(`${file} has changed since it was imported. Import it again first.`);
    }
  }
}
