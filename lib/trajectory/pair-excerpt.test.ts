import fc from "fast-check";
import { expect, test } from "vitest";
import { loadTokenCounter } from "@/lib/llm/tokens";
import type { Step } from "@/lib/study/episode";
import { pairExcerpt, type RunLog } from "./pair-excerpt";

const countTokens = await loadTokenCounter();
const run = (steps: Step[], more: Partial<RunLog> = {}): RunLog => ({
  ...{ result: "reward 0", context: null, checks: [], output: null, error: null },
  ...{ steps, ...more },
});
const words = (count: number, stem: string) => Array.from({ length: count }, (_, at) => `${stem}${at}`).join(" ");

test("a pair within the budget is whole", () => {
  const [look, mug, bowl] = [
    { action: "look", observation: "A shelf." },
    { action: "take mug" },
    { action: "take bowl" },
  ];
  const { json } = pairExcerpt(
    { task: "Fetch.", better: run([look, mug]), worse: run([look, bowl]) },
    1500,
    countTokens,
  );
  expect(JSON.parse(json)).toMatchObject({
    task: "Fetch.",
    actions_first_differ_at_step: 2,
    worse_run: {
      steps_in_all: 2,
      steps: [
        { step: 1, ...look },
        { step: 2, ...bowl },
      ],
    },
  });
});

test("any pair fits its budget, and keeps the words at which it parts and its last step", () => {
  const sizes = {
    shared: fc.nat(450),
    after: fc.nat(300),
    filler: fc.nat(400),
    budget: fc.integer({ min: 1500, max: 6000 }),
  };
  fc.assert(
    fc.property(fc.record(sizes), ({ shared, after, filler, budget }) => {
      const observation = words(filler, "行");
      const stretch = (count: number, verb: string) =>
        Array.from({ length: count }, (_, at) => ({ action: `${verb} ${at}`, observation }));
      const script = (word: string) => ({ action: `run ${words(filler, "a")} ${word} ${words(filler, "b")}` });
      const more = {
        context: words(20 * filler, "skill"),
        output: observation,
        checks: Array(50).fill({ name: "c", passed: false, evidence: observation }),
      };
      const [better, worse] = ["RIGHT", "WRONG"].map((word) =>
        run(
          [...stretch(shared, "go"), script(word), ...stretch(after, word.toLowerCase()), { action: `end ${word}` }],
          more,
        ),
      );
      const { json } = pairExcerpt({ task: words(filler, "t"), better: better!, worse: worse! }, budget, countTokens);
      expect(countTokens(json)).toBeLessThanOrEqual(budget);
      const shown = JSON.parse(json);
      const actionAt = (side: string, step: number) =>
        shown[side].steps.find((each: { step: number }) => each.step === step).action;
      expect(shown.actions_first_differ_at_step).toBe(shared + 1);
      expect(actionAt("better_run", shared + 1)).toContain("RIGHT");
      expect(actionAt("worse_run", shared + 1)).toContain("WRONG");
      expect(actionAt("worse_run", shared + after + 2)).toBe("end WRONG");
    }),
    { seed: 3, numRuns: 12 },
  );
});
