import type { OptionList, OptionValues } from "@/lib/study/options";

/** The options that say how a log's records become episodes. */
export const SHAPE_OPTIONS = {
  records: {
    kind: "text",
    value: "path",
    help: "the episodes are the list at this path, such as 'results.{interface}.per_item'",
  },
  rows: { kind: "choice", value: "kind", choices: ["episodes", "steps"], help: "what each row of a table is" },
  reward_of: {
    kind: "choice",
    value: "rule",
    choices: ["last", "sum", "max"],
    help: "how the steps' rewards give the episode's (default: last)",
  },
  join: { kind: "list", value: "file", help: "add this table's fields, by task id and any factors that it has" },
} as const satisfies OptionList;

/** One table, or a list of several. */
export type Tables = string | string[];

export type ShapeOptions = Partial<Omit<OptionValues<typeof SHAPE_OPTIONS>, "join"> & { join: Tables }>;

export const tablesIn = (join: Tables | undefined): string[] => [join ?? []].flat().filter((table) => table !== "");

/** The same tables under other paths. Undefined when there are none. */
export function withTables(join: Tables | undefined, change: (table: string) => string = String): Tables | undefined {
  const tables = [...new Set(tablesIn(join).map((table) => change(table)))];
  return tables.length > 1 ? tables : tables[0];
}

export const SHAPE_NAMES = Object.keys(SHAPE_OPTIONS) as (keyof ShapeOptions)[];

/** In a path for `--map`, as in `steps.*.reward`. */
export const EACH_ITEM = ".*.";

/** What `--map` can also name under `--rows steps`. */
export const STEP_FIELDS = ["step", "thought", "action", "observation", "tool", "failed"] as const;

/** Only those that have a value, so that spreading them hides no earlier one. */
export function shapeOptionsOf(options: ShapeOptions): ShapeOptions {
  const given = { ...options, join: withTables(options.join) };
  return Object.fromEntries(SHAPE_NAMES.flatMap((name) => (given[name] === undefined ? [] : [[name, given[name]]])));
}
