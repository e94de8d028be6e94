import { factorsKey, withoutFactor } from "@/lib/study/condition";
import { compareValues, type Factor } from "@/lib/study/factor";
import { findingText } from "@/lib/study/finding";
import { rewardMetric } from "@/lib/study/metric";
import { requireNamed } from "@/lib/study/names";
import type { Benchmark } from "@/lib/study/study";
import { groupBy } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { emptyScores, scoredTasks, type TaskScores } from "./cells";
import { scaleFinding } from "./findings/suspect-logs";
import { pairedDifference, testFamily } from "./paired";
import { pairingsOf, type Pairing } from "./pairing";
import { mixedScales, shareScale } from "./reward-scales";
import type { Selection } from "./selection";
import { blockTransfer, countsOf, transferRows, type TransferRow } from "./transfer";

/** The factors in which the selected blocks differ. */
export function acrossChoices({ study, blocks }: Selection): Factor[] {
  return study.factors.filter(({ name }) => blocks.some(({ factors }) => factors[name] !== blocks[0]!.factors[name]));
}

export function acrossFactor({ study, compare }: Selection, name: string): Factor {
  const others = study.factors.filter((factor) => factor !== compare && factor.values.length > 0);
  return requireNamed("factor to average across named", others, name);
}

/** Each task's scores and shares, averaged over the pairings that have it. Benchmarks' tasks stand side by side. */
function averaged(pairings: readonly Pairing[]): Pairing<TaskScores> {
  const starts = new Map<Benchmark, number>();
  let size = 0;
  for (const { benchmark } of pairings.map(({ cells }) => cells.outcomes)) {
    if (!starts.has(benchmark)) starts.set(benchmark, (size += benchmark.tasks.length) - benchmark.tasks.length);
  }
  const metrics = [...new Set(pairings.map(({ cells }) => cells.metric))];
  if (!shareScale(metrics)) {
    throw new UserError("These benchmarks' rewards are on different scales, so they have no overall difference.");
  }
  const mixed = mixedScales(pairings.flatMap(({ baseline, cells }) => [baseline, cells]));
  if (mixed) throw new UserError(findingText(scaleFinding(mixed[0].outcomes, mixed[1].outcomes)));
  const ends = metrics.flatMap(({ range }) => (range ? [range.min, range.max] : []));
  const metric =
    metrics.length > 1 && ends.length > 0
      ? rewardMetric({ min: Math.min(...ends), max: Math.max(...ends) })
      : metrics[0]!;

  const average = (columnOf: (pairing: Pairing) => Float64Array): Float64Array => {
    const [totals, counts] = [new Float64Array(size), new Int32Array(size)];
    for (const pairing of pairings) {
      const [start, column] = [starts.get(pairing.cells.outcomes.benchmark)!, columnOf(pairing)];
      for (const task of pairing.tasks) {
        totals[start + task]! += column[task]!;
        counts[start + task]!++;
      }
    }
    return totals.map((total, task) => total / counts[task]!);
  };
  const baseline = { ...emptyScores(metric, size), mean: average((pairing) => pairing.baseline.mean) };
  const cells = { ...emptyScores(metric, size), mean: average((pairing) => pairing.cells.mean) };
  const shares = { hurt: average(({ hurt }) => hurt), helped: average(({ helped }) => helped) };
  return { baseline, cells, tasks: scoredTasks([baseline, cells]), ...shares };
}

/**
 * One overall difference for each compared value, over the blocks that differ only in `factor`. Tasks stay the unit,
 * so blocks that share tasks or a baseline do not count as independent. Each group of blocks is one Holm family.
 */
export function acrossRows({ blocks, compare, baseline, metric }: Selection, factor: Factor): TransferRow[] {
  const groups = groupBy(blocks, ({ factors }) => factorsKey(withoutFactor(factors, factor.name)));
  return [...groups.values()].flatMap((own) => {
    const each = own.flatMap((block) =>
      pairingsOf(block).map((pairing, at) => ({ pairing, row: blockTransfer(block)[at]! })),
    );
    const overall = [...groupBy(each, ({ row }) => row.compared)]
      .sort(([left], [right]) => compareValues(compare.name, left, right))
      .map(([compared, parts]) => ({
        compared,
        parts: parts.map(({ row }) => row),
        pairing: averaged(parts.map(({ pairing }) => pairing)),
      }));
    const differences = overall.map(({ pairing }) => pairedDifference(pairing.baseline, pairing.cells));
    const block = withoutFactor(own[0]!.factors, factor.name);
    return testFamily(differences, metric).map((delta, at) => {
      const { pairing, ...row } = overall[at]!;
      return { ...countsOf(pairing), ...row, block, baseline, delta };
    });
  });
}

/** The rows of the transfer table and figure: each block's, or with `across` the overall ones. */
export function differenceRows(selection: Selection, across?: string): TransferRow[] {
  if (across === undefined) return transferRows(selection);
  if (selection.options.block !== undefined) {
    throw new UserError(
      "--across averages several blocks, and --block names one. Choose them with --where NAME=VALUE.",
    );
  }
  return acrossRows(selection, acrossFactor(selection, across));
}
