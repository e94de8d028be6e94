import type { OwnBehaviour } from "./behaviour";
import type { Condition, Factors } from "./condition";
import type { Attribute, Factor } from "./factor";
import type { Metric } from "./metric";

export interface Task {
  id: string;
  text: string | null;
  /** `category`, and each other field on which the task's episodes agree. One without a value has no key. */
  attributes: Readonly<Record<string, string>>;
}

/** The ids that stand for more than one task. */
export interface TextConflicts {
  count: number;
  example: { id: string; texts: readonly [string, string] };
  /** The row ids of the stored tasks: the example's, and all. */
  exampleRows: number[];
  rows: number[];
}

/** An example of the text in a field that is otherwise numbers. */
export interface StrayText {
  metric: string;
  text: string;
}

export interface Benchmark {
  name: string;
  /** Every task that any condition ran, in natural order of id. Analyses name a task by its index here. */
  tasks: readonly Task[];
  /** The reward, on this benchmark's scale. */
  reward: Metric;
  textConflicts?: TextConflicts;
}

/**
 * The episodes of one condition, as columns, so that a million of them stay small and quick to scan. They are sorted
 * by task and then by repeat: the cell of task `t` is the positions from `offsets[t]` up to `offsets[t + 1]`.
 * NaN means unknown.
 */
export interface Outcomes {
  condition: Condition;
  benchmark: Benchmark;
  offsets: Int32Array;
  /** The database's row id, which changes on import. Links and notes use the episode's key instead. */
  episodeId: Float64Array;
  /** The log's own number, or else the lowest free one. */
  repeat: Int32Array;
  /** As given. A selection's cells have the scores, which apply the rules for errors. */
  reward: Float64Array;
  /** One of `ERROR_CODE`. */
  error: Uint8Array;
  /** The costs and the user's metrics, by name. One that no episode here has may be left out: use `metricColumn`. */
  metrics: ReadonlyMap<string, Float64Array>;
  /** An index into `Study.skillSets`, or -1 when the episode lists no skills. */
  skillSet: Int32Array;
}

/** All that an experiment's analyses read: no trajectories, and no episode that lost a conflict or is a copy. */
export interface Study {
  /** In the order of `compareFactors`. */
  conditions: readonly Outcomes[];
  /** The built-in ones, with or without values, and the user's, in the order of `factorNames`. */
  factors: Factor[];
  /** Reward, the costs in order of preference, and the user's by name: those that any episode has. */
  metrics: Metric[];
  /** Those that any task has, `category` first. */
  attributes: Attribute[];
  skillSets: readonly (readonly string[])[];
  /** The behaviours that the user has defined, by name. */
  ownBehaviours: readonly OwnBehaviour[];
  simulated: boolean;
  /** From each logged name that holds a secret to the name that it has here. Never send it to a page. */
  maskedNames: ReadonlyMap<string, string>;
  /** The number of records that could not be read, or lost a conflict. */
  rejected: number;
  strayTexts: readonly StrayText[];
}

/** A name as the study has it, from the way that a log, a file of predictions or a user gives it. */
export function shownName({ maskedNames }: Study, given: string): string {
  return maskedNames.get(given) ?? given;
}

/** The same array each time for a metric that the condition has. */
export function metricColumn(outcomes: Outcomes, name: string): Float64Array {
  if (name === "reward") return outcomes.reward;
  return outcomes.metrics.get(name) ?? new Float64Array(outcomes.reward.length).fill(NaN);
}

/** A metric as it shows in one benchmark. */
export function metricIn(benchmark: Benchmark, metric: Metric): Metric {
  return metric.kind === "reward" ? benchmark.reward : metric;
}

export function benchmarkOf({ conditions }: Study, factors: Factors): Benchmark {
  return conditions.find(({ benchmark }) => benchmark.name === factors.benchmark)!.benchmark;
}
