// The rules that need no test: enough episodes, limits on means, and tasks that must pass.
import { isOutage } from "@/lib/study/error-kinds";
import type { Metric } from "@/lib/study/metric";
import { counted, formatNumber, quoted } from "@/lib/text/format";
import { describeAmount, metricPhrase } from "@/lib/text/metric";
import { rewardScores, scoredTasks, TOLERANCE, type Cells } from "../cells";
import { meanOf } from "../means";
import type { Pairing } from "../pairing";
import { scalesDiffer } from "../reward-scales";
import { checkScale, type Limit, type Ruling } from "./rules";

/** Scoring an outage 0 does not make it evidence, so it is lost under either policy. */
function whyMostlyLost({ outcomes, tasks, unscored, compared }: Cells): string | null {
  const scores = rewardScores(outcomes, unscored);
  let [lost, all] = [0, 0];
  for (const task of tasks) {
    for (let at = outcomes.offsets[task]!; at < outcomes.offsets[task + 1]!; at++, all++) {
      lost += Number(Number.isNaN(scores[at]) || isOutage(outcomes.error[at]!));
    }
  }
  return 2 * lost > all
    ? `Under ${quoted(compared)}, ${formatNumber(lost)} of ${counted(all, "episode")} met an outage or have no score.`
    : null;
}

/** Why the episodes are no ground for a verdict, if they are not. `paired` counts the tasks that a test would use. */
export function whyUncovered(baseline: Cells, cells: Cells, paired: number): string | null {
  if (scalesDiffer(baseline, cells)) return "The two sides' rewards are on different scales.";
  const lost = whyMostlyLost(cells) ?? whyMostlyLost(baseline);
  if (lost) return lost;
  if (paired === 0) return `No task has its ${metricPhrase(cells.metric)} on both sides.`;
  const { offsets } = baseline.outcomes;
  const ran = baseline.tasks.filter((task) => offsets[task + 1]! > offsets[task]!).length;
  return 2 * paired < ran
    ? `Only ${formatNumber(paired)} of the baseline's ${counted(ran, "task")} can be paired. If the others have left the plan, run it into a new log and import only that.`
    : null;
}

export function limitRuling(pairing: Pairing, limit: Limit, metric: Metric): Ruling {
  const [baseline, cells] = [pairing.baseline.on(metric), pairing.cells.on(metric)];
  checkScale(limit, cells.metric);
  const isChange = limit.form === "change";
  const tasks = scoredTasks(isChange ? [baseline, cells] : [cells]);
  if (tasks.length === 0 || 2 * tasks.length < pairing.tasks.length) {
    const known = `${counted(tasks.length, "task")}${isChange ? " on both sides" : ""}`;
    return { rule: "limit", status: "undecided", text: `${limit.typed}: the logs give this metric for only ${known}.` };
  }
  const mean = meanOf(cells, tasks).mean!;
  const before = isChange ? meanOf(baseline, tasks).mean! : null;
  const bound = before === null ? limit.value : before + Math.abs(before) * limit.value;
  const holds = (limit.side === "max" ? mean - bound : bound - mean) <= TOLERANCE;
  const amount = (value: number): string => describeAmount(value, cells.metric);
  const relation = holds ? "within" : limit.side === "max" ? "above" : "below";
  return {
    rule: "limit",
    status: holds ? "passed" : "failed",
    text:
      `${limit.typed}: the mean over ${counted(tasks.length, "task")} is ${amount(mean)}, ${relation} the limit of ` +
      `${amount(bound)}.${before === null ? "" : ` The baseline's is ${amount(before)}.`}`,
  };
}

/** Holds whichever tasks are selected, so that no filter can excuse one. Null for a task of another benchmark. */
export function mustPassRuling({ outcomes, unscored }: Cells, id: string): Ruling | null {
  const task = outcomes.benchmark.tasks.findIndex((each) => each.id === id);
  if (task === -1) return null;
  const scores = rewardScores(outcomes, unscored)
    .subarray(outcomes.offsets[task], outcomes.offsets[task + 1])
    .filter((score) => !Number.isNaN(score));
  const passes = scores.filter((score) => score >= 1 - TOLERANCE).length;
  const found =
    scores.length === 0
      ? "has no scored episode"
      : `passed ${formatNumber(passes)} of ${counted(scores.length, "scored episode")}`;
  return {
    rule: "must-pass",
    status: passes > 0 && passes === scores.length ? "passed" : "failed",
    text: `The task ${quoted(id)} must pass, and ${found}.`,
  };
}
