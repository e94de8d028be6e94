// `--rows steps`: each row is one step of an episode.
// A column of costs is summed, unless it never changes within any episode and so is the total.
import { isDeepStrictEqual } from "node:util";
import { foldName } from "@/lib/study/names";
import { getOrSet } from "@/lib/system/collections";
import { messageOf } from "@/lib/system/errors";
import type { RecordEntry } from "../files/record-entry";
import type { ShapedEntry } from "./entry";
import { COMBINE, type Combination } from "../labels/combine";
import { valueAt } from "../labels/field-names";
import { sourceOf, type Rules, type Shape } from "../labels/labelling";
import { inMegabytes, MAX_RECORD_CHARS } from "../limits";
import { isList, isUnknown, readBoolean, readList, readReward } from "../values";
import { stepNumber } from "./step-column";
import { episodeNumbering, planSteps, type StepPlan } from "./step-plan";

type Row = Extract<RecordEntry, { kind: "record" }>;
type StepShape = Pick<Shape, "reward_of" | "stepColumns">;

/** Undefined when no row has the column, and null when none has a value in it. */
function combined(rows: readonly Row[], source: string, how: Combination): number | null | undefined {
  const given = rows.filter(({ value }) => valueAt(value, source) !== undefined);
  const numbers = given.flatMap(({ value, line, decimalMark }) => {
    try {
      return readReward(valueAt(value, source), decimalMark) ?? [];
    } catch (error) {
      throw new Error(`${source} on line ${line} ${messageOf(error)}`);
    }
  });
  return numbers.length > 0 ? COMBINE[how](numbers) : given.length > 0 ? null : undefined;
}

/** Each row holds its own turn, or the whole chat so far. */
function allMessages(rows: readonly Row[], source: string): unknown[] {
  let all: unknown[] = [];
  for (const turn of rows
    .map(({ value }) => valueAt(value, source))
    .filter(isList)
    .map(readList)) {
    const isWhole = turn.length > all.length && all.every((each, index) => isDeepStrictEqual(each, turn[index]));
    if (isWhole) all = [...turn];
    else for (const message of turn) all.push(message);
  }
  return all;
}

function episodeOf(rows: readonly Row[], plan: StepPlan, rules: Rules, shape: StepShape): Record<string, unknown> {
  const { parts } = plan;
  const ofSteps = new Set([plan.column ?? "", ...parts.map(([, source]) => source)].map(foldName));
  const [reward, error] = [sourceOf("reward", rules), sourceOf("error", rules)];
  const fields = new Map<string, [string, unknown]>();
  const set = (name: string, value: unknown): unknown => fields.set(foldName(name), [name, value]);
  for (const row of rows) {
    for (const [name, value] of Object.entries(row.value)) {
      const folded = foldName(name);
      // An error that the agent went on from is not how the episode ended.
      if (ofSteps.has(folded) || (folded === foldName(error) && row !== rows.at(-1))) continue;
      if (!fields.has(folded) || (value !== null && value !== "")) set(name, value);
    }
  }
  const total = combined(rows, reward, shape.reward_of ?? "last");
  if (total !== undefined) set(reward, total);
  for (const source of plan.summed) {
    try {
      set(source, combined(rows, source, "sum"));
    } catch {
      // Left as it is, it is reported like any cost that is no number, and the outcome is kept.
      set(source, rows.map(({ value }) => valueAt(value, source)).join());
    }
  }
  const steps = rows.map(({ value }) => {
    const given = parts.map(([name, source]) => [name, valueAt(value, source)] as const);
    const step = Object.fromEntries(given.filter(([, part]) => part !== undefined && part !== null && part !== ""));
    return { ...step, failed: readBoolean(step.failed) ?? Number(step.failed) === 1 } as Record<string, unknown>;
  });
  const said = steps.filter((step) => (step.thought ?? step.action ?? step.observation) !== undefined);
  if (said.length > 0) set("trajectory", said);
  const messages = allMessages(rows, sourceOf("messages", rules));
  if (messages.length > 0) set(sourceOf("messages", rules), messages);
  // A closing row may give the outcome without being a step.
  const { column } = plan;
  const numbered = rows.filter(({ value }) => column === null || !Number.isNaN(stepNumber(value, column)));
  if (isUnknown(fields.get("steps")?.[1])) set("steps", numbered.length);
  return Object.fromEntries(fields.values());
}

const sizeOf = ({ value }: Row): number =>
  Object.values(value).reduce<number>((size, each) => size + (typeof each === "string" ? each.length : 8), 0);

/** One record for each episode of a table of steps. `read` gives the rows from the start each time. */
export async function* episodesFromSteps(
  read: () => AsyncIterable<RecordEntry>,
  rules: Rules,
  shape: StepShape = {},
): AsyncGenerator<ShapedEntry> {
  const plan = await planSteps(read, rules, shape.stepColumns ?? {});
  const numberOf = episodeNumbering(plan, rules);
  const open = new Map<number, { rows: Row[]; size: number }>();
  for await (const entry of read()) {
    if (entry.kind !== "record") {
      yield entry;
      continue;
    }
    const { episode } = numberOf(entry.value, entry.line);
    const held = getOrSet(open, episode, () => ({ rows: [], size: 0 }));
    if ((held.size += sizeOf(entry)) > MAX_RECORD_CHARS) {
      throw new Error(
        `the episode from line ${held.rows[0]?.line ?? entry.line} is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`,
      );
    }
    // Rows that were written since the first pass wait for the next import.
    if (held.rows.push(entry) !== plan.lengths[episode]) continue;
    open.delete(episode);
    plan.lengths[episode] = 0;
    const { line, decimalMark, sheet } = held.rows[0]!;
    if (plan.countsDownTo !== null) held.rows.reverse();
    try {
      yield { kind: "record", line, decimalMark, sheet, value: episodeOf(held.rows, plan, rules, shape) };
    } catch (error) {
      yield { kind: "bad", line, message: messageOf(error), text: '"reward":' };
    }
  }
  if (plan.repeatedAt !== null) {
    const message = `the row has the same "${plan.column}" as the one before it, and such rows are read as one episode; if they are repeats, name their column with --map repeat=FIELD`;
    yield { kind: "warning", line: plan.repeatedAt, message };
  }
  if (plan.twinAt !== null) {
    const message = `the row has the first "${plan.column}" again, so the one before it is read as an episode of one step; if it was logged twice, delete it`;
    yield { kind: "warning", line: plan.twinAt, message };
  }
  if (plan.column === null && !plan.endsWhenDone && plan.lengths.length > 0) {
    const message =
      "no column numbers the steps, so an episode ends only where the task or a label changes; name one with --map step=FIELD";
    yield { kind: "warning", line: 1, message };
  }
}
