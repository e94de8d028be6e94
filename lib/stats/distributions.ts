import jStat from "jstat";
import { getOrSet } from "@/lib/system/collections";
import { incompleteBeta } from "./incomplete-beta";

/** The normal quantile of a two-sided 95% interval. */
export const Z95 = jStat.normal.inv(0.975, 0, 1);

const quantiles = new Map<number, number>();

/** The same for Student's t. */
export function t95(degrees: number): number {
  return getOrSet(quantiles, degrees, () => {
    // jStat's quantile has 7 digits, and a step of Newton's method doubles them.
    const rough = jStat.studentt.inv(0.975, degrees);
    return rough + (twoSidedT(rough, degrees) - 0.05) / (2 * jStat.studentt.pdf(rough, degrees));
  });
}

// Both tails below go straight to the incomplete beta function: one minus a CDF would round a small p to zero.

export function twoSidedT(t: number, degrees: number): number {
  return incompleteBeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/** The chance of at most `heads` in `tosses` of a fair coin. */
export function fairCoinCdf(heads: number, tosses: number): number {
  return heads >= tosses ? 1 : incompleteBeta(0.5, tosses - heads, heads + 1);
}

export function logChoose(from: number, chosen: number): number {
  return jStat.loggam(from + 1) - jStat.loggam(chosen + 1) - jStat.loggam(from - chosen + 1);
}
