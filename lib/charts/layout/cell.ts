import { groupBy } from "@/lib/system/collections";
import type { Panel } from "../chart";
import type { NumberAxis, Scale } from "./axis";
import type { Box, Label, Marks, Shape, Target } from "./scene";

/** A named row for each item. Row `n` is at `n` on the axis, and the first is at the top. */
export interface RowAxis {
  rows: string[];
}

export interface Frame {
  box: Box;
  x: Scale;
  y: Scale;
}

export interface Drawing extends Marks {
  labels?: Label[];
  shapes?: Shape[];
  targets?: Target[];
}

/** One plot of a chart. Neighbours share an axis by holding the same object. */
export interface Cell {
  /** Names a panel that is this cell and the next ones, `span` in all. */
  heading?: { text: string; span: number };
  title?: string;
  /** A quieter line under the title. */
  note?: string;
  x: NumberAxis;
  y: NumberAxis | RowAxis;
  /** Its share of the width, 1 by default. */
  weight?: number;
  /** It is the plot at its left, going on after a break in the x axis. */
  afterBreak?: boolean;
  draw(frame: Frame): Drawing;
}

export interface GridRow {
  cells: Cell[];
  /** Its share of the height, 1 by default. Only for plots with two number axes. */
  weight?: number;
  /** Whether it leaves its x ticks to the next row, where that has the same axis. Named rows always do. */
  stacked?: boolean;
}

export function chunks<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** Rows of items that read down each column in turn, which keeps a benchmark's panels together. */
export function downColumns<Item>(items: readonly Item[], columns: number): Item[][] {
  const height = Math.ceil(items.length / columns);
  return Array.from({ length: height }, (_, row) => items.filter((_item, at) => at % height === row));
}

/** A benchmark's panels share their y axis: they get a row of the grid, or failing that a column. */
export function panelGrid<Item>(
  items: readonly Item[],
  panels: readonly Pick<Panel, "factors">[],
  columns: number,
): Item[][] {
  const benchmarks = new Set(panels.map(({ factors }) => factors.benchmark)).size;
  return (benchmarks === columns && items.length > benchmarks * columns ? downColumns : chunks)(items, columns);
}

/** One value, such as an axis, for all the items with the same key. */
export function sharedBy<Item, Value>(
  items: readonly Item[],
  keyOf: (item: Item) => unknown,
  make: (group: Item[]) => Value,
): (item: Item) => Value {
  const made = new Map(Array.from(groupBy(items, keyOf), ([key, group]) => [key, make(group)]));
  return (item) => made.get(keyOf(item))!;
}
