import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Step } from "@/lib/study/episode";
import { align, type Row } from "./align";

const run = (...actions: string[]): Step[] => actions.map((action) => ({ action }));
const drawn = (rows: Row[]): string[] =>
  rows.map(({ steps, kind }) => `${steps.map((step) => step ?? "-").join(" ")} ${kind}`);

const anyRun = fc.array(
  fc.record({
    action: fc.constantFrom("go to desk 1", "go to desk 2", "go to bed 1", "look", "open box", "open door", ""),
    observation: fc.constantFrom("Nothing happens.", "You see a pen."),
  }),
  { maxLength: 25, size: "max" },
);

function longestCommon(left: Step[], right: Step[]): number {
  let above = Array<number>(right.length + 1).fill(0);
  for (const { action } of left) {
    const row = [0];
    right.forEach((step, at) => row.push(step.action === action ? above[at]! + 1 : Math.max(above[at + 1]!, row[at]!)));
    above = row;
  }
  return above.at(-1)!;
}

describe("any alignment", () => {
  test("keeps every step of every run once and in order, with no empty row", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(anyRun, { minLength: 1, maxLength: 4 }), async (runs) => {
        const rows = await align(runs);
        runs.forEach((steps, index) => {
          expect(rows.flatMap((row) => row.steps[index] ?? [])).toEqual(steps.map((_, at) => at + 1));
        });
        expect(rows.filter((row) => row.steps.every((step) => step === null))).toEqual([]);
      }),
    );
  });

  test("pairs as many equal actions as a longest common subsequence has", async () => {
    await fc.assert(
      fc.asyncProperty(anyRun, anyRun, async (left, right) => {
        expect((await align([left, right])).filter((row) => row.kind === "same")).toHaveLength(
          longestCommon(left, right),
        );
      }),
    );
  });

  test("parts exactly where the actions first differ", async () => {
    await fc.assert(
      fc.asyncProperty(anyRun, anyRun, anyRun, async (opening, left, right) => {
        fc.pre(left[0]?.action !== right[0]?.action);
        const rows = await align([
          [...opening, ...left],
          [...opening, ...right],
        ]);
        expect(rows.findIndex((row) => row.kind !== "same")).toBe(opening.length);
      }),
    );
  });

  test("recovers planted insertions, deletions and substitutions", async () => {
    const edit = fc.constantFrom("same", "changed", "left-only", "right-only");
    const planted = fc.array(fc.tuple(edit, fc.constantFrom("go to", "open", "take"), fc.integer({ min: 1, max: 3 })), {
      maxLength: 30,
    });
    await fc.assert(
      fc.asyncProperty(planted, async (edits) => {
        // An untouched step between edits makes the planted script the only best one.
        const script = edits.flatMap(([kind, verb, times]) => [
          { kind: "same", verb },
          ...Array.from({ length: times }, () => ({ kind, verb })),
        ]);
        const left = script.flatMap(({ kind, verb }, at) => (kind === "right-only" ? [] : run(`${verb} shelf ${at}`)));
        const right = script.flatMap(({ kind, verb }, at) =>
          kind === "left-only" ? [] : run(`${verb} ${kind === "changed" ? "drawer" : "shelf"} ${at}`),
        );
        expect((await align([left, right])).map((row) => row.kind)).toEqual(script.map(({ kind }) => kind));
      }),
    );
  });
});

test.each<[string, Step[], Step[], string[]]>([
  [
    "a detour stays in one piece, and the runs rejoin",
    run("look", "go to sink", "take mug"),
    run("look", "go to bed", "open box", "go to sink", "take mug"),
    ["1 1 same", "- 2 right-only", "- 3 right-only", "2 4 same", "3 5 same"],
  ],
  ["unrelated actions do not pair", run("open box"), run("look"), ["1 - left-only", "- 1 right-only"]],
  [
    "a step pairs with the most similar of its verb",
    run("take red mug from shelf"),
    run("take pen", "take blue mug from shelf"),
    ["- 1 right-only", "1 2 changed"],
  ],
  [
    "a step pairs with a loop's first turn",
    run("wait", "look"),
    run("look", "look", "look"),
    ["1 - left-only", "2 1 same", "- 2 right-only", "- 3 right-only"],
  ],
  ["thoughts do not count", [{ thought: "a", action: "look" }], [{ thought: "b", action: "look" }], ["1 1 same"]],
  ["nor do ReAct's thinking actions", run("think: find it"), run("think: it is near"), ["1 1 same"]],
  ["nor does spacing in a text action", run("go  to bed "), run("go to bed"), ["1 1 same"]],
  ["spacing in a tool call does", [{ tool: "py", action: "py  x" }], [{ tool: "py", action: "py x" }], ["1 1 changed"]],
  ["an empty run is all gaps", [], run("look"), ["- 1 right-only"]],
])("%s", async (_, left, right, expected) => {
  expect(drawn(await align([left, right]))).toEqual(expected);
});

test("a third run joins a detour that only the second took", async () => {
  expect(drawn(await align([run("a", "c"), run("a", "b", "c"), run("b", "c")]))).toEqual([
    "1 1 - left-only",
    "- 2 1 right-only",
    "2 3 2 same",
  ]);
});

test("refuses runs past the limit, unless they are alike up to there", async () => {
  const long = (action: string): Step[] => Array.from({ length: 7100 }, () => ({ action }));
  await expect(align([long("a"), long("b")])).rejects.toThrow("7,100 and 7,100 steps are too long");
  expect(await align([long("a"), long("a")])).toHaveLength(7100);
});
