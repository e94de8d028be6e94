import fc from "fast-check";
import { expect, test } from "vitest";
import type { Check } from "@/lib/study/episode";
import { compareChecks, describeChecks } from "./checks";

/** A check for each letter, which passed if it is a capital. */
const checksOf = (letters: string): Check[] =>
  [...letters].map((letter) => ({ name: letter.toLowerCase(), passed: letter !== letter.toLowerCase() }));

test.each([
  ["", "", []],
  ["Ab", "bA", ["Both sides pass the same 1 of 2 checks."]],
  ["ABc", "abC", ["R fails 2 checks that L passes. The first is “a”.", "L fails 1 check that R passes: “c”."]],
  ["AA", "Aa", ["R fails 1 check that L passes: “a”."]],
  ["", "Ab", ["The log has no checks for L.", "R fails 1 check: “b”."]],
  [
    "AB",
    "ABc",
    [
      "The sides were graded on different checks, 2 for L and 3 for R, so their rewards do not measure the same thing. They agree on the 2 that both have.",
      "R fails 1 check that L was not graded on: “c”.",
    ],
  ],
  [
    "AB",
    "aC",
    [
      "The sides were graded on different checks, 2 for L and 2 for R, so their rewards do not measure the same thing. They have 1 in common.",
      "R fails 1 check that L passes: “a”.",
    ],
  ],
])("%j against %j", (left, right, sentences) => {
  expect(describeChecks(compareChecks([checksOf(left), checksOf(right)]), ["L", "R"], 1)).toEqual(sentences);
});

test("each check is in one row, and a row agrees only if both sides have the same result", () => {
  const letters = fc.string({ unit: fc.constantFrom(..."aAbBcC"), minLength: 1 });
  fc.assert(
    fc.property(letters, letters, (...sides) => {
      const { differing, agreeing } = compareChecks(sides.map(checksOf));
      sides.forEach((own, side) => {
        const found = [...differing, ...agreeing].flatMap(({ name, results }) =>
          results[side] ? (results[side].passed ? name.toUpperCase() : name) : [],
        );
        expect(found.sort()).toEqual([...own].sort());
      });
      for (const { results } of agreeing) expect(results[0]).toEqual(results[1]);
      for (const { results } of differing) expect(results[0]).not.toEqual(results[1]);
    }),
  );
});
