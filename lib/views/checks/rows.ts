import type { Block } from "@/lib/analysis/blocks";
import { chanceOn, changeOn, type Sides } from "@/lib/analysis/checks/changes";
import { tellingPair, type CheckList } from "@/lib/analysis/checks/lists";
import type { CheckLine, CheckMatrix } from "@/lib/analysis/checks/matrix";
import type { Selection } from "@/lib/analysis/selection";
import { valueOf } from "@/lib/study/condition";
import { shorten } from "@/lib/trajectory/cut";
import type { ConditionChoice } from "../compare/page";

const NAME_LENGTH = 1000;

export interface CheckColumn {
  name: string;
  /** Whether the name is a value of the compared factor, and not that of a rerun. */
  isValue: boolean;
  /** Whether it is one of the two that the list is about. */
  compared: boolean;
}

/** Compare's left and right sides. Null for one that was not graded on the check. */
export type ShownPair = ((ConditionChoice & { repeat: number }) | null)[];

export interface ListedCheck {
  taskId: string;
  name: string;
  /** What it adds to the number that opened the list. */
  weight: number;
  /** How often a rerun breaks it. Null if it was not rerun. */
  chance: number | null;
  pair: ShownPair;
  /** For each column. Null where it was not graded on the check. */
  cells: ({ episodes: number; passed: number; pair: ShownPair } | null)[];
}

/** How Compare names each of a matrix's conditions. */
export function choiceOf({ study, compare }: Selection, block: Block, matrix: CheckMatrix): ConditionChoice[] {
  const naming = study.factors.map(({ name }) => name).filter((name) => name !== "benchmark" && name !== compare.name);
  return matrix.conditions.map(({ condition }, place) => ({
    condition,
    compared: valueOf(condition, compare.name),
    elsewhere:
      place < block.members.length ? null : Object.fromEntries(naming.map((name) => [name, valueOf(condition, name)])),
  }));
}

interface Listing {
  matrix: CheckMatrix;
  block: Block;
  list: CheckList;
  sides: Sides | null;
  /** The conditions that have a column, and whether they are the reruns. */
  places: number[];
  ofReruns: boolean;
  choice: ConditionChoice[];
}

export function listedCheck({ line, weight }: { line: CheckLine; weight: number }, listing: Listing): ListedCheck {
  const { matrix, block, list, sides, places, ofReruns, choice } = listing;
  const among = ofReruns ? matrix.reruns : [...block.members.keys()];
  const pairOf = (before: readonly number[], after: readonly number[], fix: boolean): ShownPair => {
    const [left, right] = tellingPair(line, [before, after], fix);
    const isOne = String(left) === String(right);
    return [left, isOne ? null : right].map((pick) => pick && { ...choice[pick[0]]!, repeat: pick[1] });
  };
  const between = (both: Sides): ShownPair => {
    const change = changeOn(line, both);
    return pairOf([both[0]], [both[1]], change !== null && change.fixed > change.broke);
  };
  // The baseline's own cell opens beside the other side, or beside any that differs from it.
  const reference = list === "flaky" && ofReruns ? undefined : sides?.[0];
  const beside = (place: number): ShownPair => {
    if (reference !== undefined && line.tallies[reference] && place !== reference) return between([reference, place]);
    if (place === reference && line.tallies[sides![1]]) return between(sides!);
    return pairOf([place], among.length > 1 ? among.filter((other) => other !== place) : among, false);
  };
  const opening = (): ShownPair => {
    if (list === "flaky") return pairOf(matrix.reruns, matrix.reruns, false);
    if (sides && (list === "broke" || list === "fixed")) return pairOf([sides[0]], [sides[1]], list === "fixed");
    if (sides?.some((side) => line.tallies[side])) return between(sides);
    return beside(among.find((place) => line.tallies[place])!);
  };
  return {
    taskId: block.benchmark.tasks[line.task]!.id,
    name: shorten(line.name, NAME_LENGTH),
    weight,
    chance: chanceOn(line, matrix),
    pair: opening(),
    cells: places.map((place) => {
      const tally = line.tallies[place];
      return tally ? { episodes: tally.episodes, passed: tally.passed, pair: beside(place) } : null;
    }),
  };
}
