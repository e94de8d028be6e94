import { countChance, countChanges, type Chance, type Changes, type Sides } from "@/lib/analysis/checks/changes";
import type { CheckLine, CheckMatrix } from "@/lib/analysis/checks/matrix";
import { onlyFactors } from "@/lib/study/condition";
import { NONE } from "@/lib/study/interfaces";
import { describeFactors } from "@/lib/text/condition";

/** One value of the compared factor against the baseline. */
export interface Comparison extends Changes {
  compared: string;
  chance: Chance | null;
}

/** `values` are those of the block's members. */
export function comparisonsIn(matrix: CheckMatrix, values: readonly string[]): Comparison[] {
  return values.flatMap((compared, place) => {
    if (matrix.baseline === null || place === matrix.baseline) return [];
    const sides: Sides = [matrix.baseline, place];
    return { compared, ...countChanges(matrix.lines, sides), chance: countChance(matrix, sides) };
  });
}

/** Of those that pair at least half as many checks as any: the interface that breaks most, or another factor's last value. */
export function defaultFocus(comparisons: readonly Comparison[], compare: string): Comparison | undefined {
  const most = Math.max(...comparisons.map(({ paired }) => paired));
  const full = comparisons.filter(({ paired }) => paired >= most / 2);
  return compare === "interface" ? full.toSorted((left, right) => right.broke - left.broke)[0] : full.at(-1);
}

/** One run without skills against the one before it, on the checks that the focus pairs. */
export interface Rerun extends Changes {
  /** From 1. */
  rerun: number;
  from: string;
  to: string;
}

/** What sets a rerun apart from the others: `iteration 19`. */
export function runName({ conditions, rerunAcross }: CheckMatrix, place: number): string {
  return describeFactors(
    onlyFactors(conditions[place]!.condition, (name) => rerunAcross.includes(name)),
    NONE,
  );
}

export function rerunSides({ reruns }: CheckMatrix, rerun: number): Sides {
  return [reruns[rerun - 1]!, reruns[rerun]!];
}

export function rerunsIn(matrix: CheckMatrix, lines: readonly CheckLine[]): Rerun[] {
  return [...matrix.reruns.keys()].slice(1).flatMap((rerun) => {
    const [from, to] = rerunSides(matrix, rerun);
    const changes = countChanges(lines, [from, to]);
    return changes.paired === 0 ? [] : { rerun, from: runName(matrix, from), to: runName(matrix, to), ...changes };
  });
}
