import { causeOf, isObject, parseJson } from "./json";
import { linesOf, valuesOf, type Piece } from "./json-pieces";
import { inMegabytes, MAX_RECORD_CHARS } from "../limits";
import type { RecordEntry, RecordOptions } from "./record-entry";
import { tableRecords } from "./table";
import { peek, textChunks } from "./text";

export type { RecordEntry, RecordOptions };

/** `object` is JSON that starts with an object and is not one to a line. */
export type RecordLayout = "lines" | "array" | "object" | "table";

export function layoutOf(file: string, head: string): RecordLayout {
  const name = file.toLowerCase().replace(/\.gz$/, "");
  if (/\.[ct]sv$/.test(name)) return "table";
  if (/^\s*\[\s*(?:[{\]]|$)/.test(head)) return "array";
  if (/^\s*\{[ \t]*[\r\n]/.test(head)) return "object";
  if (/\.(?:jsonl|ndjson)$/.test(name) || /^\s*\{.*[\r\n]\s*^\{/my.test(head)) return "lines";
  if (/^\s*\{/.test(head)) return "object";
  return name.endsWith(".json") ? "array" : "table";
}

export function entryOf({ text, line, unfinished }: Piece, growing: boolean): RecordEntry[] {
  const bad = (message: string): RecordEntry[] => [{ kind: "bad", line, message, text: text?.slice(0, 4096) ?? "" }];
  if (text === null) return bad(`the record is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`);
  // Trimming also takes the byte-order marks that files joined end to end leave behind.
  const trimmed = text.trim();
  if (trimmed === "") return [];
  try {
    const value = parseJson(trimmed);
    return isObject(value)
      ? [{ kind: "record", line, value, text: trimmed }]
      : bad(`a record must be an object; found ${trimmed.slice(0, 40)}`);
  } catch (error) {
    if (error instanceof SyntaxError && unfinished && growing) return [{ kind: "waiting" }];
    return bad(causeOf(error));
  }
}

export interface RecordFile {
  layout: RecordLayout;
  entries: AsyncGenerator<RecordEntry>;
}

export async function openRecords(file: string, options: RecordOptions = {}): Promise<RecordFile> {
  // Their libraries are loaded only for such a file.
  if (/\.xlsx$/i.test(file)) {
    return { layout: "table", entries: (await import("./sheets")).sheetRecords(file, options) };
  }
  if (/\.parquet$/i.test(file)) return { layout: "table", entries: (await import("./parquet")).parquetRecords(file) };
  const [head, chunks] = await peek(textChunks(file));
  const layout = layoutOf(file, head);
  async function* entries(): AsyncGenerator<RecordEntry> {
    if (layout === "table") {
      for await (const some of tableRecords(head, chunks, options)) for (const entry of some) yield entry;
      return;
    }
    for await (const pieces of layout === "lines" ? linesOf(chunks) : valuesOf(chunks)) {
      for (const piece of pieces) for (const entry of entryOf(piece, options.growing ?? false)) yield entry;
    }
  }
  return { layout, entries: entries() };
}

/**
 * Streams the records of a JSON Lines, JSON, CSV or TSV file, gzipped or not, or of an .xlsx or Parquet file, as people
 * really save them. A bad record is an entry of its own; only a file that cannot be read any further throws.
 */
export async function* readRecords(file: string, options: RecordOptions = {}): AsyncGenerator<RecordEntry> {
  yield* (await openRecords(file, options)).entries;
}
