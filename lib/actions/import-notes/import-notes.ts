import type { Experiment } from "@/lib/db/experiments";
import { mergeNotes, readCodebooks, readNotes } from "@/lib/db/notes";
import { readNoteRows } from "@/lib/import/formats/notes/reader";
import { masked } from "@/lib/secrets/mask";
import type { NotesImport, StoredNote } from "@/lib/study/note";
import type { Problem } from "@/lib/study/problem";
import { findRowEpisodes } from "./find-episodes";
import { mergeRows, type Merged } from "./merge-rows";

const PROBLEMS_KEPT = 200;

/** Adds a file's new notes, and updates those that were edited in it. It deletes none. `name` is what problems call it. */
export async function importNotes(
  experiment: Experiment,
  file: string,
  { name = file, now, dryRun }: { name?: string; now: Date; dryRun?: boolean },
): Promise<NotesImport> {
  const { rows, problems: unread } = await readNoteRows(file, name);
  const [found, codebooks] = [await findRowEpisodes(experiment, rows), await readCodebooks(experiment)];
  let merged: Merged | undefined;
  async function plan(written: StoredNote[]): Promise<Merged> {
    const shown = await masked(written);
    const stored = written.map((note, at) => [note, shown[at]!] as const);
    return (merged = mergeRows(found, stored, codebooks, now));
  }
  const added = dryRun ? (await plan(await readNotes(experiment))).added.length : await mergeNotes(experiment, plan);
  const { edited, rejected } = merged!;
  const problems = [...unread, ...rejected.map((each): Problem => ({ severity: "error", file: name, ...each }))];
  return {
    added,
    updated: edited.length,
    unchanged: rows.length - added - edited.length - rejected.length,
    rejected: problems.length,
    problems: await masked(problems.sort((one, other) => one.line! - other.line!).slice(0, PROBLEMS_KEPT)),
  };
}
