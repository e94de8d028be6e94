import { relativeInterval, tangoInterval } from "@/lib/stats/intervals";
import { mean, standardDeviation } from "@/lib/stats/sample";
import { holm, mcnemarP, pairedTP } from "@/lib/stats/significance";
import {
  SIGNIFICANCE,
  type Difference,
  type Estimate,
  type TestedDifference,
  type Verdict,
} from "@/lib/study/estimate";
import type { Metric } from "@/lib/study/metric";
import { memoized } from "@/lib/system/collections";
import { scoredTasks, TOLERANCE, type Cells, type TaskScores } from "./cells";
import { limitsOf, meanOfValues } from "./means";
import { scalesDiffer } from "./reward-scales";

const WITHHELD: Difference = { mean: null, low: null, high: null, n: 0, method: "different-scales", p: null, sd: null };

function differenceOn(before: TaskScores, after: TaskScores, among?: readonly number[]): Difference {
  if ("outcomes" in before && "outcomes" in after && scalesDiffer(before as Cells, after as Cells)) return WITHHELD;
  const paired = scoredTasks([before, after], among);
  const n = paired.length;
  const differences = new Float64Array(n);
  let gained = 0;
  let lost = 0;
  let singleBinary = true;
  for (let at = 0; at < n; at++) {
    const task = paired[at]!;
    const difference = after.mean[task]! - before.mean[task]!;
    if (difference > TOLERANCE) gained++;
    else if (difference < -TOLERANCE) lost++;
    differences[at] = Math.abs(difference) > TOLERANCE ? difference : 0;
    singleBinary &&=
      before.episodes[task]! + after.episodes[task]! === 2 && before.binary[task] === 1 && after.binary[task] === 1;
  }
  if (n < 2) return { ...meanOfValues(differences), p: null, sd: null };
  const sd = standardDeviation(differences);
  if (singleBinary) {
    const interval = tangoInterval(gained, lost, n);
    return { mean: (gained - lost) / n, ...interval, n, method: "mcnemar", p: mcnemarP(gained, lost), sd };
  }
  const [one, other] = [limitsOf(before.metric, before.mean), limitsOf(after.metric, after.mean)];
  const span = Math.max(one.high, other.high) - Math.min(one.low, other.low);
  const estimate = meanOfValues(differences, { low: -span, high: span });
  // The t statistic divides by the spread, so without one only the direction of the change can be tested.
  return estimate.method === "constant"
    ? { ...estimate, method: "sign", p: mcnemarP(gained, lost), sd: 0 }
    : { ...estimate, method: "paired-t", p: pairedTP(differences), sd };
}

const differencesFrom = memoized((before: TaskScores) => memoized((after: TaskScores) => differenceOn(before, after)));

/** `other` minus `baseline` on the tasks that both have scored, or those of them in `among`, with the test that suits. */
export function pairedDifference(baseline: TaskScores, other: TaskScores, among?: readonly number[]): Difference {
  return among ? differenceOn(baseline, other, among) : differencesFrom(baseline)(other);
}

/** The ratio of the two means on the paired tasks, less one. Null for rewards, and without a positive baseline. */
export function relativeDifference(baseline: TaskScores, other: TaskScores): Estimate | null {
  if (baseline.metric.kind === "reward") return null;
  const tasks = scoredTasks([baseline, other]);
  const [before, after] = [tasks.map((task) => baseline.mean[task]!), tasks.map((task) => other.mean[task]!)];
  if (!(mean(before) > 0)) return null;
  const bare = { mean: mean(after) / mean(before) - 1, low: null, high: null, n: tasks.length };
  if (tasks.length < 2) return { ...bare, method: "too-few" };
  const interval = relativeInterval(before, after);
  // An amount cannot fall by more than all of itself, so the approximation has broken down.
  if (interval.low < -1 && after.every((value) => value >= 0)) return { ...bare, method: "near-zero" };
  return interval.high - interval.low > TOLERANCE
    ? { ...bare, ...interval, method: "t" }
    : { ...bare, method: "constant" };
}

function verdictOf(change: number, { direction }: Metric): Verdict {
  if (direction === null) return change > 0 ? "higher" : "lower";
  return change > 0 === (direction === "higher") ? "better" : "worse";
}

/**
 * Adjusts one family of comparisons by Holm's method, and gives each the verdict of its adjusted p. `untested` counts
 * members of the family that were not computed.
 */
export function testFamily(differences: readonly Difference[], metric: Metric, untested = 0): TestedDifference[] {
  const adjusted = holm([...differences.map(({ p }) => p), ...Array<number>(untested).fill(1)]);
  return differences.map((difference, index) => {
    const pHolm = adjusted[index] ?? null;
    const real = pHolm !== null && pHolm < SIGNIFICANCE;
    return { ...difference, pHolm, verdict: real ? verdictOf(difference.mean!, metric) : "unclear" };
  });
}

const OPPOSITE = { better: "worse", worse: "better", higher: "lower", lower: "higher", unclear: "unclear" } as const;

/** The same comparison seen from the other side. */
export function reversed(difference: TestedDifference): TestedDifference {
  const negated = (value: number | null): number | null => (value === null ? null : 0 - value);
  const { mean, low, high, verdict } = difference;
  return { ...difference, mean: negated(mean), low: negated(high), high: negated(low), verdict: OPPOSITE[verdict] };
}
