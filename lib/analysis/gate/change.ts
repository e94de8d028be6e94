// What the paired difference says of a candidate.
import { tangoInterval } from "@/lib/stats/intervals";
import { tasksNeeded } from "@/lib/stats/power";
import { mcnemarP } from "@/lib/stats/significance";
import { SIGNIFICANCE, type Difference, type TestedDifference } from "@/lib/study/estimate";
import { signOf, spanOf, type Metric } from "@/lib/study/metric";
import { counted } from "@/lib/text/format";
import { describeEffect } from "@/lib/text/metric";
import type { Cells } from "../cells";
import { TOLERANCE } from "../cells";
import { meanOf } from "../means";
import { detectableBy, usualMargin } from "../power";
import type { Ruling } from "./rules";

/** The largest loss inside the 95% interval, negative if it holds only gains. Null when nothing bounds it. */
function possibleLoss({ mean, low, high, n, method }: Difference, metric: Metric): number | null {
  if (low !== null && high !== null) return signOf(metric) > 0 ? -low : high;
  const span = spanOf(metric);
  if (method !== "sign" || !span || mean! * signOf(metric) < 0) return null;
  // Equal differences have no t interval. But no task fell, which bounds the share of tasks that would.
  return span * tangoInterval(0, 0, n).high;
}

function describeLoss(loss: number | null, metric: Metric): string {
  if (loss === null) return "These tasks put no bound on the loss.";
  return loss > 0 ? `A loss of up to ${describeEffect(loss, metric)} is possible.` : "The interval holds no loss.";
}

/** Whether even a loss of everything would probably go unnoticed, among `family` comparisons. */
function isTooSmall(delta: Difference, baseline: Cells, family: number): boolean {
  if (delta.p === null) return true;
  if (delta.method !== "paired-t") return mcnemarP(0, delta.n) * family >= SIGNIFICANCE;
  return detectableBy(delta)! > (spanOf(baseline.metric) ?? Math.abs(meanOf(baseline).mean!));
}

/**
 * Whether every task lost the same amount, which the t test cannot weigh though it would fail anything close to it.
 * With no real change, a task loses one given amount at most a quarter of the time, and any amount at most half of it.
 */
function isUniformLoss({ mean, sd, n }: Difference, metric: Metric, family: number): boolean {
  return sd !== null && sd < TOLERANCE && mean! * signOf(metric) < 0 && 0.5 * 0.25 ** (n - 1) * family < SIGNIFICANCE;
}

export function regressionRuling(delta: TestedDifference, baseline: Cells, family: number): Ruling {
  const [rule, { metric }] = ["regression" as const, baseline];
  if (delta.verdict === "worse") return { rule, status: "failed", text: "It is worse than the baseline." };
  if (delta.verdict === "better") return { rule, status: "passed", text: "It is better than the baseline." };
  if (isUniformLoss(delta, metric, family)) {
    const text = `Every one of its ${counted(delta.n, "paired task")} is worse, by ${describeEffect(Math.abs(delta.mean!), metric)}.`;
    return { rule, status: "failed", text };
  }
  const possible = possibleLoss(delta, metric);
  const loss = describeLoss(possible, metric);
  if (isTooSmall(delta, baseline, family)) {
    const text = `With ${counted(delta.n, "paired task")}, the study is too small to show a regression. ${loss}`;
    return { rule, status: "too-small", text };
  }
  const [detectable, usual] = [detectableBy(delta), usualMargin(baseline)];
  const power =
    detectable !== null && detectable > usual && possible! >= usual
      ? ` The study is too small to detect a loss below about ${describeEffect(detectable, metric)};` +
        ` ${describeEffect(usual, metric)} would take about ${counted(tasksNeeded(delta.sd!, usual), "task")}.`
      : "";
  return { rule, status: "passed", text: `No regression is shown. ${loss}${power}` };
}

/** Every candidate has to pass, so several give no extra chance of a false pass, and the interval is not adjusted. */
export function marginRuling(delta: TestedDifference, metric: Metric, margin: number): Ruling {
  const loss = possibleLoss(delta, metric);
  const beyond = `A loss beyond ${describeEffect(margin, metric)}`;
  const found = `${delta.verdict === "worse" ? "It is worse than the baseline. " : ""}${describeLoss(loss, metric)}`;
  if (loss !== null && loss < margin) {
    return { rule: "margin", status: "passed", text: `${beyond} is ruled out. ${found}` };
  }
  const room = margin + delta.mean! * signOf(metric);
  const needed = delta.sd && room > 0 ? tasksNeeded(delta.sd, room) : 0;
  const size = needed > delta.n ? `: at this difference, it would take about ${counted(needed, "task")}` : "";
  const advice = room > 0 ? ` The study is too small to tell${size}.` : "";
  return { rule: "margin", status: "failed", text: `${beyond} is not ruled out. ${found}${advice}` };
}
