import { giveWay } from "@/lib/system/turns";
import type { Interval } from "./intervals";
import type { Random } from "./random";

const DRAWS = 2000;

/** A column with its unknown values as zeros, and with ones where it is known unless it is known everywhere. */
interface Prepared {
  values: Float64Array;
  known: Float64Array | null;
}

function prepare(column: Float64Array): Prepared {
  if (!column.includes(NaN)) return { values: column, known: null };
  return { values: column.map((value) => value || 0), known: column.map((value) => Number(!Number.isNaN(value))) };
}

function weightedSum(values: Float64Array, weights: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at]! * weights[at]!;
  return sum;
}

/**
 * The means of several columns of one value per task, on each of 2,000 draws of the tasks with replacement. All columns
 * get the same draws, so interfaces stay paired. Unknown values are left out, and a mean of none is NaN. A large study
 * takes seconds, so this pauses often enough for a server to keep answering.
 */
export async function bootstrapMeans(columns: readonly Float64Array[], random: Random): Promise<number[][]> {
  const n = columns[0]?.length ?? 0;
  const prepared = columns.map(prepare);
  const timesDrawn = new Float64Array(n);
  const draws: number[][] = [];
  while (draws.length < DRAWS) {
    timesDrawn.fill(0);
    for (let at = 0; at < n; at++) timesDrawn[Math.floor(random() * n)]!++;
    draws.push(
      prepared.map(
        ({ values, known }) => weightedSum(values, timesDrawn) / (known ? weightedSum(known, timesDrawn) : n),
      ),
    );
    await giveWay();
  }
  return draws;
}

function quantile(sorted: Float64Array, share: number): number {
  const position = share * (sorted.length - 1);
  const below = sorted[Math.floor(position)]!;
  return below + (sorted[Math.ceil(position)]! - below) * (position % 1);
}

/** The middle 95% of a statistic's draws, leaving out those on which it is NaN. */
export function percentileInterval(draws: readonly number[]): Interval | null {
  const known = Float64Array.from(draws.filter((value) => !Number.isNaN(value))).sort();
  return known.length === 0 ? null : { low: quantile(known, 0.025), high: quantile(known, 0.975) };
}
