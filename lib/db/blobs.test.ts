import fc from "fast-check";
import { expect, test } from "vitest";
import type { Step } from "@/lib/study/episode";
import { packText, textOfSteps, unpackSteps } from "./blobs";

const stored = (steps: Step[]): Step[] => unpackSteps(packText(textOfSteps(steps)));

test("steps come back as they were, whatever their texts hold", () => {
  const unit = fc.constantFrom("a", "\n", "\0", '"', "é", "\uFEFF", "語", "😀");
  const text = fc.string({ unit });
  const step = fc.record(
    { thought: text, action: text, observation: text, tool: text, failed: fc.boolean() },
    { requiredKeys: ["action"], noNullPrototype: true },
  );
  fc.assert(fc.property(fc.array(step), (steps) => void expect(stored(steps)).toStrictEqual(steps)));
});

test("halves of a surrogate pair stay in their own texts", () => {
  const steps = [{ action: "cut \uD83D", observation: "\uDE00 off" }];
  expect(stored(steps)).toStrictEqual(steps);
});

test.each([87_000, 88_000])("a text of %i three-byte characters is whole", (length) => {
  const steps = [{ action: "語".repeat(length) }];
  expect(stored(steps)).toStrictEqual(steps);
});

test("steps that an earlier release stored as JSON are read", () => {
  expect(unpackSteps(packText('[{"action":"look\\nup","failed":true}]'))).toStrictEqual([
    { action: "look\nup", failed: true },
  ]);
});
