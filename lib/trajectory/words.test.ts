import fc from "fast-check";
import { expect, test } from "vitest";
import { diffContexts, PART_LENGTH, splitParts } from "./context-diff";
import { cut, endsOf, gistOf } from "./cut";
import { markQuery } from "./terms";
import { markWords, type Piece } from "./words";

const drawn = (pieces: Piece[]): string => pieces.map(({ text, marked }) => (marked ? `[${text}]` : text)).join("");
const anyText = fc.string({
  unit: fc.oneof(fc.constantFrom(" ", "\n", "go", "-"), fc.string({ unit: "grapheme", maxLength: 2 })),
});

test.each([
  ["take mug 1 from desk 2", "take pen 1 from desk 3", "take [mug] 1 from desk [2]"],
  ["put the red mug down", "put the pen down", "put the [red mug] down"],
  ["Nothing happens.", "You arrive at a desk with two pens.", "Nothing happens."],
])("marks %j against %j", (text, other, expected) => {
  expect(drawn(markWords(text, other))).toBe(expected);
});

test("marking never changes a text", () => {
  fc.assert(
    fc.property(anyText, anyText, (text, other) => {
      for (const pieces of [markWords(text, other, { always: true }), markQuery(text, other)]) {
        expect(pieces.map((piece) => piece.text).join("")).toBe(text);
      }
    }),
  );
});

test("a folded output keeps its last lines", () => {
  expect(endsOf("```console\na\n\nb\nc\nd\ne\n2 failed\n```", 4, 100)).toBe("a\nb\n⋮\ne\n2 failed");
});

test.each([
  ["You see a desk.\nYour task is to: find a pen.\n", "find a pen."],
  ["Two files differ.\nYour task is to:\n1. Compare them", "Two files differ. Your task is to: 1. Compare them"],
])("the gist of %j", (prompt, gist) => {
  expect(gistOf(prompt, 100)).toBe(gist);
});

test("cutting never splits a character", () => {
  expect([cut("a😀b", 2), cut("a😀b", 3), cut("a😀b", 4, 2)]).toEqual(["a", "a😀", "😀b"]);
});

test("a context diff keeps three lines around a change", () => {
  const lines = (changed: string): string => [..."abcdefghij", changed, "k"].join("\n");
  expect(diffContexts(lines("old"), lines("new")).filter((each) => !("text" in each) || each.text)).toEqual([
    { kind: "skipped", lines: 7 },
    { kind: "same", text: "h\ni\nj\n" },
    { kind: "removed", text: "old\n" },
    { kind: "added", text: "new\n" },
    { kind: "same", text: "k" },
  ]);
});

test("parts are bounded and add up to the text", () => {
  const line = fc.integer({ min: 0, max: 60_000 }).map((length) => `${"x".repeat(length)}\n`);
  fc.assert(
    fc.property(fc.array(fc.array(line, { maxLength: 4 }), { maxLength: 4 }), (stretches) => {
      const parts = splitParts(stretches.map((lines) => ({ kind: "same", text: lines.join("") })));
      const texts = parts.map((part) => part.map((passage) => ("text" in passage ? passage.text : "")).join(""));
      expect(texts.join("") === stretches.flat().join("")).toBe(true);
      expect(Math.max(...texts.map((text) => text.length))).toBeLessThanOrEqual(PART_LENGTH);
    }),
    { numRuns: 40 },
  );
});
