import { isObject } from "../files/json";
import { fieldCalled, pathsOf, snakeCase, valueAt, type Field } from "../labels/field-names";
import { isUnknown, readReward, type DecimalMark } from "../values";

export interface Row {
  value: Record<string, unknown>;
  /** Its file, or the folder of a file that holds one record. */
  run: string;
  mark?: DecimalMark;
}

/** What some records hold at one path. */
export interface Column {
  path: string;
  /** In lower case with underscores: the last part of the path, and all of it. */
  name: string;
  fullName: string;
  /** The field of the episode format that it is without any `--map`. */
  field: Field | undefined;
  /** One for each row. */
  values: unknown[];
  /** The values that are not blank, and the different ones among them as text. */
  known: unknown[];
  distinct: Set<string>;
  /** Null unless most known values are numbers, or pass and fail. */
  numbers: number[] | null;
  isScalar: boolean;
}

const MOST_COLUMNS = 300;
const ROWS_NAMING_COLUMNS = 200;

export const isFull = ({ isScalar, known, values }: Column): boolean => isScalar && known.length >= 0.7 * values.length;

/** At most `count` items, evenly spaced. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, at) => items[Math.floor((at * items.length) / count)]!);
}

/** NaN for a value that could not be a reward. */
export function numberIn(value: unknown, mark?: DecimalMark): number {
  try {
    return readReward(value, mark) ?? NaN;
  } catch {
    return NaN;
  }
}

function columnAt(path: string, rows: readonly Row[]): Column {
  const values = rows.map(({ value }) => valueAt(value, path));
  // As a label, `none` is a value.
  const known = values.filter((value) => !isUnknown(value) || /^\s*none\s*$/i.test(String(value)));
  const isScalar = known.every((value) => !isObject(value) && !Array.isArray(value));
  const numbers = values.map((value, at) => numberIn(value, rows[at]!.mark)).filter((each) => !Number.isNaN(each));
  return {
    path,
    name: snakeCase(path.split(".").at(-1)!),
    fullName: snakeCase(path),
    field: path.includes(".") ? undefined : fieldCalled(path),
    values,
    known,
    distinct: new Set(isScalar ? known.map(String) : []),
    numbers: numbers.length > 0 && numbers.length >= 0.7 * known.length ? numbers : null,
    isScalar,
  };
}

/** Those that some row has a value in, the least nested first. */
export function columnsOf(rows: readonly Row[]): Column[] {
  const paths = new Set(spread(rows, ROWS_NAMING_COLUMNS).flatMap(({ value }) => pathsOf(value)));
  return [...paths]
    .sort((left, right) => left.split(".").length - right.split(".").length)
    .slice(0, MOST_COLUMNS)
    .map((path) => columnAt(path, rows))
    .filter(({ known }) => known.length > 0);
}

/** The columns that have one of these names, in the order of the names. */
export function named(columns: readonly Column[], names: readonly RegExp[]): Column[] {
  const found = names.flatMap((each) => columns.filter(({ name, fullName }) => each.test(name) || each.test(fullName)));
  return [...new Set(found)];
}
