import fc from "fast-check";
import { expect, test } from "vitest";
import { holdsPhrase, parseQuery, wordsOf } from "./phrase";
import { bestMatch, indexTerms, markQuery } from "./terms";

test.each([
  ["Go to Café, go!", ["go", "to", "café", "go·to", "to·café", "café·go"]],
  ["report-7.csv", ["report", "7", "csv", "report·7", "7·csv"]],
  ["打开fridge", ["打", "开", "fridge", "打·开", "开·fridge"]],
  [`"*' -- ()`, []],
])("the terms of %j", (action, terms) => {
  expect(indexTerms([{ action }])).toEqual(terms);
});

test("no pair of words spans two texts", () => {
  expect(indexTerms([{ action: "a", observation: "b" }, { action: "c" }])).toEqual(["a", "b", "c"]);
});

test.each([
  ['"red mug" on shelf-2', [["red", "mug"]], [["on"], ["shelf", "2"]]],
  [
    "„red mug“ “a b”",
    [
      ["red", "mug"],
      ["a", "b"],
    ],
    [],
  ],
  ['a 5" nail', [], [["a"], ["5"], ["nail"]]],
  ['"" "?" a', [], [["a"]]],
])("reads the query %s", (query, phrases, parts) => {
  expect(parseQuery(query)).toMatchObject({ phrases, parts });
});

test("a text holds a phrase when its words have that run", () => {
  const text = (maxLength: number) => fc.string({ unit: fc.constantFrom(..."aB1é冰𝐱 -\n"), maxLength });
  fc.assert(
    fc.property(text(30), text(4), (haystack, sought) => {
      const phrase = wordsOf(sought);
      const holds = phrase.length > 0 && ` ${wordsOf(haystack).join(" ")} `.includes(` ${phrase.join(" ")} `);
      expect(holdsPhrase(haystack, phrase)).toBe(holds);
      expect(markQuery(haystack, `"${sought}"`).some(({ marked }) => marked)).toBe(holds);
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['"the egg"', "The pan, [the  egg], an egg."],
  ["the egg", "The pan, [the  egg], an egg."],
  ["egg the", "[The] pan, [the]  [egg], an [egg]."],
  ['"an egg" pan', "The [pan], the  egg, [an egg]."],
  ['"egg the"', "The pan, the  egg, an egg."],
])("marks %s", (query, expected) => {
  const pieces = markQuery("The pan, the  egg, an egg.", query);
  expect(pieces.map(({ text, marked }) => (marked ? `[${text}]` : text)).join("")).toBe(expected);
});

test("a match is the step with the phrase, then the one with most words", () => {
  const steps = [
    { action: "open box" },
    { action: "look", observation: "A box, which is red." },
    { action: "take red box" },
  ];
  expect(bestMatch(steps, "RED box")).toEqual({ step: 3, snippet: "take red box", exact: true });
  expect(bestMatch(steps, "red which open")).toEqual({ step: 2, snippet: "A box, which is red.", exact: false });
  expect(bestMatch(steps, '"take red" which is a')).toMatchObject({ step: 3 });
  expect(bestMatch(steps, "mug")).toBeNull();
});

test("a snippet shows the phrase deep in a long output that has its words all over", () => {
  const observation = `${"noise ".repeat(900)}noise needle${" noise".repeat(900)}`;
  expect(bestMatch([{ action: "cat", observation }], "noise needle")!.snippet).toMatch(/^….{60}noise needle.{128}…$/);
});
