import { chanceOn, changeOn, type Sides } from "./changes";
import type { CheckLine, CheckMatrix } from "./matrix";

export const CHECK_LISTS = [
  ...["broke", "fixed", "fell", "rose", "flaky"],
  ...["all-fail", "all-pass", "paired", "one-sided", "all"],
] as const;
export type CheckList = (typeof CHECK_LISTS)[number];

/** How much a check adds to the number that opens a list. It is in the list when that is more than nothing. */
function weightIn(list: CheckList, line: CheckLine, matrix: CheckMatrix, sides: Sides | null): number {
  if (list === "all") return 1;
  if (list === "all-fail" || list === "all-pass") {
    return Number(line.everyone === (list === "all-pass" ? "passes" : "fails"));
  }
  if (!sides) return 0;
  const change = changeOn(line, sides);
  if (!change) return Number(list === "one-sided" && sides.some((side) => line.tallies[side]));
  switch (list) {
    case "broke":
    case "fixed":
      return change[list];
    case "fell":
      return change.broke - change.fixed;
    case "rose":
      return change.fixed - change.broke;
    case "flaky":
      return chanceOn(line, matrix) ?? 0;
    default:
      return Number(list === "paired");
  }
}

export function countIn(
  list: CheckList,
  lines: readonly CheckLine[],
  matrix: CheckMatrix,
  sides: Sides | null,
): number {
  return lines.reduce((count, line) => count + Number(weightIn(list, line, matrix, sides) > 0), 0);
}

/** The checks of a list with their weights, heaviest first, then those that a side failed, and then by task. */
export function listChecks(
  list: CheckList,
  lines: readonly CheckLine[],
  matrix: CheckMatrix,
  sides: Sides | null,
): { line: CheckLine; weight: number }[] {
  const shown = sides ?? [...matrix.conditions.keys()];
  const failed = ({ tallies }: CheckLine): number =>
    Number(shown.some((side) => typeof tallies[side]?.failing === "number"));
  return lines
    .map((line) => ({ line, weight: weightIn(list, line, matrix, sides), failed: failed(line) }))
    .filter(({ weight }) => weight > 0)
    .sort((left, right) => right.weight - left.weight || right.failed - left.failed);
}

/** An episode: a place among a matrix's conditions, and a repeat. */
export type Pick = [condition: number, repeat: number];

/**
 * Two episodes that show a check, from among `before` and `after`: one that passes it and then one that fails it, or the
 * reverse for a `fix`. Failing that, the other change, and then any that were graded on it.
 */
export function tellingPair(
  { tallies }: CheckLine,
  [before, after]: readonly (readonly number[])[],
  fix: boolean,
): [Pick | null, Pick | null] {
  const first = (among: readonly number[], verdict: "passing" | "failing"): Pick | null => {
    const place = among.find((each) => (tallies[each]?.[verdict] ?? null) !== null);
    return place === undefined ? null : [place, tallies[place]![verdict]!];
  };
  const broken: [Pick | null, Pick | null] = [first(before!, "passing"), first(after!, "failing")];
  const fixed: typeof broken = [first(before!, "failing"), first(after!, "passing")];
  const complete = (fix ? [fixed, broken] : [broken, fixed]).find((pair) => pair.every(Boolean));
  return complete ?? [broken[0] ?? fixed[0], broken[1] ?? fixed[1]];
}
