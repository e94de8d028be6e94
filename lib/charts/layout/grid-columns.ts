import { wrap } from "@/lib/text/wrap";
import { placeAxis, type NumberAxis, type PlacedAxis } from "./axis";
import type { Canvas } from "./canvas";
import type { Cell, GridRow, RowAxis } from "./cell";
import type { Range } from "./scene";
import { LEADING, widest } from "./text";

export interface GridColumn {
  /** Where the column's y title begins. */
  start: number;
  /** The left edge of its plots. */
  x: number;
  width: number;
}

/** The room at the right of the last column, and half of that between two, in ems. Tick labels may reach into it. */
export const OVERHANG = 0.5;
/** From a plot's edge to its labels, in ems. */
export const TICK_GAP = 0.55;

export function ownsY(cells: readonly Cell[], at: number): boolean {
  const [left, own] = [cells[at - 1]?.y, cells[at]!.y];
  return left && "rows" in left && "rows" in own ? left.rows.join("\n") !== own.rows.join("\n") : left !== own;
}

/** A cell's y title, unless its left neighbour has said the same. */
export function yTitleOf(cells: readonly Cell[], at: number): string {
  const titleOf = (cell: Cell | undefined): string => (cell && "title" in cell.y ? cell.y.title : "");
  return titleOf(cells[at]) === titleOf(cells[at - 1]) ? "" : titleOf(cells[at]);
}

export function placeY(canvas: Canvas, axis: NumberAxis, range: Range): PlacedAxis {
  const em = canvas.font.label;
  return placeAxis(axis, range, { lengthOf: () => em, spacing: 1.3 * em, overhang: em / 2 });
}

/** Names that have no room side by side read upwards, since one that is left out cannot be inferred as a number can. */
export function placeX(canvas: Canvas, axis: NumberAxis, range: Range): PlacedAxis & { turned: boolean } {
  const em = canvas.font.label;
  const room = { spacing: (axis.names ? 1 : 1.8) * em, overhang: OVERHANG * em };
  const level = placeAxis(axis, range, { ...room, lengthOf: (text) => canvas.measure(text, em) });
  if (level.ticks.length >= (axis.names?.length ?? 0)) return { ...level, turned: false };
  const padding = axis.padding.map((end) => Math.min(end, em)) as Range;
  return { ...placeAxis({ ...axis, padding }, range, { ...room, lengthOf: () => 0.7 * em }), turned: true };
}

export function rowLines(canvas: Canvas, { rows }: RowAxis): string[][] {
  const size = canvas.font.label;
  const width = Math.min(0.4 * canvas.width, 24 * size);
  return rows.map((name) => wrap(name, { width, size, maxLines: 2 }, canvas.measure));
}

/**
 * Places the columns around what each must have at its left.
 * There is room for the y ticks at each of the `guesses` at every row's height.
 */
export function layOutColumns(canvas: Canvas, rows: readonly GridRow[], guesses: readonly number[][]): GridColumn[] {
  const em = canvas.font.label;
  const gutterOf = (cells: readonly Cell[], at: number, height: number): number => {
    const axis = cells[at]?.y;
    if (!axis || !ownsY(cells, at)) return 0;
    const texts = "rows" in axis ? rowLines(canvas, axis).flat() : placeY(canvas, axis, [height, 0]).texts;
    const title = yTitleOf(cells, at) ? (LEADING + 0.25) * canvas.font.title : 0;
    return title + widest(texts, em, canvas.measure) + TICK_GAP * em;
  };
  const longest = rows.reduce((most, { cells }) => (cells.length > most.length ? cells : most), [] as Cell[]);
  const gutters = longest.map((_, at) =>
    Math.max(...guesses.flatMap((heights) => rows.map(({ cells }, row) => gutterOf(cells, at, heights[row]!)))),
  );
  const gap = (2 * OVERHANG + 0.2) * em;
  // Panels stand further apart than the plots within one, and a y title keeps clear of the plot at its left.
  const gaps = longest.map((_, at) => gap + (longest[at + 1]?.heading || yTitleOf(longest, at + 1) ? em : 0));
  const taken = gutters.reduce((sum, gutter, at) => sum + gutter + gaps[at]!, 1 - gap + OVERHANG * em);
  const weights = longest.reduce((sum, cell) => sum + (cell.weight ?? 1), 0);
  let start = 0.5;
  return longest.map((cell, at) => {
    const width = Math.max(1, ((canvas.width - taken) * (cell.weight ?? 1)) / weights);
    const column = { start, x: start + gutters[at]!, width };
    start = column.x + width + gaps[at]!;
    return column;
  });
}
