// What the rows and the groups have in common.
import { exactly, type OutcomeMark } from "@/lib/charts/chart";
import { outcomeAxis, type NumberAxis } from "@/lib/charts/layout/axis";
import type { Canvas } from "@/lib/charts/layout/canvas";
import { sharedBy } from "@/lib/charts/layout/cell";
import { metricFact } from "@/lib/charts/layout/facts";
import type { Box, Target } from "@/lib/charts/layout/scene";
import type { Metric } from "@/lib/study/metric";
import { counted } from "@/lib/text/format";
import type { ResultsChart, ResultsPanel } from "./chart";

/** One axis for the panels of a benchmark, or for all where benchmarks stand side by side. Bars start at zero. */
export function meanAxes(
  canvas: Canvas,
  { panels, bars, group }: ResultsChart,
  adjust: (axis: NumberAxis) => NumberAxis = (axis) => axis,
): (panel: ResultsPanel) => NumberAxis {
  return sharedBy(
    panels,
    ({ factors }) => group === "benchmark" || factors.benchmark,
    (own) => {
      const levels = own.flatMap(({ marks }) => marks.map(({ outcome }) => outcome));
      const axis = outcomeAxis(canvas, bars ? [...levels, exactly(0)] : levels, own[0]!.metric);
      return adjust(bars && axis.extent[0] === 0 ? { ...axis, padding: [0, axis.padding[1]] } : axis);
    },
  );
}

export function meanTarget(box: Box, title: string, { outcome, tasks, link }: OutcomeMark, metric: Metric): Target {
  return { box, title, facts: [metricFact(outcome, metric), counted(tasks, "task")], link };
}
