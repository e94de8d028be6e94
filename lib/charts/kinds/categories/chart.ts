import type { ChartKind, Level, Panel } from "@/lib/charts/chart";
import { balancedColumns } from "@/lib/charts/layout/arrangement";
import { chunks } from "@/lib/charts/layout/cell";
import type { PageTarget } from "@/lib/study/links";
import type { Metric } from "@/lib/study/metric";

export interface HeatCell {
  /** Its column. */
  compared: string;
  value: Level;
  tasks: number;
  /** Whether the Holm-adjusted test finds a difference. */
  significant: boolean;
  /** Further lines of its tooltip. */
  facts: string[];
  link?: PageTarget;
}

export interface HeatRow {
  name: string;
  metric: Metric;
  cells: HeatCell[];
  /** It sums up the rows above it. */
  overall?: boolean;
}

export type HeatPanel = Pick<Panel, "factors"> & { rows: HeatRow[] };

/** A heatmap with a column for each compared value. Its rows are categories of tasks, or whatever else a page needs. */
export interface CategoriesChart {
  kind: "categories";
  /** The name of the compared factor. */
  compare: string;
  baseline: string;
  /** What a cell holds: a mean, its change from the baseline, or the row's difference from the column. */
  values: "means" | "changes" | "pairs";
  /** Over the rows' names. */
  heading: string;
  columns: string[];
  panels: HeatPanel[];
}

export const categoriesKind: ChartKind<CategoriesChart> = {
  columns({ panels, columns }, width, least) {
    const longest = panels.flatMap(({ rows }) => rows).reduce((most, { name }) => Math.max(most, name.length), 0);
    const needed = Math.min(0.55 * longest, 14) + 5 + columns.length * (least / 3.2);
    const abreast = balancedColumns(panels.length, width, needed);
    // Three in two columns would leave a quarter of the chart blank.
    return panels.length === 3 && abreast === 2 ? 1 : abreast;
  },
  height: ({ panels }, _width, columns) =>
    chunks(panels, columns).reduce(
      (total, row) => total + (panels.length > 1 ? 4.5 : 2.5) + 2.2 * Math.max(...row.map(({ rows }) => rows.length)),
      2.5,
    ),
  layout: () => import("./layout"),
  figure: { options: ["interfaces", "by", "changes"], split: "always", onRequest: true },
};
