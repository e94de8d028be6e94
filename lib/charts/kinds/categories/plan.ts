// How the heatmap's width is shared out.
import { valueOn, type Canvas } from "@/lib/charts/layout/canvas";
import { chunks } from "@/lib/charts/layout/cell";
import { LEADING, widest } from "@/lib/charts/layout/text";
import { formatNumber } from "@/lib/text/format";
import { formatDelta, formatValue } from "@/lib/text/metric";
import { wrap } from "@/lib/text/wrap";
import type { CategoriesChart, HeatCell, HeatRow } from "./chart";

/** In ems. */
export const [PANEL_GAP, NAME_GAP] = [2, 0.6];
const [WIDEST_CELL, WIDEST_NAME, LONGEST_TURNED] = [13, 26, 8];

export const TASKS = "n";

export interface Plan {
  nameWidth: number;
  /** Of the column that counts each row's tasks. */
  tasksWidth: number;
  cellWidth: number;
  /** The font size of a cell's number. */
  cellSize: number;
  /** Of a whole panel. */
  width: number;
  /** Columns that do not fit side by side go on in a further band, under the first. */
  bands: string[][];
  /** The lines of each column's name, and whether they read upwards. */
  headings: Map<string, string[]>;
  turned: boolean;
  headingHeight: number;
}

export function numberText({ values }: CategoriesChart, { metric }: HeatRow, value: number): string {
  return (values === "means" ? formatValue : formatDelta)(value, metric);
}

export function cellText(chart: CategoriesChart, row: HeatRow, { value, significant }: HeatCell): string {
  return numberText(chart, row, value.mean) + (significant ? "*" : "");
}

/** `24`, or `22–24` where the row's cells differ. */
export function tasksText({ cells }: HeatRow): string {
  const counts = cells.map(({ tasks }) => tasks);
  return [...new Set([Math.min(...counts), Math.max(...counts)])].map((count) => formatNumber(count)).join("–");
}

export function planOf(canvas: Canvas, chart: CategoriesChart): Plan {
  const { measure, font } = canvas;
  const em = font.label;
  const rows = chart.panels.flatMap((panel) => panel.rows);
  const bold: Canvas["measure"] = (text, size) => measure(text, size, true);
  const whole = (canvas.width - 2 - (canvas.columns - 1) * PANEL_GAP * em) / canvas.columns;
  const longest = Math.max(
    measure(chart.heading, em),
    rows.reduce((most, { name, overall }) => Math.max(most, measure(name, em, overall)), 0),
  );
  const nameWidth = Math.min(longest + 0.1 * em, 0.36 * whole, WIDEST_NAME * em) + NAME_GAP * em;
  const tasksWidth = widest([TASKS, ...rows.map(tasksText)], font.note, measure) + NAME_GAP * em;
  const room = whole - nameWidth - tasksWidth;
  const texts = rows.flatMap((row) => row.cells.map((cell) => cellText(chart, row, cell)));
  const least = Math.max(widest(texts, font.note, bold) + 0.4 * em, (2 * LEADING + 0.2) * em);
  const count = chart.columns.length;
  const perBand = Math.ceil(count / Math.ceil(count / Math.max(1, Math.floor(room / least))));
  const cellWidth = Math.min(room / perBand, WIDEST_CELL * em);

  const names = chart.columns.map((name) => valueOn(canvas, chart.compare, name));
  const level = { width: cellWidth - 0.3 * em, size: em, maxLines: 2 };
  const turned =
    level.width < LONGEST_TURNED * em &&
    names.some(
      (name) =>
        widest(name.split(/(?<=[ _/-])/), em, measure) > level.width ||
        wrap(name, level, measure).at(-1)?.includes("…"),
    );
  const lines = names.map((name) => wrap(name, turned ? { ...level, width: LONGEST_TURNED * em } : level, measure));
  return {
    ...{ nameWidth, tasksWidth, cellWidth, turned },
    cellSize: cellWidth >= 1.5 * least ? em : font.note,
    width: nameWidth + tasksWidth + perBand * cellWidth,
    bands: chunks(chart.columns, perBand),
    headings: new Map(chart.columns.map((name, at) => [name, lines[at]!])),
    headingHeight: turned
      ? Math.max(widest(lines.flat(), em, measure), em) + 0.3 * em
      : Math.max(1, ...lines.map(({ length }) => length)) * LEADING * em,
  };
}
