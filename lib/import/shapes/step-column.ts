// Tells a table of steps from a table of episodes.
import { foldName } from "@/lib/study/names";
import { groupBy, putBack } from "@/lib/system/collections";
import type { RecordEntry } from "../files/record-entry";
import { fieldCalled, pathsOf, valueAt } from "../labels/field-names";
import type { Rules, StepColumns } from "../labels/labelling";
import { fieldsOf } from "../to-episode";
import { isList, readBoolean, readNumber } from "../values";
import { keyOf, labelsOf, namesLabel } from "./row-labels";

type Row = Record<string, unknown>;
type Entries = AsyncIterable<RecordEntry>;

export const ROWS_SAMPLED = 300;
const MOST_ROWS = 4 * ROWS_SAMPLED;

const STEP_NAME = /^(?:(?:step|turn|timestep|envstep)(?:id|idx|index|num|number|no|nr)?|t)$/;
const DONE_NAME = /^(?:is)?(?:done|terminal|terminated)$/;
/** Either of these alone is as usual in a table of episodes. */
const CALL_AND_ANSWER = [
  /^(?:command|cmd|act|tool|toolcall|toolinput|move)$/,
  /^(?:obs|stdout|feedback|tooloutput|toolresult|envresponse)$/,
];
/** How much of a sample may go against the count, as where a step was logged twice. */
const SLIPS_ALLOWED = 0.2;

/** `info.step` is called `step`. */
export const nameAt = (path: string): string => foldName(path.slice(path.lastIndexOf(".") + 1));

export const namesStep = (path: string): boolean => STEP_NAME.test(nameAt(path));

/** A row's own columns, then those one level down. */
export const columnsIn = (row: Row): string[] => [...new Set([...Object.keys(row), ...pathsOf(row, 2)])];

const has = (row: Row, name: RegExp): boolean => columnsIn(row).some((path) => name.test(nameAt(path)));
const acts = (row: Row): boolean =>
  has(row, /^(?:action|observation)$/) || CALL_AND_ANSWER.every((name) => has(row, name));

/** NaN for a row without one. */
export function stepNumber(row: Row, column: string): number {
  return readNumber(valueAt(row, column), ".");
}

/** Whether a row says that it ends its episode. Undefined when it does not say. */
export function isDone(row: Row): boolean | undefined {
  const flags = columnsIn(row)
    .filter((path) => DONE_NAME.test(nameAt(path)) || nameAt(path) === "truncated")
    .map((path) => valueAt(row, path));
  if (flags.some((flag) => readBoolean(flag) ?? readNumber(flag) === 1)) return true;
  return has(row, DONE_NAME) ? false : undefined;
}

/** The columns that could number the steps, the likeliest first. Beside an action, that is any but a label. */
function candidates(row: Row, rules: Rules): string[] {
  const mapped = Object.values(rules).flatMap((rule) => (rule && "path" in rule ? foldName(rule.path) : []));
  const free = columnsIn(row).filter((name) => !mapped.includes(foldName(name)));
  const named = free.filter((name) => namesStep(name));
  if (!acts(row)) return named;
  const others = free.filter((name) => (fieldCalled(name) ?? "steps") === "steps" && !namesLabel(name));
  return [...new Set([...named, ...others.filter((name) => !DONE_NAME.test(nameAt(name)))])];
}

const keyIn = (native: Row, rules: Rules): string => keyOf(labelsOf({ native }, rules));

/** The rows of each task and condition. */
export const groupsOf = (rows: readonly Row[], rules: Rules): Row[][] => [
  ...groupBy(rows, (row) => keyIn(row, rules)).values(),
];

/** Whether each group goes 0, 1, 2 or 1, 2, 3 in this column, perhaps several times. Named steps that act may skip. */
function counts(groups: readonly Row[][], column: string): boolean {
  const isActing = acts(groups[0]![0]!);
  const maySkip = isActing && namesStep(column);
  let [rises, slips] = [0, 0];
  for (const group of groups) {
    let before = NaN;
    for (const number of group.map((row) => stepNumber(row, column))) {
      if (number === before + 1 || (maySkip && number > before)) rises++;
      else if (!(number === 0 || number === 1) && number !== before) slips++;
      before = number;
    }
  }
  // Steps that never start at 0 or 1, as under one count for the whole run, slip once in each group.
  const excused = maySkip && rises >= 2 * groups.length && slips <= groups.length;
  return rises >= (isActing ? 1 : 2) && (slips <= SLIPS_ALLOWED * rises || excused);
}

/** The column in which the rows of a table count steps, up or down, or null when they do not. */
function countingColumn(rows: readonly Row[], rules: Rules): string | null {
  const columns = rows[0] ? candidates(rows[0], rules) : [];
  if (columns.length === 0) return null;
  const groups = groupsOf(rows, rules);
  const isNoFlag = (column: string): boolean => namesStep(column) || rows.some((row) => stepNumber(row, column) > 1);
  const backwards = groups.map((group) => [...group].reverse());
  return (
    columns.find((each) => counts(groups, each)) ??
    columns.filter(isNoFlag).find((each) => counts(backwards, each)) ??
    null
  );
}

/** Without a count: a task goes on after a row that is not done, or has one action after another. */
function goesOnUncounted(rows: readonly Row[], rules: Rules): boolean {
  // A row that gives its number of steps is a whole episode.
  if (rows.some((native) => fieldsOf({ native }, rules).fields.steps !== undefined)) return false;
  // Beside a step number that does not count, an action alone is the episode's last.
  const isMove = (row: Row): boolean =>
    has(row, /^action$/) ? !has(row, STEP_NAME) || has(row, /^observation$/) : acts(row) && !has(row, /^observation$/);
  const isOpen = (row: Row): boolean => (isDone(row) === undefined ? isMove(row) : acts(row) && !isDone(row));
  const groups = groupsOf(rows, rules);
  const longer = groups.filter((group) => group.slice(0, -1).some(isOpen));
  return longer.length > SLIPS_ALLOWED * groups.length;
}

/** Why these rows are steps, or null when nothing says so. */
export function signOfSteps(rows: readonly Row[], rules: Rules): string | null {
  const column = countingColumn(rows, rules);
  if (column !== null) return `count steps in "${column}"`;
  return goesOnUncounted(rows, rules) ? "are one action after another on the same task" : null;
}

/** The column that numbers the steps of a table that is known to hold steps. */
export function stepColumnOf(rows: readonly Row[], rules: Rules, { step }: StepColumns): string | null {
  const named = rows.flatMap((row) => candidates(row, rules)).find((name) => namesStep(name));
  return step ?? countingColumn(rows, rules) ?? named ?? null;
}

/** The first rows. Where they show no steps, as in a table sorted by step, also later rows of the same episodes. */
export async function sampleOf(entries: Entries, rules: Rules): Promise<Row[]> {
  const rows: Row[] = [];
  const keys = new Set<string>();
  for await (const entry of entries) {
    if (entry.kind !== "record") continue;
    const key = keyIn(entry.value, rules);
    if (rows.length < ROWS_SAMPLED) keys.add(key);
    if (!keys.has(key)) continue;
    rows.push(entry.value);
    if (rows.length === MOST_ROWS || (rows.length === ROWS_SAMPLED && countingColumn(rows, rules) !== null)) break;
  }
  return rows;
}

/** Messages may be one turn's, but only a column named for steps says so. */
function mayBeStep(native: Row, rules: Rules): boolean {
  if (!has(native, STEP_NAME) && !acts(native)) return false;
  const { trajectory, messages } = fieldsOf({ native }, rules).fields;
  return !isList(trajectory) && (!isList(messages) || has(native, STEP_NAME));
}

/** Unlike a line of settings before the first step. */
const isEpisode = (native: Row, rules: Rules): boolean =>
  !mayBeStep(native, rules) && fieldsOf({ native }, rules).fields.task_id !== undefined;

async function refusalOf(
  sample: readonly RecordEntry[],
  again: () => Entries,
  rules: Rules,
): Promise<RecordEntry | null> {
  const records = sample.filter((entry) => entry.kind === "record").filter(({ value }) => mayBeStep(value, rules));
  if (records.length === 0) return null;
  const signIn = (rows: readonly Row[]): string | null =>
    signOfSteps(
      rows.filter((row) => mayBeStep(row, rules)),
      rules,
    );
  const sign =
    signIn(records.map(({ value }) => value)) ??
    (sample.length === ROWS_SAMPLED ? signIn(await sampleOf(again(), rules)) : null);
  if (sign === null) return null;
  const message = `its rows ${sign}, so they are not episodes; add --rows steps, or --rows episodes if they are`;
  return { kind: "bad", line: records[0]!.line, message, text: "" };
}

/** Passes on a table of episodes. For a table of steps it gives only the refusal. `again` reads it from the start. */
export async function refusingSteps(
  entries: AsyncGenerator<RecordEntry>,
  again: () => Entries,
  rules: Rules,
): Promise<AsyncIterableIterator<RecordEntry>> {
  const sample: RecordEntry[] = [];
  for (let next; sample.length < ROWS_SAMPLED && !(next = await entries.next()).done;) {
    sample.push(next.value);
    if (next.value.kind === "record" && isEpisode(next.value.value, rules)) break;
  }
  let isAccepted = false;
  try {
    const refusal = await refusalOf(sample, again, rules);
    isAccepted = refusal === null;
    return putBack(refusal ? [refusal] : sample, entries);
  } finally {
    if (!isAccepted) await entries.return(undefined);
  }
}
