import type { ChartKind, Level, OutcomeMark, Panel } from "@/lib/charts/chart";
import { balancedColumns, legendHeight, panelColumns, plotHeight } from "@/lib/charts/layout/arrangement";
import type { Factors } from "@/lib/study/condition";
import type { PageTarget } from "@/lib/study/links";
import type { Metric } from "@/lib/study/metric";
import { encodeFactors } from "./panels";

export interface CostPoint extends OutcomeMark {
  /** What sets its block apart from the others of its panel. */
  factors: Factors;
  /** A cost of zero or null has no place on the axis, so the condition is drawn as a horizontal reference line. */
  cost: Level | null;
  /** Whether it is on the Pareto frontier of its panel. */
  frontier: boolean;
  /** The share of bootstrap draws in which it is. */
  frontierShare?: number | null;
}

/** The outcome against cost, with a panel for each benchmark and backend. */
export interface CostChart {
  kind: "cost";
  /** The name of the compared factor. */
  compare: string;
  cost: Metric;
  panels: (Panel & { points: CostPoint[]; link?: PageTarget })[];
  /** Beside a large chart. Its panels answer the pointer, and its points do not. */
  small?: true;
}

export const costKind: ChartKind<CostChart> = {
  columns: (chart, width, least) =>
    chart.small
      ? balancedColumns(chart.panels.length, width - 3, 0.6 * least)
      : panelColumns(encodeFactors(chart).panels, width - 3, least),
  height: (chart, width, columns) =>
    chart.small
      ? 2 + 13 * Math.ceil(chart.panels.length / columns)
      : legendHeight(width) +
        2 +
        Math.ceil(encodeFactors(chart).panels.length / columns) * (plotHeight(width, columns) + 4),
  layout: () => import("./layout"),
  figure: { options: ["interfaces", "cost", "intervals", "x_min", "x_max", "y_min", "y_max"], split: "numbers" },
};
