import { expect, test } from "vitest";
import { selected, type Rewards } from "@/lib/testing/cells";
import { solving } from "@/lib/testing/records";
import { episodesWith } from "@/lib/testing/study";
import { answerOf } from "./answer";
import { blockFindings } from "./findings";

function answer(runs: Record<string, number[]>) {
  const selection = selected(
    Object.entries(runs).flatMap(([name, rewards]) => episodesWith({ interface: name }, rewards)),
  );
  return answerOf(selection, selection.blocks[0]!, blockFindings(selection, selection.blocks[0]!))!;
}

test("one comparison is given on the tasks that both sides have", () => {
  const { lead, support } = answer({ none: solving(2, 10), full: solving(20, 20) });
  expect(lead).toBe("“full” is better than “none”: +80.0 points on 10 paired tasks.");
  // Eight gains and no loss: 2 / 2⁸.
  expect(support).toMatch(/^95% CI .*, p = 0\.008\.$/);
});

test("a small study that finds nothing says that it is small", () => {
  const { lead, support } = answer({ none: [1, 0, 1], full: [0, 1, 1] });
  expect(lead).toContain("“full” is not significantly different from “none”");
  expect(support).toContain("The study is too small to detect a change.");
});

test("several comparisons give the tests, and then the leader", () => {
  const { lead, support } = answer({ none: solving(20, 40), hint: solving(33, 40), full: solving(10, 40) });
  expect(lead).toBe("“full” is worse than “none”; “hint” is better than “none”.");
  expect(support).toMatch(/^“hint” scores highest, 82\.5% on 40 tasks/);
});

test("an interval that excludes 0 beside a test that finds nothing is explained", () => {
  // From R's contingencytables: six gains and 16 losses in 161 give −0.124023 to −0.005433, and p = 0.052479.
  const none = solving(155, 161);
  const { lead, support } = answer({ none, full: none.map((_, task) => Number(task >= 16)) });
  expect(lead).toContain("“full” is not significantly different from “none”");
  expect(support).toContain("95% CI −12.4 to −0.5, p = 0.052; the interval excludes 0, but the test is stricter.");
});

test("a lead that only the baseline's smaller family shows is not denied without a reason", () => {
  // Eight gains and no loss: 2 / 2⁸, which is 0.031 among four comparisons and 0.078 among ten.
  const none = solving(10, 20);
  const { lead, support } = answer({ none, hint: none, compressed: none, workflow: none, full: solving(18, 20) });
  expect(lead).toBe("“full” is better than “none”.");
  expect(support).toContain("but after adjusting for all pairs is not significantly different from “none”");
});

test("the order of repeats does not choose between tied leaders", () => {
  const up = Array<number[]>(2).fill([0.1, 0.2, 0.3]);
  const down = up.map((cell) => cell.toReversed());
  const findings = (none: Rewards, full: Rewards) => {
    const selection = selected([...episodesWith({}, none), ...episodesWith({ interface: "full" }, full)]);
    return blockFindings(selection, selection.blocks[0]!);
  };
  expect(findings(up, down)).toEqual(findings(down, up));
});
