import type { ChartKind, Level, Panel } from "@/lib/charts/chart";
import { abreast, legendHeight, rowsHeight } from "@/lib/charts/layout/arrangement";
import type { PageTarget } from "@/lib/study/links";

export interface ForestRow {
  compared: string;
  /** For a block's own difference under an overall one: its value of the factor that the overall one runs across. */
  part: string | null;
  /** Names it in a tooltip. */
  title: string;
  /** Paired tasks. */
  tasks: number;
  /** The paired difference from the baseline. Null when no task is paired, or the scales differ. */
  delta: Level | null;
  /** Whether the Holm-adjusted test finds a difference. */
  significant: boolean;
  /** What the test found, or why there is none. */
  finding: string;
  helped: number;
  hurt: number;
  hurtByChance: number | null;
  link?: PageTarget;
  helpedLink?: PageTarget;
  hurtLink?: PageTarget;
}

export type TransferPanel = Panel & { rows: ForestRow[] };

/** A forest plot of paired differences beside the tasks helped and hurt, with a panel for each block. */
export interface TransferChart {
  kind: "transfer";
  /** The name of the compared factor. */
  compare: string;
  baseline: string;
  /** The name of the factor that the differences run across, if they are overall ones. */
  across: string | null;
  /** Whether `helped` and `hurt` count whole tasks by their mean, where shares of episode pairs would differ. */
  whole?: boolean;
  panels: TransferPanel[];
}

export const transferKind: ChartKind<TransferChart> = {
  columns: ({ panels }, width, least) =>
    abreast(
      panels.map(({ rows }) => rows.length),
      width - 6,
      2.1 * least,
    ),
  height: ({ panels }, width, columns) =>
    legendHeight(width) + 3 + panels.reduce((total, { rows }) => total + rowsHeight(rows.length), 0) / columns,
  layout: () => import("./layout"),
  figure: { options: ["interfaces", "across", "whole_tasks", "intervals", "x_min", "x_max"], split: "always" },
};
