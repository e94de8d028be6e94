import { combinationln, ibeta, normal, studentt } from "jstat";
import { getOrSet } from "@/lib/system/collections";

/** The normal quantile of a two-sided 95% interval. */
export const Z95 = normal.inv(0.975, 0, 1);

const quantiles = new Map<number, number>();

/** The same for Student's t. */
export function t95(degrees: number): number {
  return getOrSet(quantiles, degrees, () => studentt.inv(0.975, degrees));
}

// Both tails below go straight to the incomplete beta function: one minus a CDF would round a small p to zero.

/** jStat answers `false` outside 0 to 1, which would read as a p of 0. */
function incompleteBeta(x: number, a: number, b: number): number {
  const value = ibeta(x, a, b);
  return value === false ? NaN : value;
}

export function twoSidedT(t: number, degrees: number): number {
  return incompleteBeta(degrees / (degrees + t * t), degrees / 2, 0.5);
}

/** The chance of at most `heads` in `tosses` of a fair coin. */
export function fairCoinCdf(heads: number, tosses: number): number {
  return heads >= tosses ? 1 : incompleteBeta(0.5, tosses - heads, heads + 1);
}

export function logChoose(from: number, chosen: number): number {
  return combinationln(from, chosen);
}
