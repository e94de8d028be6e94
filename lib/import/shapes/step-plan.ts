// The first pass over a table of steps: which rows make each episode.
import { COST_NAMES } from "@/lib/study/metric";
import { foldName } from "@/lib/study/names";
import { groupBy } from "@/lib/system/collections";
import type { RecordEntry } from "../files/record-entry";
import { fieldCalled, valueAt } from "../labels/field-names";
import { sourceOf, type Rules, type StepColumns } from "../labels/labelling";
import { STEP_FIELDS } from "../labels/shape-options";
import { isUnknown } from "../values";
import { keyOf, labelsOf, TASK } from "./row-labels";
import { columnsIn, groupsOf, isDone, nameAt, sampleOf, stepColumnOf, stepNumber } from "./step-column";

type Row = Record<string, unknown>;

export interface StepPlan {
  column: string | null;
  /** By how much the number rises from one step to the next. */
  stride: number;
  /** For a table that has the newest step first, the number of an episode's first step. */
  countsDownTo: number | null;
  /** Columns beside the labels that tell apart episodes with the same step numbers. */
  splitting: string[];
  /** Without a number: whether rows say when they end an episode. */
  endsWhenDone: boolean;
  /** The column of each part of a step. */
  parts: [part: string, source: string][];
  /** For each episode in order of its first row, how many rows it has. */
  lengths: number[];
  /** The columns of costs that are each step's own, unlike a total that every row repeats. */
  summed: string[];
  /** The line of the first row that has the number of the one before it. */
  repeatedAt: number | null;
  /** The line of the first row that begins an episode, though the one before it had only begun. */
  twinAt: number | null;
}

/** Rows that differ in one of these are parts of one step, such as a question and its answer. */
const SPEAKER = /^(?:role|speaker|from|actor|author|type|kind|event|eventtype|phase)$/;

const speakerOf = (row: Row): string =>
  JSON.stringify(columnsIn(row).flatMap((path) => (SPEAKER.test(nameAt(path)) ? [valueAt(row, path)] : [])));

interface Open {
  episode: number;
  first: number;
  last: number;
  /** Of the row that began the last step. */
  speaker: string;
  /** Whether it began while another episode of its task was at the same step. */
  twin: boolean;
  done: boolean;
}

function outOfOrder(line: number, number: number, last: number): Error {
  const step = Number.isNaN(number) ? "a row without a step" : `step ${number}`;
  return new Error(`on line ${line}, ${step} follows step ${last}; sort the rows by episode and step`);
}

/** Gives each row in turn the number of its episode. Throws where the steps are out of order. */
export function episodeNumbering(plan: StepPlan, rules: Rules): (row: Row, line: number) => Numbered {
  const { column, stride, splitting, endsWhenDone, countsDownTo } = plan;
  const latest = new Map<string, Open>();
  let [count, previous] = [0, ""];
  return (row, line) => {
    const labels = labelsOf({ native: row }, rules);
    for (const path of splitting) labels.set(path, String(valueAt(row, path)));
    const number = column === null ? NaN : stepNumber(row, column);
    // A spreadsheet's merged cells name the task on its first row only. A row with no step number either is no step.
    const key = labels.has(TASK) || (column !== null && Number.isNaN(number)) ? keyOf(labels) : previous;
    const open = latest.get(key);
    const speaker = speakerOf(row);
    const repeated = number === open?.last && speaker === open.speaker;
    if (countsDownTo !== null) {
      // An episode is whole at its first step, and until then each row must be the step before the last.
      const goesOn = open && (open.last > countsDownTo || (number === open.last && !repeated));
      const fits = number < (open?.last ?? NaN) || (number === open?.last && !repeated);
      if (open && (goesOn ? !fits : Number.isNaN(number))) throw outOfOrder(line, number, open.last);
      const now = goesOn ? open : { episode: count++, first: number, last: number, speaker, twin: false, done: false };
      if (number !== now.last) Object.assign(now, { last: number, speaker });
      latest.set((previous = key), now);
      return { episode: now.episode, repeated: false, twin: false };
    }
    const twin = repeated && number === open.first;
    if (repeated && !twin && open.twin) {
      throw new Error(
        `on line ${line}, two episodes of one task are at step ${number}; name the column that tells them apart with --map repeat=FIELD, or sort the rows by episode and step`,
      );
    }
    // Episodes that ran at the same time take turns, and each goes on from its own last step.
    const follows = open && (key === previous ? !(number < open.last) : number === open.last + stride);
    const goesOn = open && (endsWhenDone ? !open.done : follows && !twin);
    const isBackwards =
      (open?.first === open?.last && number + stride === open?.last) || (number > 1 && number !== open?.first);
    if (open && number < open.last && isBackwards) throw outOfOrder(line, number, open.last);
    const now = goesOn ? open : { episode: count++, first: number, last: number, speaker, twin, done: false };
    if (!Number.isNaN(number) && number !== now.last) Object.assign(now, { last: number, speaker });
    now.done = endsWhenDone && isDone(row) === true;
    latest.set((previous = key), now);
    return { episode: now.episode, repeated: repeated && Boolean(goesOn), twin };
  };
}

interface Numbered {
  episode: number;
  repeated: boolean;
  twin: boolean;
}

const risesIn = (group: readonly Row[], column: string): number[] =>
  group.slice(1).map((row, index) => stepNumber(row, column) - stepNumber(group[index]!, column));

/** Where step numbers repeat, the columns whose every value has a count of its own from the first step on. */
function splittingColumns(groups: readonly Row[][], { column, stride, parts }: StepPlan, rules: Rules): string[] {
  const repeating = column === null ? [] : groups.filter((group) => risesIn(group, column).includes(0));
  if (column === null || repeating.length === 0) return [];
  const taken = [column, sourceOf("reward", rules), ...parts.map(([, source]) => source)].map(foldName);
  function splits(path: string): boolean {
    if (fieldCalled(path) || taken.includes(foldName(path)) || SPEAKER.test(nameAt(path))) return false;
    const split = repeating.map((group) => [...groupBy(group, (row) => String(valueAt(row, path))).values()]);
    const isWhole = (rows: Row[], [first]: Row[]): boolean =>
      stepNumber(rows[0]!, column!) === stepNumber(first!, column!) &&
      risesIn(rows, column!).every((rise) => rise <= stride);
    return (
      split.every((each, index) => each.every((rows) => isWhole(rows, repeating[index]!))) &&
      split.some((each) => each.filter((rows) => rows.length > 1).length > 1)
    );
  }
  return columnsIn(repeating[0]![0]!).filter(splits);
}

function planOf(sample: readonly Row[], rules: Rules, columns: StepColumns): StepPlan {
  const column = stepColumnOf(sample, rules, columns);
  const groups = groupsOf(sample, rules);
  const changes = column === null ? [] : groups.flatMap((group) => risesIn(group, column));
  const [ups, downs] = [changes.filter((rise) => rise > 0), changes.filter((rise) => rise < 0)];
  // In the usual order a fall begins an episode, and comes after at least one rise.
  const isNewestFirst = downs.length > ups.length;
  const rises = isNewestFirst ? downs.map(Math.abs) : ups;
  if (isNewestFirst) for (const group of groups) group.reverse();
  const lowest = (): number => Math.min(...sample.map((row) => stepNumber(row, column!)).filter(Number.isFinite));
  const paths = sample.flatMap(columnsIn).sort((left, right) => left.length - right.length);
  const plan: StepPlan = {
    column,
    stride: rises.length > 0 ? Math.min(...rises) : 1,
    countsDownTo: isNewestFirst ? lowest() : null,
    splitting: [],
    endsWhenDone: column === null && sample.some((row) => isDone(row)),
    parts: STEP_FIELDS.filter((part) => part !== "step").map((part) => [
      part,
      columns[part] ?? paths.find((path) => nameAt(path) === part) ?? part,
    ]),
    lengths: [],
    summed: [],
    repeatedAt: null,
    twinAt: null,
  };
  return { ...plan, splitting: splittingColumns(groups, plan, rules) };
}

export async function planSteps(
  read: () => AsyncIterable<RecordEntry>,
  rules: Rules,
  columns: StepColumns,
): Promise<StepPlan> {
  const plan = planOf(await sampleOf(read(), rules), rules, columns);
  const costs = COST_NAMES.filter((name) => name !== "steps" && name !== "context_tokens");
  const steady = new Map(costs.map((name): [string, unknown[]] => [sourceOf(name, rules), []]));
  const numberOf = episodeNumbering(plan, rules);
  for await (const entry of read()) {
    if (entry.kind !== "record") continue;
    const { episode, repeated, twin } = numberOf(entry.value, entry.line);
    plan.lengths[episode] = (plan.lengths[episode] ?? 0) + 1;
    if (repeated) plan.repeatedAt ??= entry.line;
    if (twin) plan.twinAt ??= entry.line;
    for (const [source, values] of steady) {
      const value = valueAt(entry.value, source);
      if (isUnknown(value) || (values[episode] ??= value) === value) continue;
      plan.summed.push(source);
      steady.delete(source);
    }
  }
  return plan;
}
