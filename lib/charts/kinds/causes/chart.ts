import type { PageTarget } from "@/lib/study/links";
import type { ChartKind, Panel } from "../../chart";
import { balancedColumns, legendHeight, rowsHeight } from "../../layout/arrangement";

export interface CausesPlot {
  compared: string;
  /** The tasks that it hurt. */
  hurt: number;
  /** One for each of the chart's causes. */
  bars: { tasks: number; link?: PageTarget }[];
}

/** How many hurt tasks have each cause, with a panel for each block and a plot for each compared value. */
export interface CausesChart {
  kind: "causes";
  /** The name of the compared factor. */
  compare: string;
  /** Null stands for the tasks without a label. */
  causes: (string | null)[];
  /** Whose labels they are. Empty when there are none. */
  credit: string;
  panels: (Panel & { plots: CausesPlot[] })[];
}

export const causesKind: ChartKind<CausesChart> = {
  columns({ panels, causes }, width, least) {
    const names = Math.min(0.4 * width, 0.55 * Math.max(12, ...causes.map((cause) => cause?.length ?? 0)));
    const plots = Math.max(1, ...panels.map((panel) => panel.plots.length));
    return balancedColumns(plots, width - names, 0.1 * least + 4.2);
  },
  height({ panels, causes }, width, columns) {
    const lines = panels.reduce((total, { plots }) => total + Math.ceil(plots.length / columns), 0);
    return Math.min(legendHeight(width), 4) + 2 + lines * rowsHeight(causes.length);
  },
  layout: () => import("./layout"),
  figure: { options: ["interfaces", "labelled_by"], split: "always" },
};
