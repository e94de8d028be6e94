import type { Step } from "@/lib/study/episode";
import { align, stepsOf, type Row } from "./align";
import { findFolds, type Fold } from "./folds";
import type { Loop } from "./markers";

export interface DiffRow extends Row {
  /** Set on a `same` row whose observations differ. */
  otherResult?: true;
  /** Set on a row of steps that `sideBySide` put together. */
  apart?: true;
}

/** An alignment, with what a reader needs to find their way in it. Rows are named by their index. */
export interface Diff {
  rows: DiffRow[];
  /** The first row that is not `same`. */
  firstDivergence: number | null;
  /** The first row where an equal action got another result, if that comes before the actions diverge. */
  firstOtherResult: number | null;
  folds: Fold[];
}

export interface Run {
  steps: readonly Step[];
  loops: readonly Loop[];
}

export function resultsDiffer(steps: readonly (Step | null)[]): boolean {
  return new Set(steps.map((step) => step?.observation?.trim() ?? "")).size > 1;
}

/** A single run is its own alignment, with only its loops folded. */
export async function diffRuns(runs: readonly Run[]): Promise<Diff> {
  const steps = runs.map((run) => run.steps);
  const rows = (await align(steps)).map((row): DiffRow =>
    row.kind === "same" && resultsDiffer(stepsOf(row, steps)) ? { ...row, otherResult: true } : row,
  );
  return diffOf(rows, runs);
}

function diffOf(rows: DiffRow[], runs: readonly Run[]): Diff {
  const first = (holds: (row: DiffRow) => boolean): number | null => {
    const index = rows.findIndex(holds);
    return index === -1 ? null : index;
  };
  const firstDivergence = first((row) => row.kind !== "same");
  const firstDifference = first(differs);
  const identical = rows.map((row) => runs.length > 1 && !differs(row));
  const loops = runs.map((run) => run.loops);
  return {
    rows,
    firstDivergence,
    firstOtherResult: firstDifference === firstDivergence ? null : firstDifference,
    folds: findFolds(rows, identical, loops, [firstDivergence, firstDifference]),
  };
}

/** The rows, with each step that a run takes at the first divergence in a row of its own. */
function loosened({ rows, firstDivergence: at }: Diff): DiffRow[] {
  if (at === null || !rows[at]!.steps.includes(null)) return rows;
  return rows.flatMap((row, index) => {
    if (index === at || !row.steps.includes(at + 1)) return row;
    const only = (own: boolean): Row["steps"] => row.steps.map((step) => ((step === at + 1) === own ? step : null));
    return [only(true), only(false)]
      .filter((steps) => steps.some(Boolean))
      .map((steps): DiffRow => {
        if (steps.filter(Boolean).length > 1) return { steps, kind: "changed", apart: true };
        return { steps, kind: steps[0] ? "left-only" : "right-only" };
      });
  });
}

/**
 * The alignment for reading. The first divergence shows what every run did next, and where the runs go separate ways
 * their steps stand beside each other, not one detour after the other: each row moves up as far as its runs allow.
 */
export function sideBySide(diff: Diff, runs: readonly Run[]): Diff {
  const rows: DiffRow[] = [];
  const nextFree = runs.map(() => 0);
  for (const row of loosened(diff)) {
    const own = [...row.steps.keys()].filter((run) => row.steps[run] !== null);
    const at = Math.max(...own.map((run) => nextFree[run]!));
    const taken = rows[at]?.steps;
    rows[at] = taken ? { steps: row.steps.map((step, run) => step ?? taken[run]!), kind: "changed", apart: true } : row;
    for (const run of own) nextFree[run] = at + 1;
  }
  return diffOf(rows, runs);
}

export function differs(row: DiffRow): boolean {
  return row.kind !== "same" || row.otherResult === true;
}

export const SIGNS = {
  "=": "Same action",
  "≈": "Same action, another result",
  "≠": "Changed action",
  "/": "Separate ways",
  "<": "Left only",
  ">": "Right only",
};

export function signOf({ kind, otherResult, apart }: DiffRow): keyof typeof SIGNS {
  if (apart) return "/";
  return otherResult ? "≈" : ({ same: "=", changed: "≠", "left-only": "<", "right-only": ">" } as const)[kind];
}
