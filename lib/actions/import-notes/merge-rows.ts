// A row's `note_key` says which note it is, and what that said when it was exported. So a row that was edited updates
// its note, a note that was edited since is kept, and where both were, neither is lost.
import type { NoteChanges } from "@/lib/db/notes";
import type { NoteRow } from "@/lib/import/formats/notes/reader";
import { hasCauses, type Codebook } from "@/lib/study/codebook";
import { isModelLabel, type StoredNote } from "@/lib/study/note";
import { earlierKey, revisionOf, tagsCell } from "@/lib/study/note-keys";
import { groupBy } from "@/lib/system/collections";
import { isUserError } from "@/lib/system/errors";
import { LABEL_IS_FIXED, withMaskedWords } from "../notes";
import { isSameCell } from "./cell-text";
import type { Found } from "./find-episodes";

/** A stored note as it was written, and masked. An export may hold either. */
export type Versions = readonly [written: StoredNote, shown: StoredNote];

export interface Merged extends NoteChanges {
  rejected: { line: number; message: string }[];
}

const hasTags = (note: StoredNote, row: NoteRow): boolean => isSameCell(tagsCell(note.tags), tagsCell(row.tags));
const isBy = (note: StoredNote, row: NoteRow): boolean =>
  note.kind === row.kind && isSameCell(note.author ?? "", row.author ?? "");

/** Whether the note still says what it did when the row was exported. */
const isExportOf = (versions: Versions, row: NoteRow): boolean =>
  versions.some((note) => revisionOf(note) === row.exported?.revision);

function says(versions: Versions, row: NoteRow): boolean {
  return versions.some(
    (note) => isBy(note, row) && note.step === row.step && hasTags(note, row) && isSameCell(note.text, row.text),
  );
}

/** Only the cells that were edited change, so that the others keep their exact words. */
function edited(versions: Versions, row: NoteRow): NoteChanges["edited"][number] {
  const [written, shown] = versions;
  const keepsText = versions.some((note) => isSameCell(note.text, row.text));
  const edit = {
    text: keepsText ? written.text : row.text,
    tags: versions.some((note) => hasTags(note, row)) ? written.tags : row.tags,
  };
  return { id: written.id, step: row.step, ...withMaskedWords(edit, written, shown, keepsText) };
}

/** A column that was taken out of the file says what the note says. */
function completed(row: NoteRow, found: Found, [note]: Versions): NoteRow {
  const has = (...columns: string[]): boolean => columns.some((column) => row.cells.has(column));
  return {
    ...row,
    episodeKey: "episodeKey" in found ? found.episodeKey : (row.episodeKey ?? note.episodeKey),
    step: has("step") ? row.step : note.step,
    tags: has("tags", "tag") ? row.tags : note.tags,
    text: has("text", "note") ? row.text : note.text,
    author: has("author") ? row.author : note.author,
    kind: has("kind") ? row.kind : note.kind,
  };
}

export function mergeRows(
  rows: ReadonlyMap<NoteRow, Found>,
  stored: readonly Versions[],
  codebooks: ReadonlyMap<string, Codebook>,
  now: Date,
): Merged {
  const merged: Merged = { added: [], edited: [], rejected: [] };
  const byKey = groupBy(stored, ([note]) => note.key);
  const byEpisode = groupBy(stored, ([note]) => note.episodeKey);
  const byTime = groupBy(stored, ([note]) => `${note.createdAt} ${note.episodeKey}`);
  /** The notes that some row stands for. A further row with the same key is a copy, made to write another note. */
  const taken = new Set<Versions>();
  const isAsExported = (row: NoteRow): boolean =>
    revisionOf({ ...row, episodeKey: row.episodeKey ?? "" }) === row.exported?.revision;
  const originOf = (row: NoteRow): Versions | undefined => {
    // The rows of an earlier release have no key, and neither had its notes.
    const key = row.exported?.key ?? (row.createdAt && earlierKey(row.createdAt, row.step));
    const own = byKey.get(key ?? "") ?? byTime.get(`${!row.exported && row.createdAt} ${row.episodeKey}`) ?? [];
    return (
      (own.length > 1 ? own.find((each) => isExportOf(each, row)) : undefined) ??
      own.find(([note]) => note.episodeKey === row.episodeKey) ??
      (row.exported ? own[0] : own.find((each) => says(each, row)))
    );
  };

  const whole = Array.from(rows, ([row, found]) => {
    const origin = row.exported && originOf(row);
    return [origin ? completed(row, found, origin) : row, found] as const;
  });
  const open = whole.filter(([row, found]) => {
    const [origin, episodeKey] = [originOf(row), "episodeKey" in found ? found.episodeKey : row.episodeKey];
    const isUnedited = origin && (isAsExported(row) || (!row.exported && says(origin, row)));
    const same = isUnedited ? origin : byEpisode.get(episodeKey ?? "")?.find((each) => says(each, row));
    if (same) taken.add(same);
    return !same;
  });

  for (const [row, found] of open) {
    const reject = (message: string): number => merged.rejected.push({ line: row.line, message });
    const origin = originOf(row);
    const isCurrent = origin && isExportOf(origin, row);
    const isItsRow = origin?.some((note) => isBy(note, row) && (note.episodeKey === row.episodeKey || !isCurrent));
    if (origin && isItsRow && !taken.has(origin)) {
      taken.add(origin);
      try {
        if (isModelLabel(row)) reject(LABEL_IS_FIXED);
        else if (isCurrent) merged.edited.push(edited(origin, row));
        else {
          reject(
            "the note has been changed in the dashboard too, and is kept; empty note_key and created_at to add this row beside it",
          );
        }
      } catch (error) {
        if (!isUserError(error)) throw error;
        reject(error.message);
      }
    } else if ("problem" in found) reject(found.problem);
    else if (isModelLabel(row) && (origin || !isAsExported(row))) reject(LABEL_IS_FIXED);
    else if (isModelLabel(row) && codebooks.has(row.author!) && !hasCauses(codebooks.get(row.author!)!, row.tags)) {
      reject(`the cause "${row.tags[0]}" is not in the codebook that this model has here`);
    } else {
      const { step, tags, text, author, kind, quote, comparison } = row;
      // A copy gets a key and a time of its own.
      const isOriginal = !origin && (!row.exported || isAsExported(row));
      const createdAt = (isOriginal && row.createdAt) || new Date(now.getTime() + merged.added.length).toISOString();
      const key = origin ? undefined : row.exported?.key;
      merged.added.push({ ...found, key, createdAt, step, tags, text, author, kind, quote, comparison });
    }
  }
  return merged;
}
