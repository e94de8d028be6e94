import { scaleLinear } from "d3-scale";
import type { PlacedAxis } from "./axis";
import type { Canvas } from "./canvas";
import type { Cell, GridRow } from "./cell";
import { layOutColumns, ownsY, placeX, placeY, rowLines, TICK_GAP, yTitleOf, type GridColumn } from "./grid-columns";
import { planRow, shareHeight, type RowPlan } from "./grid-rows";
import { layOutLegend, type LegendItem } from "./legend";
import type { Box, Label, Range, Scene } from "./scene";
import { ASCENT, centredOn, LEADING } from "./text";

function yAxisOf(canvas: Canvas, { y }: Cell, box: Box): PlacedAxis {
  const range: Range = [box.y + box.height, box.y];
  if (!("rows" in y)) return placeY(canvas, y, range);
  const domain: Range = [y.rows.length - 0.5, -0.5];
  return { domain, scale: scaleLinear(domain, range), log: false, drawn: false, ticks: [], texts: [] };
}

function leftLabels(
  canvas: Canvas,
  cells: Cell[],
  at: number,
  axis: PlacedAxis,
  box: Box,
  column: GridColumn,
): Label[] {
  if (!ownsY(cells, at)) return [];
  const { font, palette } = canvas;
  const style = { x: box.x - TICK_GAP * font.label, size: font.label, color: palette.ink, anchor: "end" } as const;
  const { y } = cells[at]!;
  const placed = "rows" in y ? rowLines(canvas, y) : axis.texts.map((text) => [text]);
  const labels = placed.flatMap((lines, index) =>
    lines.map((text, line): Label => {
      const offset = (line - (lines.length - 1) / 2) * (LEADING - 0.15) * font.label;
      return { ...style, text, y: centredOn(axis.scale(axis.ticks[index] ?? index) + offset, font.label) };
    }),
  );
  const text = yTitleOf(cells, at);
  const place = { x: column.start + 0.8 * font.title, y: box.y + box.height / 2 };
  return text ? [...labels, { ...style, ...place, text, size: font.title, anchor: "middle", turned: true }] : labels;
}

function drawRow(
  canvas: Canvas,
  scene: Scene,
  cells: Cell[],
  plan: RowPlan,
  columns: GridColumn[],
  height: number,
): void {
  const em = canvas.font.label;
  const top = scene.height + plan.aboveHeight;
  const moved = (labels: Label[], by: number): Label[] => labels.map((label) => ({ ...label, y: label.y + by }));
  scene.labels.push(...moved(plan.above, scene.height), ...moved(plan.below, top + height));
  cells.forEach((cell, at) => {
    const column = columns[at]!;
    const share = "rows" in cell.y ? cell.y.rows.length / plan.slots : 1;
    const box = { x: column.x, y: top, width: column.width, height: share * height };
    const { turned, ...x } = placeX(canvas, cell.x, [box.x, box.x + box.width]);
    const y = yAxisOf(canvas, cell, box);
    const { labels = [], shapes = [], targets = [], ...marks } = cell.draw({ box, x: x.scale, y: y.scale });
    const foot = box.y + box.height + TICK_GAP * em;
    const ticks = x.texts.map((text, tick): Label => {
      const [style, place] = [{ text, size: em, color: canvas.palette.ink }, x.scale(x.ticks[tick]!)];
      return turned
        ? { ...style, x: centredOn(place, em), y: foot, anchor: "end", turned }
        : { ...style, x: place, y: foot + (ASCENT - 0.2) * em, anchor: "middle" };
    });
    scene.plots.push({ ...marks, box, x, y: cell.afterBreak ? { ...y, drawn: false } : y });
    scene.labels.push(...(plan.ticked[at] ? ticks : []), ...leftLabels(canvas, cells, at, y, box, column), ...labels);
    scene.shapes.push(...shapes);
    scene.targets.push(...targets);
  });
  scene.height = top + height + plan.belowHeight;
}

/** The y ticks depend on a plot's height, which depends on the width that their labels leave. Gutters only ever grow. */
function settle(
  canvas: Canvas,
  rows: readonly GridRow[],
  top: number,
  guesses: number[][],
): { columns: GridColumn[]; plans: RowPlan[]; heights: number[] } {
  const columns = layOutColumns(canvas, rows, guesses);
  const plans = rows.map((_, at) => planRow(canvas, rows, at, columns));
  const fixed = plans.reduce((sum, plan) => sum + plan.aboveHeight + plan.belowHeight, top);
  const natural = plans.reduce((sum, plan) => sum + plan.natural, fixed);
  const heights = shareHeight(plans, (canvas.height ?? Math.min(natural, canvas.maxHeight ?? Infinity)) - fixed);
  const settled = layOutColumns(canvas, rows, [...guesses, heights]).every(({ x }, at) => x === columns[at]!.x);
  return settled ? { columns, plans, heights } : settle(canvas, rows, top, [...guesses, heights]);
}

/** Plots in rows and columns under one legend, each label in room that was measured for it. */
export function layOutGrid(canvas: Canvas, rows: readonly GridRow[], groups: readonly LegendItem[][]): Scene {
  const legend = layOutLegend(canvas, groups);
  const guess = rows.map(() => 8 * canvas.font.label);
  const { columns, plans, heights } = settle(canvas, rows, legend.height, [guess]);
  const scene: Scene = { ...legend, width: canvas.width, plots: [], targets: [] };
  rows.forEach(({ cells }, at) => drawRow(canvas, scene, cells, plans[at]!, columns, heights[at]!));
  return scene;
}
