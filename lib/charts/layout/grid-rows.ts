import { wrap } from "@/lib/text/wrap";
import type { Canvas } from "./canvas";
import type { Cell, GridRow } from "./cell";
import { OVERHANG, placeX, rowLines, TICK_GAP, yTitleOf, type GridColumn } from "./grid-columns";
import type { Label } from "./scene";
import { bottomOf, LEADING, stack, widest } from "./text";

/** What surrounds a row's plots. The labels above start at 0, and those below at the plots' bottom edge. */
export interface RowPlan {
  above: Label[];
  aboveHeight: number;
  below: Label[];
  belowHeight: number;
  /** For each cell, whether its x ticks have labels. */
  ticked: boolean[];
  /** The most named rows in any of its cells; 0 for plots with two number axes. */
  slots: number;
  /** The plots' height: what looks best, and the least that keeps their text clear. */
  natural: number;
  least: number;
}

/** In ems. A lone plot of one or two rows would be a sliver. */
const LOWEST_ALONE = 4.5;

type Span = [first: number, last: number];

function roomOver(canvas: Canvas, columns: readonly GridColumn[], [first, last]: Span): [from: number, to: number] {
  const reach = (OVERHANG - 0.15) * canvas.font.label;
  return [first === 0 ? 1 : columns[first]!.x - reach, columns[last]!.x + columns[last]!.width + reach];
}

/** Text centred on a run of columns, and moved inwards only as far as its room requires. */
function centred(
  canvas: Canvas,
  columns: readonly GridColumn[],
  [first, last]: Span,
  text: string,
  { top, size, bold }: { top: number; size: number; bold?: boolean },
): Label[] {
  const right = columns[last]!.x + columns[last]!.width;
  const [from, to] = roomOver(canvas, columns, [first, last]);
  const lines = wrap(text, { width: to - from, size, bold, maxLines: 2 }, canvas.measure);
  const half = Math.max(0, ...lines.map((line) => canvas.measure(line, size, bold))) / 2;
  const x = Math.max(from + half, Math.min(to - half, (columns[first]!.x + right) / 2));
  return stack(lines, top, { x, size, bold, color: canvas.palette.ink, anchor: "middle" });
}

/** Titles are bold unless they stand under headings, which may be in an earlier row. */
function labelsAbove(
  canvas: Canvas,
  cells: readonly Cell[],
  columns: readonly GridColumn[],
  hasHeading: boolean,
): Label[] {
  const size = canvas.font.label;
  const headings = cells.flatMap(({ heading }, at) => {
    if (!heading) return [];
    const [x, last] = [columns[at]!.start, columns[at + heading.span - 1]!];
    const lines = wrap(heading.text, { width: last.x + last.width - x, size, bold: true, maxLines: 2 }, canvas.measure);
    return stack(lines, 0, { x, size, bold: true, color: canvas.palette.ink, anchor: "start" });
  });
  const top = bottomOf(headings, 0);
  // Smaller type reads better than a word broken in two.
  const isTight = cells.some(({ title = "" }, at) => {
    const [from, to] = roomOver(canvas, columns, [at, at]);
    return title.split(/(?<=[ _/-])/).some((word) => canvas.measure(word.trim(), size, !hasHeading) > to - from);
  });
  const titles = cells.map(({ title = "" }, at) =>
    centred(canvas, columns, [at, at], title, { top, size: isTight ? canvas.font.note : size, bold: !hasHeading }),
  );
  // Titles of unequal length end level with each other, next to their plots.
  const bottom = bottomOf(titles.flat(), top);
  const lowered = titles.flatMap((own) => own.map((label) => ({ ...label, y: label.y + bottom - bottomOf(own, top) })));
  const below = { top: bottom, size: canvas.font.note };
  const notes = cells.flatMap(({ note = "" }, at) => centred(canvas, columns, [at, at], note, below));
  return [...headings, ...lowered, ...notes.map((label) => ({ ...label, color: canvas.palette.muted }))];
}

/** One title under each run of cells that have the same, unless the next row goes on to say it. */
function labelsBelow(
  canvas: Canvas,
  cells: readonly Cell[],
  next: readonly Cell[],
  columns: readonly GridColumn[],
  top: number,
): Label[] {
  const titles = cells.map(({ x }) => x.title);
  if (next.length > 0 && next.every(({ x }, at) => x.title === (titles[at] ?? x.title))) return [];
  // Plots of different quantities are read apart, so each says what its x axis is.
  const starts = (at: number): boolean => titles[at] !== titles[at - 1] || yTitleOf(cells, at) !== "";
  return titles.flatMap((title, first) => {
    if (!starts(first)) return [];
    const end = titles.findIndex((_, at) => at > first && starts(at));
    const last = (end === -1 ? columns.length : end) - 1;
    return centred(canvas, columns, [first, last], title, { top, size: canvas.font.title });
  });
}

export function planRow(canvas: Canvas, rows: readonly GridRow[], at: number, columns: readonly GridColumn[]): RowPlan {
  const em = canvas.font.label;
  const { cells, weight = 1, stacked } = rows[at]!;
  const next = rows[at + 1]?.cells ?? [];
  const names = cells.map(({ y }) => ("rows" in y ? rowLines(canvas, y) : []));
  const slots = Math.max(...names.map((each) => each.length));
  // Stacked forest plots read as one, so they share the ticks at their foot.
  const goesOn = (column: number): boolean => next[column]?.x === cells[column]!.x;
  const isStacked = stacked === true && [...cells.keys()].every(goesOn);
  const ticked = cells.map(({ x }, column) => x.ticks?.length !== 0 && !(slots > 0 ? goesOn(column) : isStacked));
  const gap = (slots === 0 && next[0]?.heading ? 1.1 : 0.55) * em;
  const depths = cells.map(({ x }, column) => {
    const placed = x.names && placeX(canvas, x, [columns[column]!.x, columns[column]!.x + columns[column]!.width]);
    return placed?.turned ? widest(placed.texts, em, canvas.measure) + 0.2 * em : em;
  });
  const ticksHeight = ticked.includes(true) ? TICK_GAP * em + Math.max(...depths) : 0.15 * em;
  const hasHeading = rows.some((row) => row.cells.some(({ heading }) => heading && (slots > 0 || heading.text)));
  const above = labelsAbove(canvas, cells, columns, hasHeading);
  const below = labelsBelow(canvas, cells, next, columns, ticksHeight);
  const lineCount = Math.max(1, ...names.flat().map((lines) => lines.length));
  const longestTitle = Math.max(
    ...cells.map((_, column) => canvas.measure(yTitleOf(cells, column), canvas.font.title)),
  );
  const plotWidth = columns[0]!.width + (cells[1]?.afterBreak ? columns[1]!.width : 0);
  const least = slots ? slots * lineCount * LEADING * em : Math.max(5 * em, longestTitle - em);
  const natural = slots
    ? Math.max(least + slots * 0.35 * em, rows.length === 1 ? LOWEST_ALONE * em : 0)
    : weight * Math.min(0.45 * plotWidth + 6.5 * em, 21 * em);
  return {
    above,
    aboveHeight: above.length ? bottomOf(above, 0) + (slots ? 0.1 : 0.35) * em : 0.5 * em,
    below,
    belowHeight: bottomOf(below, ticksHeight) + (next.length ? gap : 1),
    ticked,
    slots,
    natural: Math.max(natural, least),
    least,
  };
}

/** The height of each row's plots, so that together they take `room` or as little more as they can. */
export function shareHeight(plans: readonly RowPlan[], room: number): number[] {
  const natural = plans.reduce((sum, plan) => sum + plan.natural, 0);
  const least = plans.reduce((sum, plan) => sum + plan.least, 0);
  if (room >= natural) return plans.map((plan) => (plan.natural * room) / natural);
  const share = room > least ? (room - least) / (natural - least) : 0;
  return plans.map((plan) => plan.least + share * (plan.natural - plan.least));
}
