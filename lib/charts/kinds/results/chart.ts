import type { ChartKind, OutcomeMark, Panel } from "@/lib/charts/chart";
import { abreast, balancedColumns, LEAST_HEIGHT, legendHeight } from "@/lib/charts/layout/arrangement";
import { valueOf } from "@/lib/study/condition";
import { AXIS_WIDTH, MARK_WIDTH, sideBySide } from "./side-by-side";

export interface ResultsPanel extends Panel {
  marks: OutcomeMark[];
  /** The compared value whose mean is a dashed line. */
  reference: string | null;
}

/** Means with their intervals. */
export interface ResultsChart {
  kind: "results";
  /** The name of the compared factor. */
  compare: string;
  /** The name of the factor whose values stand side by side in one plot. Without one, each mean has a named row. */
  group: string | null;
  bars: boolean;
  /** One for each block. */
  panels: ResultsPanel[];
}

function groupedWidth({ panels }: ResultsChart, group: string): number {
  const values = [...new Set(panels.map(({ factors }) => valueOf(factors, group)))];
  const marks = Math.max(...panels.map((panel) => panel.marks.length));
  return (
    AXIS_WIDTH + values.length * Math.max((marks + 1) * MARK_WIDTH, ...values.map(({ length }) => 0.6 * length + 1))
  );
}

export const resultsKind: ChartKind<ResultsChart> = {
  columns(chart, width, least) {
    const { group, panels } = chart;
    if (group !== null) {
      return balancedColumns(sideBySide(panels, group).length, width, Math.max(least, groupedWidth(chart, group)));
    }
    const rows = panels.map(({ marks }) => marks.map(({ compared }) => compared).join("\n"));
    return abreast(rows, width, 1.7 * least);
  },
  height: ({ group, panels }, width, columns) =>
    group === null
      ? Math.max(LEAST_HEIGHT, 3 + panels.reduce((total, { marks }) => total + 2.7 * marks.length + 1.5, 0) / columns)
      : legendHeight(width) + 2 + 14 * Math.ceil(sideBySide(panels, group).length / columns),
  layout: () => import("./layout"),
  figure: {
    options: ["interfaces", "group", "bars", "intervals", "y_min", "y_max"],
    split: "numbers",
    onRequest: true,
  },
};
