import { expect, test } from "vitest";
import { selectionOptions } from "@/lib/study/parse-options";
import { experimentWith } from "@/lib/testing/database";
import { loadSelection } from "../experiment/study";
import { logWarnings } from "../figures/output";
import { outputSpec } from "../figures/output-spec";
import { overviewView } from "../overview/page";
import { loadTable } from "../table/load";
import { loadTransferView } from "../transfer/page";
import { loadGradingFindings } from "./grading";

/** `marks` has a character for each of the checks c0, c1…: 1 passed, 0 failed, and a dot was not graded. */
const run = (name: string, task: string, marks: string) => ({
  interface: name,
  task_id: task,
  steps: marks.length,
  checks: [...marks].flatMap((mark, at) => (mark === "." ? [] : { name: `c${at}`, passed: mark === "1" })),
});

test("a gain that comes from dropped checks is flagged wherever the gain is shown", async () => {
  const experiment = await experimentWith([
    ...[run("none", "a", "1100"), run("full", "a", "11..")],
    ...[run("none", "b", "10"), run("full", "b", "11")],
  ]);
  const selection = await loadSelection(experiment, selectionOptions({}));
  const headline = "“full” and “none” were graded on different checks in 1 task whose reward changed.";
  const detail =
    "The change there may come from the grader. On those tasks “full” fixes 0 and breaks 0 of 2 checks, with 2 more graded on one side only.";
  expect((await overviewView(experiment, selection)).warnings).toMatchObject([{ headline, detail }]);
  for (const query of [{}, { scope: "all" }]) {
    const { block, all } = await loadTransferView(experiment, selection, query);
    expect((block ?? all)!.caveats).toMatchObject([{ headline }]);
  }
  expect((await loadTable(experiment, "transfer", {})).notes).toContain(`${headline} ${detail}`);
  expect((await loadTable(experiment, "findings", {})).rows[0]).toMatchObject({ kind: "different-checks" });
  expect(await logWarnings(experiment, outputSpec({ figure: "transfer" }))).toEqual([`${headline} ${detail}`]);
});

test.each([
  ["the reward is the same", [run("none", "a", "11."), run("full", "a", "111")], {}],
  ["one side has no checks", [{ interface: "none", task_id: "a", reward: 0 }, run("full", "a", "11")], {}],
  ["the task is on one side", [run("none", "a", "10"), run("full", "a", "11"), run("full", "b", "111")], {}],
  ["another metric is compared", [run("none", "a", "100"), run("full", "a", "1")], { metric: "steps" }],
])("nothing is flagged when %s", async (_, episodes, query) => {
  const experiment = await experimentWith(episodes);
  expect(await loadGradingFindings(experiment, await loadSelection(experiment, selectionOptions(query)))).toEqual([]);
});
