import { sum } from "@/lib/stats/sample";

// Tells a setting from an outcome by how its values fall on the tasks. With many repeats every task also has each value
// of an outcome, but only an experimenter gives every task the same share of each.

export const FEW_VALUES = 12;
const ENOUGH_TASKS = 5;
const NEARLY_ALL = 0.9;
/** The normal quantile of 0.0001. */
const RARELY = -3.72;

/** The episodes of one condition: for each task, how many had each value. */
export interface Spread {
  tasks: Int32Array[];
  /** Whether each run has one value throughout, as no outcome would. */
  byRun: boolean;
}

interface Evidence {
  /** Whether nearly every one of enough tasks ran under two or more of the values. */
  covers: boolean;
  tasks: number;
  /** The tasks that have the commonest counts. */
  alike: number;
  /** Pearson's statistic for tasks against values, and its degrees of freedom. */
  chiSquare: number;
  freedom: number;
}

function weigh({ tasks }: Spread): Evidence {
  const values = [...tasks[0]!.keys()];
  const reach = values.map((value) => tasks.filter((counts) => counts[value]! > 0).length);
  const common = values.filter((value) => reach[value]! >= NEARLY_ALL * tasks.length);
  // A value that ran on a few tasks only, such as a pilot, says nothing about the others.
  const judged = common.length > 1 ? common : values.filter((value) => reach[value]! > 0);
  const rows = tasks.map((counts) => judged.map((value) => counts[value]!)).filter((row) => sum(row) > 0);
  const sums = judged.map((_, column) => sum(rows.map((row) => row[column]!)));
  const all = sum(sums);
  const patterns = new Map<string, number>();
  let [chiSquare, alike] = [0, 0];
  for (const row of rows) {
    const size = sum(row);
    row.forEach((count, column) => {
      const expected = (size * sums[column]!) / all;
      chiSquare += (count - expected) ** 2 / expected;
    });
    const pattern = String(row);
    patterns.set(pattern, (patterns.get(pattern) ?? 0) + 1);
    alike = Math.max(alike, patterns.get(pattern)!);
  }
  const covers = common.length > 1 && tasks.length >= ENOUGH_TASKS;
  return { covers, tasks: rows.length, alike, chiSquare, freedom: (rows.length - 1) * (judged.length - 1) };
}

/** `spreads` are all the conditions in which a field differs within a cell: an outcome is uneven in some of them. */
export function isCrossed(spreads: readonly Spread[]): boolean {
  const evidence = spreads.map(weigh);
  if (!evidence.some((each) => each.covers)) return false;
  const mixed = evidence.filter((_, at) => !spreads[at]!.byRun);
  const overall = (part: Exclude<keyof Evidence, "covers">): number => sum(mixed.map((each) => each[part]));
  if (overall("alike") >= NEARLY_ALL * overall("tasks")) return true;
  // Repeats were lost or added here and there. Is it still far more even than chance (Wilson and Hilferty)?
  const variance = 2 / (9 * overall("freedom"));
  const ratio = overall("chiSquare") / overall("freedom");
  return ratio < 0.5 && Math.cbrt(ratio) < 1 - variance + RARELY * Math.sqrt(variance);
}
