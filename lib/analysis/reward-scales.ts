import { sum } from "@/lib/stats/sample";
import type { Metric } from "@/lib/study/metric";
import type { Outcomes } from "@/lib/study/study";
import { memoized } from "@/lib/system/collections";
import { strictScores, TOLERANCE, type Cells } from "./cells";

interface Profile {
  max: number;
  /** Of its rewards other than 0, those above 1 and those up to 1. */
  above: number;
  within: number;
}

const profileOf = memoized((outcomes: Outcomes): Profile => {
  const profile = { max: -Infinity, above: 0, within: 0 };
  for (const value of strictScores(outcomes)) {
    if (value > profile.max) profile.max = value;
    if (value > 1 + TOLERANCE) profile.above++;
    else if (value > 0) profile.within++;
  }
  return profile;
});

/** A 0 to 10 scale can hold a condition that never passes 1, so the gap has to be wider than that to be plain. */
const PLAINLY_ABOVE = 10;

const isUnit = ({ above, within }: Profile): boolean => above === 0 && within > 0;
const isWide = ({ max, above, within }: Profile): boolean => max > PLAINLY_ABOVE && above > within;

/** Of one benchmark's conditions, one with rewards from 0 to 1 and one with what are plainly percentages or the like. */
export function mixedOutcomes(conditions: readonly Outcomes[]): [unit: Outcomes, wide: Outcomes] | null {
  if (conditions[0]!.benchmark.reward.percent) return null;
  const widest = conditions.reduce((most, each) => (profileOf(each).max > profileOf(most).max ? each : most));
  const unit = isWide(profileOf(widest)) && conditions.find((each) => isUnit(profileOf(each)));
  return unit ? [unit, widest] : null;
}

/** The same, where the reward is what is compared. */
export function mixedScales(conditions: readonly Cells[]): [Cells, Cells] | null {
  const pair = conditions[0]!.metric.kind === "reward" && mixedOutcomes(conditions.map(({ outcomes }) => outcomes));
  const cellsOf = (outcomes: Outcomes): Cells => conditions.find((each) => each.outcomes === outcomes)!;
  return pair ? [cellsOf(pair[0]), cellsOf(pair[1])] : null;
}

export function scalesDiffer(one: Cells, other: Cells): boolean {
  return mixedScales([one, other]) !== null;
}

/** Logs do not state a scale. This tells 0 to 10 from 0 to 100, and lets a hard benchmark stand beside an easy one. */
const WIDEST_RATIO = 4;

/** Whether several benchmarks' rewards can be taken to be in one unit. */
export function shareScale(metrics: readonly Metric[]): boolean {
  if (metrics.some(({ percent }) => percent)) return metrics.every(({ percent }) => percent);
  const reaches = metrics.flatMap(({ range }) => (range ? Math.max(-range.min, range.max) : []));
  return Math.max(...reaches) <= WIDEST_RATIO * Math.min(...reaches);
}

export interface OddReward {
  outcomes: Outcomes;
  task: number;
  episodeId: number;
  reward: number;
}

const FEWEST_USUAL = 5;
const ODD_SHARE = 0.02;
/** A reward that is just past an end is noise, and no slip. */
const NEAR = 0.5;

/** The one or few rewards that take a benchmark off the scale of 0 to 1, on which all its others lie. */
export function oddRewards(conditions: readonly Outcomes[]): OddReward[] {
  if (conditions[0]!.benchmark.reward.percent) return [];
  const allowed = Math.max(1, ODD_SHARE * sum(conditions.map(({ reward }) => reward.length)));
  const odd: OddReward[] = [];
  let usual = 0;
  for (const outcomes of conditions) {
    const scores = strictScores(outcomes);
    for (let task = 0; task < outcomes.benchmark.tasks.length; task++) {
      for (let at = outcomes.offsets[task]!; at < outcomes.offsets[task + 1]!; at++) {
        const reward = scores[at]!;
        if (reward > -NEAR && reward < 1 + NEAR) usual++;
        else if (
          !Number.isNaN(reward) &&
          odd.push({ outcomes, task, episodeId: outcomes.episodeId[at]!, reward }) > allowed
        ) {
          return [];
        }
      }
    }
  }
  return usual >= FEWEST_USUAL ? odd : [];
}
