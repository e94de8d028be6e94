import type { ChartKind, Panel } from "@/lib/charts/chart";
import { balancedColumns, LEAST_HEIGHT } from "@/lib/charts/layout/arrangement";
import { sum } from "@/lib/stats/sample";
import type { PageTarget } from "@/lib/study/links";
import { blockRows, namesTasks } from "./arrangement";

/** A run of tasks that changed by the same amount, or one task where there are few enough to point at. */
export interface ChangeBar {
  change: number;
  count: number;
  task?: { id: string; before: number; after: number; link?: PageTarget };
}

/** One compared value against its baseline. */
export interface TasksPanel extends Panel {
  compared: string;
  /** From the largest rise to the largest fall. */
  bars: ChangeBar[];
  roseLink?: PageTarget;
  fellLink?: PageTarget;
}

/** Each paired task's change from the baseline, sorted. */
export interface TasksChart {
  kind: "tasks";
  /** The name of the compared factor. */
  compare: string;
  baseline: string;
  panels: TasksPanel[];
}

export const tasksKind: ChartKind<TasksChart> = {
  columns(chart, width, least) {
    const count = blockRows(chart)?.[0]!.length ?? chart.panels.length;
    return namesTasks(chart) ? 1 : balancedColumns(count, width - 4, 0.95 * least);
  },
  height: (chart, _width, columns) =>
    namesTasks(chart)
      ? Math.max(
          LEAST_HEIGHT,
          chart.panels.reduce((total, { bars }) => total + 2 * bars.length + 2, 3),
        )
      : 2 + 14 * sum((blockRows(chart) ?? [chart.panels]).map(({ length }) => Math.ceil(length / columns))),
  layout: () => import("./layout"),
  figure: { options: ["interfaces"], split: "always", onRequest: true },
};
