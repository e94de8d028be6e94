import { valueOf, type Condition } from "@/lib/study/condition";
import { ERROR_CODE, isOutage } from "@/lib/study/error-kinds";
import type { Metric } from "@/lib/study/metric";
import type { UnscoredPolicy } from "@/lib/study/options";
import { metricColumn, metricIn, type Outcomes } from "@/lib/study/study";
import { getOrSet, memoized } from "@/lib/system/collections";

/** Values closer than this are equal. */
export const TOLERANCE = 1e-9;

/** The difference, or 0 when it is within the tolerance or unknown. */
export function beyondTolerance(difference: number): number {
  return Math.abs(difference) > TOLERANCE ? difference : 0;
}

/** What estimates need to know of each task of a benchmark, for one condition or for a choice among several. */
export interface TaskScores {
  metric: Metric;
  /** The cell's mean. NaN where it has none, or the task is not selected. */
  mean: Float64Array;
  /** The episodes behind it. */
  episodes: Int32Array;
  /** 1 where each of them is a plain failure or success. */
  binary: Uint8Array;
}

export interface Scored extends TaskScores {
  /** Per episode: its value of the metric, or NaN. */
  score: Float64Array;
}

/** One condition as a selection sees it: scored on its metric, and only on its tasks. */
export interface Cells extends Scored {
  outcomes: Outcomes;
  condition: Condition;
  /** Its value of the compared factor. */
  compared: string;
  /** The selected tasks of its benchmark, whether it ran them or not. */
  tasks: readonly number[];
  unscored: UnscoredPolicy;
  /** The same episodes and tasks, scored on another metric. */
  on(metric: Metric): Cells;
}

/** Each episode's value of a metric, once the rules for errors are applied. */
function episodeScores(
  outcomes: Outcomes,
  name: string,
  unscored: UnscoredPolicy,
  values = metricColumn(outcomes, name),
): Float64Array {
  const { error } = outcomes;
  const zeroes = name === "reward";
  if (unscored === "zero") return zeroes ? values.map((value) => value || 0) : values;
  return values.map((value, at) => {
    // Whatever an outage left in the log, a reward or a short run, says nothing about the condition.
    if (isOutage(error[at]!)) return NaN;
    // Leaving out the agent's own errors, such as a context overflow, would flatter the condition that causes them.
    return zeroes && error[at] === ERROR_CODE.agent ? value || 0 : value;
  });
}

export function rewardScores(outcomes: Outcomes, unscored: UnscoredPolicy): Float64Array {
  return episodeScores(outcomes, "reward", unscored);
}

/** NaN for each episode that has no reward of its own, whatever policy a request chose for those. */
export const strictScores = memoized((outcomes: Outcomes) => rewardScores(outcomes, "exclude"));

export function emptyScores(metric: Metric, taskCount: number): TaskScores {
  const mean = new Float64Array(taskCount).fill(NaN);
  return { metric, mean, episodes: new Int32Array(taskCount), binary: new Uint8Array(taskCount) };
}

function taskScores({ offsets }: Outcomes, score: Float64Array, metric: Metric, tasks: readonly number[]): TaskScores {
  const scores = emptyScores(metric, offsets.length - 1);
  for (const task of tasks) {
    // On a scale of 0 to 10, rewards of 0 and 1 are not failure and success.
    let [total, count, binary] = [0, 0, metric.percent];
    for (let at = offsets[task]!; at < offsets[task + 1]!; at++) {
      const value = score[at]!;
      if (Number.isNaN(value)) continue;
      total += value;
      count++;
      binary &&= value === 0 || value === 1;
    }
    scores.mean[task] = total / count;
    scores.episodes[task] = count;
    scores.binary[task] = Number(binary);
  }
  return scores;
}

/** A condition's episodes and tasks, scored on a column that the study does not hold. */
export function scoresFrom({ outcomes, unscored, tasks }: Cells, values: Float64Array, metric: Metric): Scored {
  const score = episodeScores(outcomes, metric.name, unscored, values);
  return { ...taskScores(outcomes, score, metric, tasks), score };
}

export interface Scoring {
  compare: string;
  unscored: UnscoredPolicy;
  tasks: readonly number[];
}

/** Scores a condition on any metric, once for each. */
export function scorer(outcomes: Outcomes, { compare, unscored, tasks }: Scoring): Cells["on"] {
  const { condition, benchmark } = outcomes;
  const known = new Map<string, Cells>();
  const on: Cells["on"] = (metric) =>
    getOrSet(known, metric.name, () => {
      const score = episodeScores(outcomes, metric.name, unscored);
      const scores = taskScores(outcomes, score, metricIn(benchmark, metric), tasks);
      return { ...scores, outcomes, condition, compared: valueOf(condition, compare), tasks, score, unscored, on };
    });
  return on;
}

/** The scores of a policy or oracle that chooses a condition for each task. A task without a choice is unscored. */
export function chosenScores(like: TaskScores, choose: (task: number) => TaskScores | null | undefined): TaskScores {
  const scores = emptyScores(like.metric, like.mean.length);
  for (let task = 0; task < scores.mean.length; task++) {
    const chosen = choose(task);
    if (!chosen) continue;
    scores.mean[task] = chosen.mean[task]!;
    scores.episodes[task] = chosen.episodes[task]!;
    scores.binary[task] = chosen.binary[task]!;
  }
  return scores;
}

/** The tasks, of `among` or of the whole benchmark, that all of these have scored. */
export function scoredTasks(all: readonly TaskScores[], among?: readonly number[]): number[] {
  const tasks: number[] = [];
  const count = among ? among.length : (all[0]?.mean.length ?? 0);
  for (let at = 0; at < count; at++) {
    const task = among ? among[at]! : at;
    let total = 0;
    for (const { mean } of all) total += mean[task]!;
    if (!Number.isNaN(total)) tasks.push(task);
  }
  return tasks;
}
