import { expect, test } from "vitest";
import { cohensKappa } from "./kappa";

const rated = (first: string, second: string) => [...first].map((each, at) => [each, second[at]] as const);

// From cohen_kappa_score of scikit-learn 1.9.1.
test.each([
  ["aabbcc", "aabccb", 0.5],
  ["aaaabbbccd", "aaabbbcccc", 0.5774647887323943],
  ["abab", "baba", -1],
  ["aaaa", "aaab", 0],
  ["aabbc", "abbxc", 0.44444444444444453],
])("kappa of %s and %s matches scikit-learn, either way round", (first, second, expected) => {
  expect(cohensKappa(rated(first, second))).toBeCloseTo(expected, 12);
  expect(cohensKappa(rated(second, first))).toBeCloseTo(expected, 12);
});

test("kappa is unknown without items, or with one category", () => {
  expect([cohensKappa([]), cohensKappa(rated("aaa", "aaa"))]).toEqual([null, null]);
});
