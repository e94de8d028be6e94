import type { CheckLine, CheckMatrix } from "./matrix";
import { brokenShare, rerunShare } from "./tallies";

/** Two places among a matrix's conditions. */
export type Sides = readonly [before: number, after: number];

export interface LineChange {
  /** Shares of episode pairs, so 0 or 1 without repeats. */
  fixed: number;
  broke: number;
}

/** Null unless both sides were graded on the check. */
export function changeOn({ tallies }: CheckLine, [before, after]: Sides): LineChange | null {
  const [from, to] = [tallies[before], tallies[after]];
  return from && to ? { fixed: brokenShare(to, from), broke: brokenShare(from, to) } : null;
}

/** How often a rerun breaks the check, which is also how often one fixes it. Null if it was not rerun. */
export function chanceOn({ tallies }: CheckLine, { reruns }: CheckMatrix): number | null {
  return rerunShare(reruns.map((run) => tallies[run]));
}

export function pairedLines(lines: readonly CheckLine[], [before, after]: Sides): CheckLine[] {
  return lines.filter(({ tallies }) => tallies[before] && tallies[after]);
}

/** Checks of one task are not independent, so these counts have no interval and no test. */
export interface Changes extends LineChange {
  /** Those that both sides were graded on. The others are neither fixed nor broken. */
  paired: number;
  oneSided: number;
  /** The checks whose share of passes went down, and up. */
  fell: number;
  rose: number;
}

export function countChanges(lines: readonly CheckLine[], sides: Sides): Changes {
  const counts = { paired: 0, oneSided: 0, fixed: 0, broke: 0, fell: 0, rose: 0 };
  for (const line of lines) {
    const change = changeOn(line, sides);
    if (change) {
      counts.paired++;
      counts.fixed += change.fixed;
      counts.broke += change.broke;
      if (change.fixed !== change.broke) counts[change.broke > change.fixed ? "fell" : "rose"]++;
    } else if (line.tallies[sides[0]] ?? line.tallies[sides[1]]) counts.oneSided++;
  }
  return counts;
}

export interface Chance {
  /** What a rerun breaks on average, of the same paired checks. */
  broke: number;
  /** How many of them were rerun. The others take the average share of these. */
  rerun: number;
}

/** Null when none of the paired checks was rerun. */
export function countChance(matrix: CheckMatrix, sides: Sides): Chance | null {
  const paired = pairedLines(matrix.lines, sides);
  let [total, rerun] = [0, 0];
  for (const line of paired) {
    const share = chanceOn(line, matrix);
    total += share ?? 0;
    rerun += Number(share !== null);
  }
  return rerun === 0 ? null : { broke: total * (paired.length / rerun), rerun };
}
