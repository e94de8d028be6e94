import { fairCoinCdf, logChoose, twoSidedT } from "./distributions";
import { mean, standardDeviation, type Sample } from "./sample";

/** The exact two-sided sign test, which on binary pairs is McNemar's. */
export function mcnemarP(gained: number, lost: number): number {
  // With counts this close the tail holds half the mass, which a computed CDF would miss by its rounding.
  if (Math.abs(gained - lost) <= 1) return 1;
  return 2 * fairCoinCdf(Math.min(gained, lost), gained + lost);
}

/** Two-sided. Needs differences that vary. */
export function pairedTP(differences: Sample): number {
  const t = mean(differences) / (standardDeviation(differences) / Math.sqrt(differences.length));
  return twoSidedT(t, differences.length - 1);
}

function rankTests(ps: readonly (number | null)[]): { p: number; index: number }[] {
  return ps.flatMap((p, index) => (p === null ? [] : [{ p, index }])).sort((left, right) => left.p - right.p);
}

/** Holm's step-down adjustment, in the order given. A comparison without a test is not part of the family. */
export function holm(ps: readonly (number | null)[]): (number | null)[] {
  const ranked = rankTests(ps);
  const adjusted = ps.map((): number | null => null);
  let highest = 0;
  ranked.forEach(({ p, index }, rank) => {
    highest = Math.max(highest, Math.min(1, (ranked.length - rank) * p));
    adjusted[index] = highest;
  });
  return adjusted;
}

/** Benjamini and Hochberg's adjustment, which limits the share of findings that are false. As `holm` otherwise. */
export function benjaminiHochberg(ps: readonly (number | null)[]): (number | null)[] {
  const ranked = rankTests(ps);
  const adjusted = ps.map((): number | null => null);
  let lowest = 1;
  for (let rank = ranked.length; rank > 0; rank--) {
    const { p, index } = ranked[rank - 1]!;
    adjusted[index] = lowest = Math.min(lowest, (p * ranked.length) / rank);
  }
  return adjusted;
}

/** Fisher's exact test, one-sided, that `hits` of `size` is a higher share than `otherHits` of `otherSize`. */
export function fisherP(hits: number, size: number, otherHits: number, otherSize: number): number {
  const all = hits + otherHits;
  let p = 0;
  for (let own = hits; own <= Math.min(size, all); own++) {
    p += Math.exp(logChoose(size, own) + logChoose(otherSize, all - own) - logChoose(size + otherSize, all));
  }
  return Math.min(1, p);
}
