import path from "node:path";
import type { Command } from "commander";
import type { FieldOptions } from "@/lib/import/labels/field-options";
import type { Labelling } from "@/lib/import/labels/labelling";
import { SHAPE_OPTIONS, shapeOptionsOf, withTables } from "@/lib/import/labels/shape-options";
import type { OptionList } from "@/lib/study/options";
import { addOptions, rawOptionsOf } from "./options";

const IMPORT_OPTIONS = {
  set: {
    kind: "list",
    value: "name=value",
    help: "give every episode this value, such as backend=glm-5; a new name is a new factor",
  },
  map: {
    kind: "list",
    value: "field=path",
    help: "read a field from another name, such as reward=meta.score or duration_s=ms/1000",
  },
  pattern: {
    kind: "list",
    value: "pattern",
    help: "read labels from each log's path, such as '{backend}/{interface}/**'",
  },
  factor: { kind: "list", value: "field", help: "make this field a factor" },
  pool: { kind: "list", value: "name", help: "merge the conditions that differ only in this factor" },
} as const satisfies OptionList;

type Given = Partial<Record<keyof typeof IMPORT_OPTIONS, string[]>>;

export function addImportOptions(command: Command): Command {
  return addOptions(command, IMPORT_OPTIONS, SHAPE_OPTIONS).option(
    "--forget",
    "drop the options that these logs were imported with before",
  );
}

/** Undefined when none of `--set`, `--map`, `--pattern` and the shapes was given. */
export async function labellingOf(command: Command): Promise<Labelling | undefined> {
  const { set, map, pattern } = command.opts<Given>();
  const shapes = shapeOptionsOf(rawOptionsOf(command));
  if (!set && !map && !pattern && Object.keys(shapes).length === 0) return undefined;
  // The options are stored, and used again from other folders.
  if (shapes.join) shapes.join = withTables(shapes.join, (table) => path.resolve(table));
  const { parseAssignments } = await import("@/lib/import/labels/labelling");
  return {
    set: parseAssignments("--set", set),
    map: parseAssignments("--map", map),
    pattern: pattern ?? [],
    ...shapes,
  };
}

/** Undefined when neither `--factor` nor `--pool` was given. */
export function fieldOptionsOf(command: Command): Partial<FieldOptions> | undefined {
  const { factor, pool } = command.opts<Given>();
  return factor || pool ? { factor, pool } : undefined;
}
