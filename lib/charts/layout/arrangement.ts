// What can be known of a chart's shape without measuring text, so that a page can keep room for it. Lengths are in ems.
import type { Panel } from "../chart";

/** The most columns of at least `least` each, but no more than it takes to fill the same number of rows. */
export function balancedColumns(count: number, width: number, least: number): number {
  const most = Math.max(1, Math.floor(width / least));
  return Math.max(1, Math.ceil(count / Math.ceil(count / most)));
}

/** Panels in rows that each hold one benchmark where that is possible, since those share their y axis. */
export function panelColumns(panels: readonly Panel[], width: number, least: number): number {
  const perBenchmark = panels.length / new Set(panels.map((panel) => panel.factors.benchmark)).size;
  const columns = balancedColumns(panels.length, width, least);
  return perBenchmark > 1 && Number.isInteger(perBenchmark) && perBenchmark <= width / least ? perBenchmark : columns;
}

/** Panels of named rows go two abreast when there are many and all have the same shape, so that rows line up. */
export function abreast(shapes: readonly unknown[], width: number, least: number): number {
  return shapes.length > 3 && new Set(shapes).size === 1 && width >= 2 * least ? 2 : 1;
}

/** Of the charts of means and of tasks, which may stand beside each other. */
export const LEAST_HEIGHT = 16;

export function legendHeight(width: number): number {
  return width < 40 ? 7 : 3;
}

/** Of a plot with two number axes. */
export function plotHeight(width: number, columns: number): number {
  return Math.min(32, (0.45 * width) / columns + 7);
}

/** Of a plot with named rows, with its title. */
export function rowsHeight(rows: number): number {
  return 2.3 * rows + 2.5;
}
