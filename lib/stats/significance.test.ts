import fc from "fast-check";
import { expect, test } from "vitest";
import { twoSidedT } from "./distributions";
import { benjaminiHochberg, fisherP, holm, mcnemarP, pairedTP } from "./significance";

test("McNemar matches R's contingencytables for 6 and 16", () => {
  expect(mcnemarP(6, 16)).toBeCloseTo(0.052479, 6);
});

test.each([
  [51, 4, 2.0474233419776056e-11],
  [0, 200, 1.2446030555722283e-60],
  [4900, 5100, 0.04658552770494645],
  [5, 0, 0.0625],
  [0, 0, 1],
  [7, 8, 1],
])("McNemar for %i and %i matches scipy's binomial test in relative terms", (gained, lost, expected) => {
  expect(mcnemarP(gained, lost) / expected).toBeCloseTo(1, 5);
});

test("McNemar equals the sum of the binomial tail", () => {
  fc.assert(
    fc.property(fc.nat(60), fc.nat(60), (gained, lost) => {
      const n = gained + lost;
      let tail = 0;
      for (let heads = 0, ways = 1; heads <= Math.min(gained, lost); ways *= (n - heads) / ++heads) {
        tail += ways / 2 ** n;
      }
      expect(mcnemarP(gained, lost) / Math.min(1, 2 * tail)).toBeCloseTo(1, 5);
    }),
  );
});

test("the paired t test matches scipy", () => {
  expect(pairedTP([0.2, -0.1, 0.4, 0, 0.3])).toBeCloseTo(0.159553, 6);
});

test.each([
  [12, 139, 3.264451299095173e-23],
  [-2, 9999, 0.0455272633615101],
  [0.01, 3, 0.992649111412852],
  [0, 10, 1],
])("t = %f with %i degrees of freedom matches scipy in relative terms", (t, degrees, expected) => {
  expect(twoSidedT(t, degrees) / expected).toBeCloseTo(1, 5);
});

test("Holm adjusts in the order given", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02].map((p) => expect.closeTo(p, 12)));
});

test("Holm leaves out comparisons without a test, and never passes 1", () => {
  expect(holm([0.02, null, 0.7, 0.6])).toEqual([0.06, null, 1, 1]);
});

test("Benjamini and Hochberg's adjustment matches scipy, and passes over what was not tested", () => {
  const adjusted = benjaminiHochberg([0.01, 0.04, null, 0.03, 0.005, 0.5]);
  expect(adjusted.map((p) => p && Number(p.toFixed(9)))).toEqual([0.025, 0.05, null, 0.05, 0.025, 0.5]);
});

test.each([
  [8, 10, 1, 6, 0.0244755245],
  [3, 3, 0, 40, 8.103071064e-5],
  [14, 40, 30, 400, 4.595939343e-6],
  [20, 20, 100, 100, 1],
  [0, 5, 2, 9, 1],
])("Fisher's one-sided test matches scipy for %i of %i against %i of %i", (hits, size, otherHits, otherSize, p) => {
  expect(fisherP(hits, size, otherHits, otherSize) / p).toBeCloseTo(1, 7);
});
