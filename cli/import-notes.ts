import type { Command } from "commander";
import { importNotes } from "@/lib/actions/import-notes/import-notes";
import { isNotesExport } from "@/lib/import/formats/notes/reader";
import { UserError } from "@/lib/system/errors";
import { describeNotesImport } from "@/lib/text/notes-imported";
import { experimentOf } from "./options";
import { reportProblems, say } from "./terminal";

/** Imports the files as notes, if `--notes` asks for that or the only one is an export of them. Returns whether it did. */
export async function importedAsNotes(files: readonly string[], command: Command): Promise<boolean> {
  const { notes, dryRun } = command.opts<{ notes?: boolean; dryRun?: boolean }>();
  if (!notes && !(files.length === 1 && (await isNotesExport(files[0]!)))) return false;
  if (files.length === 0) throw new UserError("Name the file of notes.");
  const idle = command.options.find(
    (option) =>
      command.getOptionValueSource(option.attributeName()) === "cli" &&
      !["--notes", "--dry-run"].includes(option.long!),
  );
  if (idle) throw new UserError(`${idle.long} has no effect on a file of notes.`);
  for (const file of files) {
    const result = await importNotes(await experimentOf(command), file, { now: new Date(), dryRun });
    reportProblems(result.problems, result.rejected);
    say(describeNotesImport(result, dryRun ? "Would add" : "Added"));
  }
  return true;
}
