import type { Check } from "@/lib/study/episode";
import { getOrSet } from "@/lib/system/collections";

/** How the scored episodes of one cell did on one check. */
export interface Tally {
  episodes: number;
  passed: number;
  /** The first repeat that passed it, and the first that failed it. */
  passing: number | null;
  failing: number | null;
}

/** A condition's tallies, by task and then by the check's name. */
export type Tallies = Map<number, Map<string, Tally>>;

/** An episode counts once for a name, and passes only if all its checks of that name did. */
export function addEpisode(tallies: Tallies, task: number, repeat: number, checks: readonly Check[]): void {
  const verdicts = new Map<string, boolean>();
  for (const { name, passed } of checks) verdicts.set(name, passed && (verdicts.get(name) ?? true));
  for (const [name, passed] of verdicts) {
    const own = getOrSet(tallies, task, () => new Map<string, Tally>());
    const tally = getOrSet(own, name, () => ({ episodes: 0, passed: 0, passing: null, failing: null }));
    tally.episodes++;
    tally.passed += Number(passed);
    tally[passed ? "passing" : "failing"] ??= repeat;
  }
}

/** The share of (before, after) episode pairs in which the check passes and then fails. Swap them for a fix. */
export function brokenShare(before: Tally, after: Tally): number {
  return (before.passed * (after.episodes - after.passed)) / (before.episodes * after.episodes);
}

/** The same over ordered pairs of distinct episodes, among runs of the same thing. Null for fewer than two. */
export function rerunShare(runs: readonly (Tally | undefined)[]): number | null {
  let [episodes, passed] = [0, 0];
  for (const run of runs) {
    episodes += run?.episodes ?? 0;
    passed += run?.passed ?? 0;
  }
  return episodes < 2 ? null : (passed * (episodes - passed)) / (episodes * (episodes - 1));
}
