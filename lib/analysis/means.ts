import { repeatedWilsonInterval, tInterval, wilsonInterval, type Interval } from "@/lib/stats/intervals";
import { mean, sum, varies, type Sample } from "@/lib/stats/sample";
import type { Estimate } from "@/lib/study/estimate";
import { signOf, type Metric } from "@/lib/study/metric";
import { memoized } from "@/lib/system/collections";
import { scoredTasks, TOLERANCE, type TaskScores } from "./cells";

const UNBOUNDED: Interval = { low: -Infinity, high: Infinity };

/** The mean of one value per task, with its t interval held inside `range`. */
export function meanOfValues(values: Sample, range: Interval = UNBOUNDED): Estimate {
  const n = values.length;
  const bare = { mean: n === 0 ? null : mean(values), low: null, high: null, n };
  if (n < 2) return { ...bare, method: "too-few" };
  if (!varies(values)) return { ...bare, method: "constant" };
  const { low, high } = tInterval(values);
  return { ...bare, low: Math.max(low, range.low), high: Math.min(high, range.high), method: "t" };
}

function scaleOf({ kind, percent, range }: Metric): Interval {
  if (percent) return { low: 0, high: 1 };
  if (kind === "reward") return { low: range!.min, high: range!.max };
  return { low: range && range.min < 0 ? -Infinity : 0, high: Infinity };
}

/** Where the true mean can lie, given some of the task means. */
export function limitsOf(metric: Metric, values: Sample): Interval {
  let { low, high } = scaleOf(metric);
  // An error that scores 0, or an outage that counts with its logged value, can lie off the scale.
  for (const value of values) {
    if (value < low) low = Math.min(value, 0);
    if (value > high) high = Math.max(value, 0);
  }
  return { low, high };
}

function meanOn(scores: TaskScores, among?: readonly number[]): Estimate {
  const { metric, episodes, binary } = scores;
  const tasks = scoredTasks([scores], among);
  const values = tasks.map((task) => scores.mean[task]!);
  const n = tasks.length;
  if (n < 2 || !tasks.every((task) => binary[task])) return meanOfValues(values, limitsOf(metric, values));
  const total = tasks.reduce((count, task) => count + episodes[task]!, 0);
  return total === n
    ? { mean: mean(values), ...wilsonInterval(sum(values), n), n, method: "wilson" }
    : { mean: mean(values), ...repeatedWilsonInterval(values, total), n, method: "wilson-repeats" };
}

const overallMean = memoized((scores: TaskScores) => meanOn(scores));

/** The mean over scored tasks, or those of them in `among`, each weighted equally, with the interval that suits. */
export function meanOf(scores: TaskScores, among?: readonly number[]): Estimate {
  return among ? meanOn(scores, among) : overallMean(scores);
}

/** Those whose value is the highest, within the tolerance. */
export function leaders<Item>(items: readonly Item[], valueOf: (item: Item) => number | null): Item[] {
  const highest = items.reduce((most, item) => Math.max(most, valueOf(item) ?? -Infinity), -Infinity);
  return items.filter((item) => (valueOf(item) ?? NaN) >= highest - TOLERANCE);
}

/** A mean, turned so that more is better. */
export function merit(value: number | null, metric: Metric): number | null {
  return value === null ? null : value * signOf(metric);
}
