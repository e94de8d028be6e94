// Parquet has no type for a duration. Its writers save whole numbers, and note the unit in metadata of their own.
import type { FileMetaData } from "hyparquet";
import { snakeCase } from "../labels/field-names";
import { MAX_NESTING } from "../limits";
import { isObject } from "./json";

/** Ticks in the unit that a duration is read in, by `pathKey`. A list's items have the path of the list. */
export type Durations = Map<string, number>;

export const pathKey = (above: string, name: string): string => `${above}\0${name}`;

const UNITS: [name: RegExp, inSecond: number][] = [
  [/(?:^|_)(?:ms|msecs?|millis|milliseconds)$/, 1e3],
  [/(?:^|_)(?:us|µs|usecs?|micros|microseconds)$/, 1e6],
  [/(?:^|_)(?:ns|nsecs?|nanos|nanoseconds)$/, 1e9],
  [/(?:^|_)(?:mins?|minutes)$/, 1 / 60],
  [/(?:^|_)(?:hrs?|hours)$/, 1 / 3600],
];

/** Ticks in the unit that a column's name ends in, or else in a second, so that `latency_ms` holds what it says. */
function inNamedUnits(durations: Durations): Durations {
  return new Map(
    Array.from(durations, ([path, ticks]) => {
      const name = snakeCase(path.slice(path.lastIndexOf("\0") + 1));
      return [path, ticks / (UNITS.find(([unit]) => unit.test(name))?.[1] ?? 1)];
    }),
  );
}

// The numbers of types, slots and units in Arrow's Schema.fbs and Message.fbs.
const [STRUCT, DURATION] = [13, 18];
const SLOT = { header: 2, fields: 1, name: 0, kind: 2, type: 3, children: 5, unit: 0 };
const MILLISECOND = 1;

/** From `ARROW:schema`, a FlatBuffers message. */
function arrowDurations(encoded: string): Durations {
  const whole = Buffer.from(encoded, "base64");
  const bytes = whole.subarray(whole.readInt32LE(0) === -1 ? 8 : 4);
  const follow = (at: number): number => at + bytes.readUInt32LE(at);
  /** Where a table holds this slot, or 0 when it has the default. */
  function slot(table: number, name: keyof typeof SLOT): number {
    const [layout, entry] = [table - bytes.readInt32LE(table), 4 + 2 * SLOT[name]];
    const offset = entry < bytes.readUInt16LE(layout) ? bytes.readUInt16LE(layout + entry) : 0;
    return offset && table + offset;
  }
  const found: Durations = new Map();
  // Damage could make the fields a loop.
  let room = bytes.length;
  function visit(list: number, above: string, named: boolean, depth: number): void {
    const start = list && follow(list);
    for (let index = 0; start && index < bytes.readUInt32LE(start); index++) {
      const field = follow(start + 4 + 4 * index);
      const text = slot(field, "name") && follow(slot(field, "name"));
      const name = text ? bytes.toString("utf8", text + 4, text + 4 + bytes.readUInt32LE(text)) : "";
      if ((room -= 1 + name.length) < 0 || depth > MAX_NESTING) throw new Error("the fields do not end");
      const [path, kind] = [named ? pathKey(above, name) : above, bytes[slot(field, "kind")]];
      if (kind === DURATION) {
        const unit = slot(follow(slot(field, "type")), "unit");
        found.set(path, 1000 ** (unit ? bytes.readInt16LE(unit) : MILLISECOND));
      } else visit(slot(field, "children"), path, kind === STRUCT, depth + 1);
    }
  }
  visit(slot(follow(slot(follow(0), "header")), "fields"), "", true, 0);
  return found;
}

/** fastparquet saves a timedelta as a time of day in microseconds, whatever unit pandas had. */
function pandasDurations(text: string, schema: FileMetaData["schema"]): Durations {
  const { columns } = JSON.parse(text) as { columns: unknown[] };
  const times = new Set(schema.filter((each) => each.converted_type === "TIME_MICROS").map(({ name }) => name));
  const spans = columns.filter(isObject).filter((each) => String(each.numpy_type).startsWith("timedelta"));
  return new Map(spans.flatMap(({ name }) => (times.has(String(name)) ? [[pathKey("", String(name)), 1e6]] : [])));
}

export function durationsOf({ key_value_metadata: notes = [], schema }: FileMetaData): Durations {
  const [arrow, pandas] = ["ARROW:schema", "pandas"].map((name) => notes.find(({ key }) => key === name)?.value);
  try {
    return inNamedUnits(arrow ? arrowDurations(arrow) : pandas ? pandasDurations(pandas, schema) : new Map());
  } catch {
    throw new Error("it is not a whole Parquet file (the note of its columns' types is damaged)");
  }
}
