// A cell is one task under one condition. Several records in it are repeats, unless a column tells them apart.
import { hintOf } from "@/lib/analysis/settle/name-hints";
import { groupBy } from "@/lib/system/collections";
import { isCredential } from "../kept-value";
import { builtInFactorCalled, isOwnFactor } from "../labels/field-names";
import { namesStep } from "../shapes/step-column";
import { isFull, named, type Column } from "./columns";
import { REPEAT, STEP_PARTS } from "./names";
import { rewardsAmong } from "./rewards";

const MOST_VALUES = 12;
const EVEN_SHARE = 0.9;

/** The positions of the rows in each cell that has more than one. `runs` has a name for each row. */
export function sharedCells(runs: readonly string[], columns: readonly Column[]): number[][] {
  const cells = groupBy([...runs.keys()], (at) => JSON.stringify([runs[at], columns.map(({ values }) => values[at])]));
  return [...cells.values()].filter((cell) => cell.length > 1);
}

/** The columns that tell rows apart without any option. */
export function separatingColumns(columns: readonly Column[]): Column[] {
  return columns.filter(
    (column) =>
      column.isScalar &&
      (namesStep(column.path) ||
        isOwnFactor(column.path) ||
        builtInFactorCalled(column.path) !== undefined ||
        hintOf(column.path) === "setting"),
  );
}

/** What was planned ran equally often under each value, which an outcome does only by chance. */
function splitsEvenly({ values, distinct }: Column, cells: readonly number[][]): boolean {
  const even = cells.filter((cell) => {
    const sizes = [...groupBy(cell, (at) => String(values[at])).values()].map(({ length }) => length);
    return sizes.length > 1 && sizes.every((size) => size === sizes[0]);
  });
  return even.length >= EVEN_SHARE * cells.length && even.some(({ length }) => length >= distinct.size);
}

/** The columns of few values, and of no telling name, that would otherwise be pooled in the cells of `labels`. */
export function splittingColumns(
  columns: readonly Column[],
  runs: readonly string[],
  labels: readonly Column[],
): Column[] {
  const { likely, possible } = rewardsAmong(columns);
  const others = new Set([...labels, ...likely, ...named(columns, [...REPEAT, ...Object.values(STEP_PARTS).flat()])]);
  const candidates = columns.filter(
    (column) =>
      !others.has(column) &&
      isFull(column) &&
      column.distinct.size <= MOST_VALUES &&
      (column.field ?? "category") === "category" &&
      hintOf(column.path) === null &&
      !isCredential(column.path) &&
      !/^(?:thought|action|observation|tool|enclosing_.*)$/.test(column.fullName),
  );
  const found: Column[] = [];
  let cells = sharedCells(runs, labels);
  for (const column of candidates) {
    const rewards = [...likely, ...possible].filter((each) => !found.includes(each));
    if ((rewards.length === 1 && rewards[0] === column) || !splitsEvenly(column, cells)) continue;
    found.push(column);
    cells = sharedCells(runs, [...labels, ...found]);
  }
  return found;
}
