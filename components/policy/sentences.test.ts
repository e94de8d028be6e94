import { expect, test } from "vitest";
import { policyChoices } from "@/lib/policy/predictions/choices";
import { gridOf } from "@/lib/policy/replay/grid";
import { replayRows } from "@/lib/policy/replay/replay";
import { PERCENT } from "@/lib/study/metric";
import { blockOf } from "@/lib/testing/cells";
import type { BlockReplay } from "@/lib/views/policy/page";
import { headline } from "./sentences";

function blockWith(choices: Record<string, string[]>): BlockReplay {
  const grid = gridOf(blockOf({ none: [0, 1, 0, 0, 0, 0], full: [1, 0, 1, 1, 1, 0] }));
  const policies = Object.entries(choices).map(([name, own]) =>
    policyChoices(grid, {
      name,
      origin: { kind: "imported" },
      predictions: [{ factors: {}, choices: own.map((choice, task) => [`task-${task + 1}`, choice]) }],
    })!,
  );
  return { tasks: 6, metric: PERCENT, rows: replayRows(grid, { alpha: 0, beta: 0 }, policies) } as BlockReplay;
}

test("only policies that cover the same tasks are ranked", () => {
  const whole = ["full", "none", "full", "full", "full", "full"];
  expect(headline(blockWith({ whole, worse: whole.with(0, "none") })).support).toContain("the best is whole");
  expect(headline(blockWith({ whole, lucky: whole.slice(0, 2) })).support).toMatch(
    /No policy is significantly better than the fixed choice\.$/,
  );
});
