import { mean } from "@/lib/stats/sample";
import type { Factors } from "@/lib/study/condition";
import type { Estimate, TestedDifference } from "@/lib/study/estimate";
import { signOf, type Metric } from "@/lib/study/metric";
import { memoized } from "@/lib/system/collections";
import { metricOf, type Block } from "./blocks";
import { TOLERANCE, type TaskScores } from "./cells";
import { pairedDifference, relativeDifference, testFamily } from "./paired";
import { movement, pairingsOf, type Movement, type Pairing } from "./pairing";
import type { Selection } from "./selection";
import { rerunShares } from "./shares";

/** One value of the compared factor against the baseline. */
export interface TransferRow extends Movement {
  /** Without the factor that an overall difference runs across. */
  block: Factors;
  compared: string;
  baseline: string;
  metric: Metric;
  /** Its `n` is the number of paired tasks. */
  delta: TestedDifference;
  relative: Estimate | null;
  /** What rerunning the baseline would "hurt". Null without baseline repeats. */
  hurtByChance: number | null;
  /** Of the paired tasks. */
  helpedRate: number | null;
  hurtRate: number | null;
  /** Of the tasks where the baseline earned a reward to lose. Null unless the outcome is a reward from 0 to 1. */
  hurtOfSuccesses: number | null;
  /** Of the tasks where the baseline fell short of the full reward. */
  helpedOfFailures: number | null;
  /** For an overall difference: each block's own row. Otherwise null. */
  parts: TransferRow[] | null;
}

/** The tasks whose mean got better, and worse. */
export function wholeCounts({ rose, fell, metric }: TransferRow): Pick<Movement, "helped" | "hurt"> {
  return signOf(metric) > 0 ? { helped: rose, hurt: fell } : { helped: fell, hurt: rose };
}

/** Whether repeats make `helped` and `hurt` differ from the whole counts. */
export function countsShares(row: TransferRow): boolean {
  const { helped, hurt } = wholeCounts(row);
  return helped !== row.helped || hurt !== row.hurt;
}

/** Tasks with one baseline episode take the average share of those with more. */
function hurtByChance({ baseline, tasks }: Pairing): number | null {
  const reruns = rerunShares(baseline);
  const shares = tasks.map((task) => reruns[task]!).filter((share) => !Number.isNaN(share));
  return shares.length === 0 ? null : mean(shares) * tasks.length;
}

/** The tasks whose baseline score passes `test`, each counted by the share of its episodes that do. */
function baselineTasks({ baseline, tasks }: Pairing, test: (score: number) => boolean): number {
  if (baseline.metric.kind !== "reward" || !baseline.metric.percent) return 0;
  const { offsets } = baseline.outcomes;
  let count = 0;
  for (const task of tasks) {
    for (let at = offsets[task]!; at < offsets[task + 1]!; at++) {
      if (test(baseline.score[at]!)) count += 1 / baseline.episodes[task]!;
    }
  }
  return count;
}

const rate = (count: number, of: number): number | null => (of === 0 ? null : count / of);

type Counts = Omit<TransferRow, "block" | "compared" | "baseline" | "delta" | "parts">;

/** What any paired scores show, without what only a condition's own episodes can. */
export function countsOf(pairing: Pairing<TaskScores>): Counts {
  const moved = movement(pairing);
  return {
    ...moved,
    metric: pairing.cells.metric,
    relative: relativeDifference(pairing.baseline, pairing.cells),
    helpedRate: rate(moved.helped, pairing.tasks.length),
    hurtRate: rate(moved.hurt, pairing.tasks.length),
    hurtByChance: null,
    hurtOfSuccesses: null,
    helpedOfFailures: null,
  };
}

const conditionCounts = memoized((pairing: Pairing): Counts => {
  const counts = countsOf(pairing);
  const successes = baselineTasks(pairing, (score) => score > TOLERANCE);
  const failures = baselineTasks(pairing, (score) => score < 1 - TOLERANCE);
  return {
    ...counts,
    hurtByChance: hurtByChance(pairing),
    hurtOfSuccesses: rate(counts.hurt, successes),
    helpedOfFailures: rate(counts.helped, failures),
  };
});

/** Each member of a block against its baseline, as one Holm family, in the order of `pairingsOf`. */
export const blockTransfer = memoized((block: Block): TransferRow[] => {
  const pairings = pairingsOf(block);
  const differences = pairings.map(({ baseline, cells }) => pairedDifference(baseline, cells));
  return testFamily(differences, metricOf(block)).map((delta, at) => ({
    ...conditionCounts(pairings[at]!),
    block: block.factors,
    compared: pairings[at]!.cells.compared,
    baseline: block.baseline!.compared,
    delta,
    parts: null,
  }));
});

/** One for each selected block and member, the baseline aside. */
export function transferRows({ blocks }: Selection): TransferRow[] {
  return blocks.flatMap(blockTransfer);
}
