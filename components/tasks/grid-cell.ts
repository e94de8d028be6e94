// How one cell of the grid reads.
import { signOf, type Metric } from "@/lib/study/metric";
import type { Move } from "@/lib/study/task-list";
import { describeFactor, type DisplayNames } from "@/lib/text/condition";
import { counted, formatShare } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { formatCell } from "@/lib/text/score";
import { movementWords } from "@/lib/text/verdict";
import type { GridCell } from "@/lib/views/tasks/grid";
import type { TasksView } from "@/lib/views/tasks/page";

export function cellText({ reward, scored, passed }: GridCell, metric: Metric): string {
  if (reward === null) return "?";
  if (passed === null) return formatCell(reward, scored, metric);
  return scored > 1 ? `${passed}/${scored}` : passed ? "✓" : "×";
}

export function describeCell(cell: GridCell, metric: Metric): string {
  const { reward, episodes, scored, passed, errors, moved, unscored } = cell;
  const score =
    passed === null
      ? `${metricPhrase(metric)} ${formatCell(reward, scored, metric)} over ${counted(scored, "episode")}`
      : `${passed}/${scored} passed`;
  return [
    scored > 0 && score,
    scored < episodes && `${episodes - scored} unscored (${unscored.join("; ")})`,
    errors > 0 && counted(errors, "error"),
    moved &&
      movementWords(metric)[moved.way] + (moved.share < 1 ? `, as in ${formatShare(moved.share)} of repeat pairs` : ""),
  ]
    .filter(Boolean)
    .join(", ");
}

/** A reward from 0 to 1 is good or bad by itself. Any other outcome is so only beside the baseline's. */
export function lookOf({ reward, moved }: GridCell, metric: Metric): string {
  const [good, bad] = ["bg-good-soft text-good", "bg-bad-soft text-bad"];
  if (reward !== null && metric.kind === "reward" && metric.percent) {
    if (reward >= 1 || reward <= 0) return reward > 0 ? good : bad;
    return reward > 0.75
      ? "bg-good-soft/60 text-ink"
      : reward < 0.25
        ? "bg-bad-soft/60 text-ink"
        : "bg-warn-soft text-warn";
  }
  return moved && metric.direction ? (moved.way === "hurt" ? bad : good) : "bg-sunken text-ink";
}

/** Which way the number went. */
export function moveArrow(way: Move, metric: Metric): string {
  return (way === "hurt") === signOf(metric) > 0 ? "↓" : "↑";
}

export function gridKey({ metric, baseline, compare }: TasksView, names: DisplayNames): string {
  const mean = `mean ${metricPhrase(metric)}`;
  const cells =
    metric.kind === "reward" ? `✓ passed, × failed, 3/5 repeats passed, or the ${mean}` : `Each cell's ${mean}`;
  const moves = (["hurt", "helped"] as const).map((way) => `${moveArrow(way, metric)} ${movementWords(metric)[way]}`);
  const against =
    baseline === null ? "" : `; ${moves.join(" and ")}, against ${describeFactor(compare, baseline, names)}`;
  return `${cells}; ? unscored; ! error${against}.`;
}
