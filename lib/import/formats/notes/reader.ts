// The table that `export notes` writes, as it is or as a spreadsheet has saved it, or one of the same columns made by hand.
import { statSync } from "node:fs";
import path from "node:path";
import { causeOf, isObject } from "@/lib/import/files/json";
import { readRecords } from "@/lib/import/files/records";
import { textChunks } from "@/lib/import/files/text";
import { isUnknown, readIndex, storable, type DecimalMark } from "@/lib/import/values";
import { foldName } from "@/lib/study/names";
import { MAX_NOTES_IMPORTED, type NoteContent, type Signature } from "@/lib/study/note";
import { signedNoteSchema } from "@/lib/study/note-schemas";
import type { Problem } from "@/lib/study/problem";
import { splitTags } from "@/lib/study/tag-list";
import { UserError } from "@/lib/system/errors";
import { formatNumber } from "@/lib/text/format";
import { validated, warning } from "../harness-log";
import type { Importer } from "../importer";

const EXPECTED = ["task_id", "repeat", "step", "tags", "text", "created_at", "episode_key", "author", "note_key"];

export interface NoteRow extends NoteContent, Signature {
  line: number;
  step: number | null;
  /** Null where the cell is empty, or a spreadsheet has made another date of it. */
  createdAt: string | null;
  /** The note that the row was exported from, and its `revisionOf` then. */
  exported: { key: string; revision: string } | null;
  episodeKey: string | null;
  taskId: string | null;
  repeat: number | null;
  /** Every cell by its folded name, for the factors. */
  cells: Map<string, string>;
}

/** An apostrophe keeps a spreadsheet from running a text as a formula, and some keep it when they save. */
const withoutGuard = (text: string): string => text.replace(/^ *'(?=\s*[=+\-@]|\t)/, "");

function cellsOf(record: Record<string, unknown>): Map<string, string> {
  const nested = isObject(record.factors) ? Object.entries(record.factors) : [];
  const own = Object.entries(record).filter(([, value]) => !isObject(value));
  return new Map(
    [...nested.map(([name, value]) => [`factors.${name}`, value] as const), ...own].map(([name, value]) => [
      foldName(name),
      storable(withoutGuard([value ?? ""].flat().join(", "))).trim(),
    ]),
  );
}

function rowOf(record: Record<string, unknown>, line: number, mark?: DecimalMark): NoteRow {
  const cells = cellsOf(record);
  const cell = (...names: string[]): string | null =>
    names.map((name) => cells.get(foldName(name))).find(Boolean) ?? null;
  const given = (name: string): string | null => (isUnknown(cell(name)) ? null : cell(name));
  const whole = (name: string): number | null => {
    try {
      return readIndex(cell(name), mark);
    } catch (error) {
      throw new Error(`${name} ${causeOf(error)}`);
    }
  };
  const noteKey = given("note_key")?.toLowerCase();
  const [, key, revision] = /^(n[\da-f]{16})\.([\da-f]{6})$/.exec(noteKey ?? "") ?? [];
  if (noteKey && !key) throw new Error("note_key has been changed; put it back, or leave it empty for a new note");
  const time =
    /^\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)$/.test(cell("created_at") ?? "") && new Date(cell("created_at")!);
  const note = validated(signedNoteSchema, {
    step: whole("step"),
    tags: splitTags(cell("tags", "tag") ?? ""),
    text: cell("text", "note") ?? "",
    author: cell("author"),
    kind: given("kind")?.toLowerCase(),
    quote: cell("quote"),
    comparison: cell("comparison"),
  });
  return {
    ...note,
    line,
    cells,
    createdAt: (time && time.toJSON()) || null,
    exported: key ? { key, revision: revision! } : null,
    episodeKey: given("episode_key"),
    taskId: cell("task_id"),
    repeat: whole("repeat"),
  };
}

/** `name` is what problems call the file. A bad row costs no other. */
export async function readNoteRows(file: string, name: string): Promise<{ rows: NoteRow[]; problems: Problem[] }> {
  const [rows, problems]: [NoteRow[], Problem[]] = [[], []];
  const reject = (line: number, message: string): number =>
    problems.push({ severity: "error", file: name, line, message });
  try {
    for await (const entry of readRecords(file, { expected: EXPECTED })) {
      if (rows.length + problems.length >= MAX_NOTES_IMPORTED) {
        throw new Error(`it has more than ${formatNumber(MAX_NOTES_IMPORTED)} rows; split it`);
      }
      if (entry.kind === "bad") reject(entry.line, entry.message);
      if (entry.kind !== "record") continue;
      const cells = cellsOf(entry.value);
      if (!["tags", "tag", "text", "note"].some((column) => cells.has(column)) && rows.length + problems.length === 0) {
        throw new Error("it has no column named tags or text");
      }
      try {
        rows.push(rowOf(entry.value, entry.line, entry.decimalMark));
      } catch (error) {
        reject(entry.line, causeOf(error));
      }
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).errno ? error : new UserError(`${name}: ${causeOf(error)}`);
  }
  return { rows, problems };
}

async function mayBeNotes(file: string): Promise<boolean> {
  if (!statSync(file).isFile()) return false;
  if (/\.xlsx$/i.test(file)) return true;
  for await (const head of textChunks(file)) return /episode.?key/i.test(head);
  return false;
}

/** Whether `export notes` wrote it. Never throws. */
export async function isNotesExport(file: string): Promise<boolean> {
  try {
    for await (const entry of (await mayBeNotes(file)) ? readRecords(file, { expected: EXPECTED }) : []) {
      if (entry.kind !== "record") continue;
      const has = (column: string): boolean => cellsOf(entry.value).has(foldName(column));
      return has("note_key") || (["episode_key", "created_at", "tags", "text"].every(has) && !has("reward"));
    }
  } catch {
    // The import of logs says why it cannot be read.
  }
  return false;
}

/** Passes over an export that lies among logs. Reading it with each import would bring back every note deleted since. */
export const notesAmongLogs: Importer = {
  format: "notes",
  looksFor: 'notes written by "skillalign export notes", as the only path',
  recognises: async ({ path: file }) => /note/i.test(path.basename(file)) && isNotesExport(file),
  async *read() {
    yield warning("it holds notes, which are left out here; import it alone, or on the Causes page");
  },
};
