import type { RowGroup } from "hyparquet";
import { messageOf } from "@/lib/system/errors";
import {
  inMegabytes,
  MAX_CELLS,
  MAX_DOCUMENT_CHARS,
  MAX_NESTING,
  MAX_RECORD_CHARS,
  MAX_UNPACKED_BYTES,
} from "../limits";
import { tidy } from "../labels/scale";
import { dateText } from "../values";
import { ParquetDecoder } from "./parquet-decoder";
import { durationsOf, pathKey, type Durations } from "./parquet-durations";
import type { RecordEntry } from "./record-entry";

/** The row numbers that pandas saves with a filtered frame. */
const PANDAS_INDEX = "__index_level_0__";
/** How pandas holds a missing duration. */
const NOT_A_TIME = -(2n ** 63n);

function sumOf({ columns }: RowGroup, key: "total_uncompressed_size" | "num_values"): number {
  return columns.reduce((sum, { meta_data: column }) => sum + (Math.abs(Number(column?.[key])) || 0), 0);
}

function checkLimits(groups: readonly RowGroup[]): void {
  let total = 0;
  for (const group of groups) {
    const bytes = sumOf(group, "total_uncompressed_size");
    const values = Math.max(sumOf(group, "num_values"), Number(group.num_rows));
    if (bytes > MAX_DOCUMENT_CHARS || values > MAX_CELLS) {
      const limit = `${inMegabytes(MAX_DOCUMENT_CHARS)} or ${MAX_CELLS.toLocaleString("en-US")} values`;
      throw new Error(`a row group is past the limit of ${limit}; save the file with a smaller row_group_size`);
    }
    total += bytes;
  }
  if (total > MAX_UNPACKED_BYTES) throw new Error(`it holds more than the limit of ${inMegabytes(MAX_UNPACKED_BYTES)}`);
}

/** The shortest decimal that is this 32-bit float: 0.1, and not 0.10000000149. */
function shortest(float: number): number {
  for (let digits = 1; digits < 10; digits++) {
    if (Math.fround(Number(float.toPrecision(digits))) === float) return Number(float.toPrecision(digits));
  }
  return float;
}

interface Types {
  /** The names of 32-bit floats. */
  floats: ReadonlySet<string>;
  durations: Durations;
}

/** A row as JSON would have it, with durations as numbers. Throws when it is past a limit. */
function plainRow(row: Record<string, unknown>, { floats, durations }: Types): Record<string, unknown> {
  let room = MAX_RECORD_CHARS;
  function plain(value: unknown, name: string, path: string, depth: number): unknown {
    room -= typeof value === "string" ? value.length : 1;
    if (room < 0) throw new Error(`the row is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`);
    if (depth > MAX_NESTING) throw new Error(`nested deeper than the limit of ${MAX_NESTING} levels`);
    if (typeof value === "bigint" && durations.has(path)) {
      return value === NOT_A_TIME ? null : tidy(Number(value) / durations.get(path)!);
    }
    // Past 2⁵³ a whole number keeps its digits as text, so that two ids stay two.
    if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (typeof value === "number") return !Number.isFinite(value) ? null : floats.has(name) ? shortest(value) : value;
    if (typeof value !== "object" || value === null) return value ?? null;
    if (value instanceof Date) return dateText(value);
    if (value instanceof Uint8Array) return null;
    if (Array.isArray(value)) return value.map((item) => plain(item, name, path, depth + 1));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, plain(item, key, pathKey(path, key), depth + 1)]),
    );
  }
  const record = plain(row, "", "", 0) as Record<string, unknown>;
  const { [PANDAS_INDEX]: index, ...others } = record;
  return typeof index === "number" ? others : record;
}

function entryOf(row: Record<string, unknown>, line: number, types: Types): RecordEntry {
  try {
    return { kind: "record", line, value: plainRow(row, types) };
  } catch (error) {
    return { kind: "bad", line, message: messageOf(error), text: "" };
  }
}

/** The rows of a Parquet file, a page at a time. An entry's `line` is its row, from 1. */
export async function* parquetRecords(path: string, patienceMs?: number): AsyncGenerator<RecordEntry> {
  const decoder = new ParquetDecoder(patienceMs);
  try {
    const metadata = await decoder.open(path);
    const { row_groups: groups, schema, num_rows: count } = metadata;
    checkLimits(groups);
    const named = (type: string): string[] => schema.flatMap((each) => (each.type === type ? each.name : []));
    const floats = new Set(named("FLOAT"));
    for (const name of named("DOUBLE")) floats.delete(name);
    const types = { floats, durations: durationsOf(metadata) };
    let line = 0;
    for (const [index, group] of groups.entries()) {
      for await (const row of decoder.rows(index, Number(group.num_rows), sumOf(group, "total_uncompressed_size"))) {
        yield entryOf(row, ++line, types);
      }
    }
    if (line !== Number(count)) throw new Error(`it is not a whole Parquet file (it has ${line} of its ${count} rows)`);
  } finally {
    decoder.close();
  }
}
