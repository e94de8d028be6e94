// The `--map` that would make episodes of some records.
import type { RewardChoice } from "@/lib/text/proposal";
import { hasGrades } from "../checks";
import { isObject } from "../files/json";
import { EACH_ITEM } from "../labels/shape-options";
import { valueAt, type Field } from "../labels/field-names";
import { ROWS_SAMPLED, signOfSteps } from "../shapes/step-column";
import { columnsOf, isFull, named, numberIn, type Column, type Row } from "./columns";
import { labelColumns, taskColumn, type Labels } from "./labels";
import { COSTS, ERROR, PLAIN_REWARD, STEP_PARTS, TEXTS } from "./names";
import { conditionColumns, rewardsAmong } from "./rewards";
import { transcriptIn } from "./transcripts";

export interface FieldGuess extends Pick<Labels, "sharesCells" | "needsRuns"> {
  /** Without the fields that have their own name already. */
  map: Record<string, string>;
  /** For `--factor`. */
  factors: string[];
  hasInterface: boolean;
  task: "plain" | "vague" | null;
  reward: RewardChoice | null;
  hasSteps: boolean;
  hasTranscript: boolean;
  /** The columns that are each a condition's reward. */
  wide: string[];
}

const OTHERS_NAMED = 5;

function rewardOf(columns: readonly Column[], checks: Column | undefined): RewardChoice | null {
  const { likely, possible } = rewardsAmong(columns);
  const first = (checks && named(likely, PLAIN_REWARD).length === 0 ? checks : likely[0]) ?? possible[0];
  if (!first) return null;
  const others = [...likely, ...possible].filter((each) => each !== first).map(({ path }) => path);
  const of = first === checks ? "checks" : "field";
  return { path: first.path, of, plain: !possible.includes(first), others: others.slice(0, OTHERS_NAMED) };
}

/** The reward that the items of a record's list of steps have. */
function rewardInSteps(rows: readonly Row[], list: string | undefined): RewardChoice | null {
  if (list === undefined) return null;
  const steps = rows.slice(0, ROWS_SAMPLED).flatMap(({ value, run }) => {
    const items = valueAt(value, list);
    return Array.isArray(items) ? items.filter(isObject).map((item) => ({ value: item, run })) : [];
  });
  const [first, ...others] = named(rewardsAmong(columnsOf(steps)).likely, PLAIN_REWARD).map(
    ({ path }) => list + EACH_ITEM + path,
  );
  return first ? { path: first, of: "steps", plain: true, others } : null;
}

/** An error leaves its episode unscored, so a field that successes have too is something else. */
function errorColumn(columns: readonly Column[], reward: Column | undefined): Column | undefined {
  const isWith = (value: unknown, at: number): boolean => Boolean(value) && numberIn(reward?.values[at]) > 0;
  return named(columns, ERROR).find(
    ({ isScalar, numbers, known, values }) =>
      isScalar && !numbers && known.length < values.length && !values.some(isWith),
  );
}

function countsSteps(rows: readonly Row[], map: Record<string, string>, hasTask: boolean): boolean {
  const first = rows.filter(({ run }) => run === rows[0]!.run);
  const rules = Object.fromEntries(Object.entries(map).map(([field, path]) => [field, { path }]));
  return (
    signOfSteps(
      first.map(({ value }) => value),
      hasTask ? { task_id: { value: "task" }, ...rules } : rules,
    ) !== null
  );
}

/** `given` are the fields that a path or the user has settled. */
export function guessFields(rows: readonly Row[], given: ReadonlySet<string>): FieldGuess {
  const columns = columnsOf(rows);
  const map: Record<string, string> = {};
  const used = new Set<string>();
  // A few records may have taken the key of their list for a task id.
  const own = new Set(columns.filter((each) => each.field !== "task_id" || isFull(each)).map(({ field }) => field));
  function take(field: string, column: Pick<Column, "path"> | undefined, scale = ""): void {
    if (!column || given.has(field) || field in map || used.has(column.path) || own.has(field as Field)) return;
    used.add(column.path);
    map[field] = column.path + scale;
  }

  const task = given.has("task_id") ? null : taskColumn(columns);
  take("task_id", task?.column);
  const { fields: labels, factors, sharesCells, needsRuns } = labelColumns(columns, rows, task?.column, given);
  const taken = new Set([task?.column, labels.interface, labels.benchmark, ...factors]);
  const rest = columns.filter((column) => !taken.has(column));
  const checks = rest.find(({ known }) => known.some(hasGrades));
  const transcripts = rows.slice(0, ROWS_SAMPLED).flatMap(({ value }) => transcriptIn(value) ?? []);
  const transcript = transcripts.find(({ field }) => field !== null);
  const ofRecord = rewardOf(rest, checks);
  const reward = (!ofRecord?.plain && rewardInSteps(rows, (transcript ?? transcripts[0])?.path)) || ofRecord;
  if (reward && reward.of !== "checks") take("reward", reward);
  for (const field of ["interface", "backend", "benchmark", "repeat"] as const) take(field, labels[field]);

  const hasSteps = !transcript && countsSteps(rows, map, given.has("task_id"));
  if (hasSteps) {
    for (const [part, names] of Object.entries(STEP_PARTS)) {
      if (!columns.some(({ path }) => path.toLowerCase() === part)) take(part, named(rest, names)[0]);
    }
  } else if (transcript && !own.has("messages")) take(transcript.field!, transcript);

  take("checks", checks);
  take(
    "error",
    errorColumn(
      rest,
      columns.find(({ path }) => path === reward?.path),
    ),
  );
  const texts = rest.filter(({ known, numbers }) => !numbers && known.every((each) => typeof each === "string"));
  for (const [field, names] of Object.entries(TEXTS)) take(field, named(texts, names)[0]);
  const amounts = rest.filter(({ numbers }) => numbers?.every((each) => each >= 0));
  for (const [field, names, scale] of COSTS) take(field, named(amounts, names)[0], scale);

  return {
    map,
    factors: factors.map(({ path }) => path),
    hasInterface: labels.interface !== undefined || given.has("interface"),
    sharesCells,
    needsRuns,
    task: task && (task.plain ? "plain" : "vague"),
    reward: reward && hasSteps ? { ...reward, of: "steps" } : reward,
    hasSteps,
    hasTranscript: hasSteps || transcript !== undefined,
    wide: labels.interface || given.has("interface") ? [] : conditionColumns(rest).map(({ path }) => path),
  };
}
