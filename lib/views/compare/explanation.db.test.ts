import { expect, test } from "vitest";
import { diffText } from "@/cli/diff-text";
import { describeList } from "@/components/tasks/describe-list";
import type { Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { experimentWith } from "@/lib/testing/database";
import { recordsOf } from "@/lib/testing/records";
import { compareView } from "@/lib/views/compare/page";
import { loadSelection } from "@/lib/views/experiment/study";
import { tasksView } from "@/lib/views/tasks/page";
import { reportHtml } from "../report/html";
import { reportView } from "../report/report";
import { diffRecord, diffView } from "./diff";
import { reasonsOf } from "./reasons";

const everything = (experiment: Experiment): Promise<Selection> => loadSelection(experiment, selectionOptions());

const study = (runs: Record<string, Parameters<typeof recordsOf>[1]>): ReturnType<typeof experimentWith> =>
  experimentWith(Object.entries(runs).flatMap(([name, rewards]) => recordsOf({ interface: name }, rewards)));

test("Compare tells the pair on show from the cells that it comes from", async () => {
  const experiment = await study({ none: [[1, 1, 1, 0, 0], 1], full: [[1, 1, 1, 1, 0, null], 0] });
  const summary = async (query: RawOptions): Promise<string> =>
    (await compareView(experiment, await everything(experiment), query)).alignment!.explanation.outcomes;
  expect(await summary({ task: "task-1" })).toContain(
    "In this pair of repeats, none failed and full passed. " +
      "Over all repeats of the task, none passed 3 of 5 and full passed 4 of 5 (1 more unscored).",
  );
  expect(await summary({ task: "task-1", left: "none", right: "none" })).toContain("the task, none passed 3 of 5.");
  expect(await summary({ task: "task-2" })).toContain("On this task none passed and full failed.");
});

test("Compare never sets an episode against itself", async () => {
  const experiment = await study({ full: [1] });
  const view = await compareView(experiment, await everything(experiment), {});
  expect(view.alignment!.episodes).toHaveLength(1);
  expect(view.alignment!.explanation.outcomes).toContain("On this task full passed. There is no second episode");
});

test("Tasks repeats the mean that led to it", async () => {
  const experiment = await study({ none: [[1, 0], 0, 0, 0], full: [1, 1, 0, null] });
  const sentence = async (name: string): Promise<string> =>
    describeList(await tasksView(experiment, await everything(experiment), { interface: name }));
  expect(await sentence("full")).toContain("full scores 66.7%, passing 2 of 3 scored tasks.");
  expect(await sentence("none")).toContain("none scores 12.5% on 4 scored tasks.");
});

const pair = (none: object, full: object): ReturnType<typeof experimentWith> =>
  experimentWith([
    { interface: "none", task_id: "t", reward: 1, ...none },
    { interface: "full", task_id: "t", reward: 0, ...full },
  ]);

test("the page, diff and the report give one explanation, with secrets masked and markup as text", async () => {
  const key = `sk-${"Zq81".repeat(8)}`;
  const experiment = await pair(
    {
      checks: [{ name: "<b>sums</b>", passed: true }],
      output: "Six.",
      trajectory: [{ action: "add two and four", observation: "6" }],
    },
    {
      checks: [{ name: "<b>sums</b>", passed: false, evidence: `got 8 from ${key}\nassert 8 == 6` }],
      error: "Traceback (most recent call last):\n  File x\nOverflowError: too large",
      context: `# Sums\n\nThe key is ${key}\nmultiply both numbers with abacus`,
      trajectory: [{ action: "multiply both numbers with abacus", observation: "8" }],
    },
  );
  const reasons = [
    "full ended with the error “OverflowError: too large”.",
    "full fails 1 check that none passes: “<b>sums</b>”, with “got 8 from [masked]”.",
    "At step 1, the action of full repeats skill text that only it saw (Sums): “multiply both numbers with abacus”.",
    "none uses “add” (from step 1), and full never does.",
    "The runs diverge at step 1: none did “add two and four” where full did “multiply both numbers with abacus”.",
  ];
  const selection = await everything(experiment);
  const page = await compareView(experiment, selection, {});
  expect(reasonsOf(page.alignment!).map(({ text }) => text)).toEqual(reasons);

  const view = await diffView(experiment, selection, { task: "t" });
  const record = diffRecord(view);
  expect(record).toMatchObject({
    outcomes: "On this task none passed and full failed.",
    summary: reasons[4],
    clues: reasons.slice(0, 4).map((text) => ({ text })),
    checks: [{ name: "<b>sums</b>", left: { passed: true }, right: { passed: false } }],
    copied: [{ side: "right", step: 1, passage: "The key is [masked]\nmultiply both numbers with abacus" }],
    left: { output: "Six." },
  });
  const text = diffText(view, { width: 200, colour: false, whole: false });
  for (const part of [...reasons, "assert 8 == 6", "Six.", "Skill text, in Sums:"]) expect(text).toContain(part);

  const report = await reportView(experiment, {});
  expect(report.blocks[0]!.hurt[0]!.reasons).toEqual(reasons);
  const html = reportHtml({ ...report, figures: [], tables: [] });
  expect(html).toContain("assert 8 == 6");
  expect(html).not.toContain("<b>sums");
  expect(JSON.stringify([page, record, text, html])).not.toContain("Zq81");

  const named = await reportView(experiment, { names: "full=Whole" });
  expect(named.blocks[0]!.hurt[0]!.outcomes).toBe("On this task none passed and Whole failed.");
});

test("where the log gives no reason, Compare says so", async () => {
  const experiment = await pair({ trajectory: [{ action: "say 6" }] }, { trajectory: [{ action: "say 8" }] });
  const { alignment } = await compareView(experiment, await everything(experiment), {});
  expect(alignment!.explanation.clues.map(({ text }) => text)).toEqual([
    "The log has no checks, so it does not say what the grader found wrong with full.",
  ]);
});

test.each<[RawOptions, object | null]>([
  [
    { step: "1", q: "apple" },
    { run: 0, step: 1 },
  ],
  [
    { step: "1", q: "ripe pear" },
    { run: 1, step: 1 },
  ],
  [
    { step: "1", q: "ripe", left_repeat: "0" },
    { run: 0, step: 1 },
  ],
  [{ step: "2" }, { run: 0, step: 2 }],
  [{ step: "3" }, null],
  [{ step: "first" }, null],
])("the address %j asks for %j", async (query, place) => {
  const long = (fruit: string): object => ({
    action: "look",
    observation: `${"x ".repeat(4000)}ripe ${fruit}${" y".repeat(4000)}`,
  });
  const experiment = await pair({ trajectory: [long("apple"), { action: "leave" }] }, { trajectory: [long("pear")] });
  const { alignment } = await compareView(experiment, await everything(experiment), { task: "t", ...query });
  expect(alignment!.sought).toEqual(place);
});
