// Puts the shapes together: a file or its parts, then the records at a path, then rows of steps.
import { openRecords, readRecords, type RecordEntry, type RecordLayout } from "../files/records";
import type { Candidate } from "../formats/importer";
import { FIELDS } from "../labels/field-names";
import { sourceOf, type Rules, type Shape } from "../labels/labelling";
import { fieldsOf } from "../to-episode";
import type { ShapedEntry } from "./entry";
import { readParts } from "./parts";
import { recordsAt, recordsIn } from "./records";
import { refusingSteps } from "./step-column";
import { episodesFromSteps } from "./steps";

export interface Shaped {
  /** Records that a shape made are like an array's, whatever file they came from. */
  layout: RecordLayout | "parts";
  entries: AsyncIterableIterator<ShapedEntry>;
}

type Source = Pick<Candidate, "path" | "growing" | "quiet">;
type Rows = () => AsyncGenerator<RecordEntry>;

const TABLE_NAME = /\.(?:[ct]sv(?:\.gz)?|xlsx|parquet)$/i;

function hasOutcome(native: Record<string, unknown>, rules: Rules): boolean {
  const { task_id, reward, checks, error } = fieldsOf({ native }, rules).fields;
  return task_id !== undefined && (reward ?? checks ?? error) !== undefined;
}

async function* partsOf({ growing }: Source, rules: Rules, shape: Shape, guard: boolean): AsyncGenerator<ShapedEntry> {
  const { value, faults } = await readParts(shape.parts!);
  if (growing && faults.some(({ unfinished }) => unfinished)) return yield { kind: "waiting" };
  for (const { file, message } of faults) {
    yield { kind: "warning", line: 1, file, message: `this part cannot be read (${message}), so its episode lacks it` };
  }
  const { records } = shape;
  if (records === undefined) return yield { kind: "record", line: 1, value };
  const text = JSON.stringify(value);
  yield* await fromRows(() => recordsAt({ chunks: () => [text] }, records, rules), rules, shape, guard);
}

async function fromRows(
  rows: Rows,
  rules: Rules,
  shape: Shape,
  guard: boolean,
  again = rows,
): Promise<Shaped["entries"]> {
  if (shape.rows === "steps") return episodesFromSteps(rows, rules, shape);
  return guard && shape.rows === undefined ? refusingSteps(rows(), again, rules) : rows();
}

/** A file's records in the shape that the user gave. With `guard`, rows that count steps are refused as episodes. */
export async function openShaped(source: Source, rules: Rules, shape: Shape, guard: boolean): Promise<Shaped> {
  const { path: file, growing, quiet } = source;
  const { records } = shape;
  if (shape.parts) return { layout: "parts", entries: partsOf(source, rules, shape, guard) };
  const isTable = TABLE_NAME.test(file);
  if (records !== undefined && !isTable) {
    return {
      layout: "array",
      entries: await fromRows(() => recordsIn(file, records, rules, growing), rules, shape, guard),
    };
  }
  const options = {
    expected: FIELDS.map((field) => sourceOf(field, rules)),
    growing,
    quiet,
    wanted: (native: Record<string, unknown>) => hasOutcome(native, rules),
  };
  if (shape.rows !== "steps") {
    const { layout, entries } = await openRecords(file, options);
    return {
      layout,
      entries: await fromRows(
        () => entries,
        rules,
        shape,
        guard,
        () => readRecords(file, options),
      ),
    };
  }
  return {
    layout: isTable ? "table" : "array",
    entries: await fromRows(() => readRecords(file, options), rules, shape, guard),
  };
}
