// A finding is an association: a loop may be a symptom of the harm as well as its cause.
import { fisherP, mcnemarP } from "@/lib/stats/significance";
import { signOf } from "@/lib/study/metric";
import { TOLERANCE } from "../cells";
import { lossOn, type Pairing } from "../pairing";
import type { Place } from "../tasks/episodes";
import { pickEpisode, tellingPicks } from "../tasks/sides";
import { firstSteps, lengthOf, type Seen } from "./sightings";

/** One task's episode under a condition, and its twin under the baseline: the pair that Compare opens on. */
export interface Twins {
  run: Place;
  twin: Place;
  /** The steps that both have. Failing runs are longer, and so hold more of everything after that. */
  shared: number;
}

export interface TwinSets {
  hurt: Twins[];
  /** Of the tasks that had something to lose, and did not. */
  spared: Twins[];
}

export function twinsOf(pairing: Pairing, seen: Seen): TwinSets {
  const { baseline, cells, tasks } = pairing;
  const sets: TwinSets = { hurt: [], spared: [] };
  if (cells.metric.direction === null) return sets;
  const merit = (mean: number | undefined): number => mean! * signOf(cells.metric);
  const worst = tasks.reduce(
    (least, task) => Math.min(least, merit(baseline.mean[task]), merit(cells.mean[task])),
    Infinity,
  );
  for (const task of tasks) {
    if (merit(baseline.mean[task]) <= worst + TOLERANCE) continue;
    const [ofTwin, ofRun] = tellingPicks(baseline, cells, task);
    const [twin, run] = [pickEpisode(baseline, task, ofTwin)!, pickEpisode(cells, task, ofRun)!];
    const shared = Math.min(lengthOf(seen, twin), lengthOf(seen, run));
    if (shared >= 0) sets[lossOn(pairing, task) > 0 ? "hurt" : "spared"].push({ run, twin, shared });
  }
  return sets;
}

/** Of some pairs, how many show a behaviour on each side. */
export interface TwinCounts {
  pairs: number;
  runs: number;
  twins: number;
  both: number;
}

export interface HurtContrast {
  /** Within the steps that both runs have. */
  hurt: TwinCounts;
  spared: TwinCounts;
  /** The hurt pairs again, to their last step. */
  whole: TwinCounts;
  /** Null when no hurt pair differs in it. */
  p: number | null;
}

/** Whether a run that first shows a behaviour at this step, or never at 0, shows it within `limit` steps. */
export const showsWithin = (first: number, limit: number): boolean => first > 0 && first <= limit;

/**
 * A behaviour sets the hurt runs apart when they differ in it from their twins, and do so more often than the runs that
 * were spared. Without the second test, whatever the condition always brings, such as loading its skill, would look
 * like a cause. Both must hold, so the p is the larger of the two.
 */
export function hurtContrast(
  { baseline, cells }: Pairing,
  sets: TwinSets,
  seen: Seen,
  behaviour: string,
): HurtContrast {
  const [ofRuns, ofTwins] = [cells, baseline].map(({ outcomes }) => firstSteps(seen.get(outcomes)!, behaviour));
  const count = (pairs: readonly Twins[], whole = false): TwinCounts => {
    const counts = { pairs: pairs.length, runs: 0, twins: 0, both: 0 };
    for (const { run, twin, shared } of pairs) {
      const limit = whole ? Infinity : shared;
      const [inRun, inTwin] = [showsWithin(ofRuns![run.at]!, limit), showsWithin(ofTwins![twin.at]!, limit)];
      counts.runs += Number(inRun);
      counts.twins += Number(inTwin);
      counts.both += Number(inRun && inTwin);
    }
    return counts;
  };
  const [hurt, spared] = [count(sets.hurt), count(sets.spared)];
  const side = hurt.runs >= hurt.twins ? "runs" : "twins";
  const p = Math.max(
    mcnemarP(hurt.runs - hurt.both, hurt.twins - hurt.both),
    fisherP(hurt[side] - hurt.both, hurt.pairs, spared[side] - spared.both, spared.pairs),
  );
  return { hurt, spared, whole: count(sets.hurt, true), p: hurt.runs + hurt.twins > 2 * hurt.both ? p : null };
}
