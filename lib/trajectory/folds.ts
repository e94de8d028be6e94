import type { Row } from "./align";
import type { Loop } from "./markers";

/** Rows from `start` up to but not including `end`, which a reader can skip. */
export interface Fold {
  start: number;
  end: number;
  /**
   * `same`: equal actions with equal results. `loop`: only further turns of loops whose first turn is shown.
   * `opening`: all the rows before the runs diverge, whose results may differ.
   * `lone`: steps that one run takes with none beside them.
   */
  kind: "same" | "loop" | "opening" | "lone";
}

const FEWEST_ROWS = 3;

export function loopAt(loops: readonly Loop[], step: number | null): Loop | null {
  return step === null ? null : (loops.find((loop) => loop.first <= step && step <= loop.last) ?? null);
}

function stretches(count: number, holds: (index: number) => boolean): [start: number, end: number][] {
  const found: [number, number][] = [];
  for (let index = 0; index < count; index++) {
    if (!holds(index)) continue;
    const last = found.at(-1);
    if (last?.[1] === index) last[1]++;
    else found.push([index, index + 1]);
  }
  return found;
}

/**
 * `identical` says for each row whether all runs did and saw the same. The row on either side of a difference stays
 * open, as do the last row and every row in `keep`.
 */
export function findFolds(
  rows: readonly Row[],
  identical: readonly boolean[],
  loops: readonly (readonly Loop[])[],
  keep: readonly (number | null)[],
): Fold[] {
  const repeats = loops.map((own) => {
    const steps = new Set<number>();
    for (const loop of own) for (let step = loop.first + loop.period; step <= loop.last; step++) steps.add(step);
    return steps;
  });
  const looping = rows.map((row) => row.steps.every((step, run) => step === null || repeats[run]!.has(step)));
  const free = (index: number): boolean => index < rows.length - 1 && !keep.includes(index);
  const quiet = (index: number): boolean =>
    !looping[index] && !looping[index + 1] && [index - 1, index, index + 1].every((near) => identical[near] ?? true);
  const foldsOf = (kind: Fold["kind"], holds: (index: number) => boolean): Fold[] =>
    stretches(rows.length, (index) => free(index) && holds(index)).map(([start, end]) => ({ start, end, kind }));
  return [...foldsOf("loop", (index) => looping[index]!), ...foldsOf("same", quiet)]
    .filter((fold) => fold.end - fold.start >= FEWEST_ROWS)
    .sort((left, right) => left.start - right.start);
}

/** Folds for what `folds` leave open of the stretches where other columns would stay blank. Each keeps its first row. */
export function loneFolds(rows: readonly Row[], folds: readonly Fold[], keep: ReadonlySet<number>): Fold[] {
  const open = new Set(foldRows(rows.length, folds));
  const loner = rows.map(({ steps }) =>
    steps.length > 1 && steps.filter((step) => step !== null).length === 1 ? steps.findIndex(Boolean) : -1,
  );
  const hidden = (index: number): boolean =>
    loner[index] !== -1 && loner[index] === loner[index - 1] && open.has(index) && !keep.has(index);
  return stretches(rows.length - 1, hidden)
    .filter(([start, end]) => end - start > 1)
    .map(([start, end]) => ({ start, end, kind: "lone" }));
}

/** The rows in reading order, by index, with each fold in place of the rows that it hides. */
export function foldRows(count: number, folds: readonly Fold[]): (number | Fold)[] {
  const starting = new Map(folds.map((fold) => [fold.start, fold]));
  const items: (number | Fold)[] = [];
  for (let index = 0; index < count; index = starting.get(index)?.end ?? index + 1) {
    items.push(starting.get(index) ?? index);
  }
  return items;
}

/** What a fold hides of one run, such as `Steps 12–40 repeat steps 10–11 (×15)`; null when it hides nothing. */
export function describeFold(fold: Fold, rows: readonly Row[], run: number, loops: readonly Loop[]): string | null {
  const steps = rows.slice(fold.start, fold.end).flatMap((row) => row.steps[run] ?? []);
  if (steps.length === 0) return null;
  const span = (first: number, last: number): string => (first === last ? `step ${first}` : `steps ${first}–${last}`);
  const hidden = `S${span(steps[0]!, steps.at(-1)!).slice(1)}`;
  const loop = loopAt(loops, steps[0]!);
  if (fold.kind === "opening") return `${hidden}: same ${steps.length === 1 ? "action" : "actions"}`;
  if (fold.kind === "lone") return `${hidden}: only on this side`;
  if (fold.kind === "same" || !loop) return `${hidden}: same actions and results`;
  return `${hidden}: ${span(loop.first, loop.first + loop.period - 1)} again (×${loop.times} in all)`;
}
