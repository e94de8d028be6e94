import { expect, test } from "vitest";
import { diffText } from "@/cli/diff-text";
import { pinnedQuery } from "@/components/compare/address";
import type { Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import type { CompareOptions } from "@/lib/study/task-list";
import { experimentWith } from "@/lib/testing/database";
import { recordsOf } from "@/lib/testing/records";
import { loadSelection } from "../experiment/study";
import { contextView } from "./context";
import { diffRecord, diffView } from "./diff";
import { episodeView, stepView } from "./episode";
import { compareView, type CompareView } from "./page";

const run = (name: string, task_id: string, reward: number, actions: string[], more: object = {}): object => ({
  interface: name,
  task_id,
  reward,
  backend: "small",
  trajectory: actions.map((action) => ({ action })),
  ...more,
});

const STUDY = [
  run("none", "tie", 1, ["look"]),
  run("full", "tie", 1, ["look"]),
  run("compressed", "tie", 1, ["look"]),
  run("none", "lost", 1, ["look", "take mug"]),
  run("full", "lost", 1, ["look", "take mug"]),
  run("full", "lost", 0, ["look", "open box", "take pen"]),
  run("compressed", "lost", 1, ["look", "take mug"]),
  run("full", "lost", 1, ["take mug"], { backend: "large" }),
  run("compressed", "lost", 1, [], { backend: "large", trajectory: undefined }),
  run("full", "alone", 1, ["look"]),
];

const selectionIn = (experiment: Experiment, query: RawOptions = {}): Promise<Selection> =>
  loadSelection(experiment, selectionOptions(query));

const opener =
  (experiment: Experiment) =>
  async (query: RawOptions): Promise<CompareView> =>
    compareView(experiment, await selectionIn(experiment, query), query);

const shown = (view: CompareView): string[] => view.alignment!.episodes.map(({ name, repeat }) => `${name} #${repeat}`);

test("Compare opens on the task and repeats where full loses to compressed, and takes any other choice", async () => {
  const experiment = await experimentWith(STUDY);
  const open = opener(experiment);
  const view = await open({});
  expect(view).toMatchObject({ taskId: "lost", list: { position: 1, total: 2, previous: null, next: "tie" } });
  expect(shown(view)).toEqual(["full #1", "compressed #0"]);
  expect(view.strip.rows.map((row) => [row.compared, row.shared, row.parts])).toEqual([
    ["none", 2, false],
    ["compressed", 2, false],
    ["full", 1, true],
  ]);

  const task = "lost";
  expect(shown(await open({ task, right: "full", left: "none", also: "compressed" }))).toEqual([
    "none #0",
    "full #1",
    "compressed #0",
  ]);
  expect(shown(await open({ task, backend: "small", left: "full", right: "full" }))).toEqual([
    "full · repeat 0 #0",
    "full · repeat 1 #1",
  ]);
  expect(shown(await open({ task, backend: "small", left: "full", right: "full", right_backend: "large" }))).toEqual([
    "full · small #1",
    "full · large #0",
  ]);
  expect((await open({ task: "alone" })).sides.map((side) => side.repeat)).toEqual([0, null]);
  expect((await open({ task, pattern: "hurt", interface: "full" })).list).toMatchObject({ fromTasks: true, total: 1 });
  await expect(open({ task: "los" })).rejects.toThrow(/has the task "los".*\n {2}lost/);
  await expect(open({ task, left_repeat: 7 })).rejects.toThrow("no repeat 7 of this task. Choose from: 0, 1.");
});

test("a diff needs one block, and has rows only when both sides have steps", async () => {
  const experiment = await experimentWith(STUDY);
  const diff = async (backend?: string, left_repeat?: number) =>
    diffRecord(await diffView(experiment, await selectionIn(experiment, { backend }), { task: "lost", left_repeat }));
  await expect(diff()).rejects.toThrow("Choose one with");
  expect(await diff("small", 0)).toMatchObject({ first_divergence: null, left: { repeat: 0 } });
  expect(await diff("small")).toMatchObject({
    first_divergence: 1,
    rows: [
      { left: 1, right: 1, kind: "same" },
      { left: 2, right: null, kind: "left-only" },
      { left: 3, right: 2, kind: "changed" },
    ],
  });
  expect(await diff("large")).toMatchObject({
    rows: [],
    summary: "The log has no trajectory for compressed.",
    right: { reward: 1 },
  });
});

test("long texts and contexts come on demand, masked, and no escape reaches a terminal", async () => {
  const key = `sk-${"Zq81".repeat(8)}`;
  const hostile = "\x1b]0;title\x07\x1b[2Jwiped\x9b31m\r\u202e";
  const long = `${"line of output\n".repeat(6000)}${key}`;
  const experiment = await experimentWith([
    run("full", "t\x1b[2J", 0, [], {
      trajectory: [{ action: hostile, thought: key, observation: long }],
      context: long,
      error: hostile + key,
      task: hostile + key,
    }),
    run("none", "t\x1b[2J", 1, ["look"]),
  ]);
  const view = await diffView(experiment, await selectionIn(experiment), {});
  const episode = view.episodes[1]!.key;
  expect(view.runs[1]!.steps[0]).toMatchObject({ clipped: true, thought: "[masked]" });
  expect(view.runs[1]!.steps[0]!.observation).toHaveLength(3001);
  expect((await stepView(experiment, episode, 1)).observation).toMatch(/output\n\[masked]$/);
  const last = await contextView(experiment, episode, { part: 3 });
  expect(last).toMatchObject({ parts: 3, passages: [{ text: expect.stringMatching(/output\n\[masked]$/) }] });

  const text = diffText(view, { width: 80, colour: false, whole: false });
  expect(text).toContain("wiped");
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]|Zq81/u);
  expect(Math.max(...text.split("\n").map((line) => line.length))).toBe(80);
});

test("a hurt task opens on what hurt it and on a pair that got worse, from a list that names nothing", async () => {
  const rewards = { none: [[0, 1, 1], 1, 0], hint: [[1, 0, 0], 1, 1], compressed: [1, 1, 0], full: [1, 0, 0] };
  const experiment = await experimentWith(
    Object.entries(rewards).flatMap(([name, own]) => recordsOf({ interface: name }, own)),
  );
  const open = opener(experiment);
  const first = await open({ pattern: "hurt" });
  expect(first).toMatchObject({ taskId: "task-2", list: { move: "hurt", total: 2, next: "task-1" } });
  expect(shown(first)).toEqual(["none #0", "full #0"]);
  expect(shown(await open({ pattern: "hurt", task: "task-1" }))).toEqual(["none #1", "hint #1"]);
  expect(shown(await open({ pattern: "helped", task: "task-3" }))).toEqual(["none #0", "hint #0"]);

  const diff = async (asked: CompareOptions): Promise<string[]> =>
    (await diffView(experiment, await selectionIn(experiment), asked)).episodes.map(
      (each) => `${each.name} ${each.reward}`,
    );
  expect(await diff({ task: "task-1" })).toEqual(["none 1", "hint 0"]);
  expect(await diff({ task: "task-1", left: "hint" })).toEqual(["hint 0", "none 1"]);
  expect(await diff({ task: "task-2" })).toEqual(["full 0", "compressed 1"]);
});

test("two models are compared as interfaces are, on a cost too", async () => {
  const experiment = await experimentWith([
    run("full", "t", 1, ["a", "b"], { backend: "new" }),
    run("full", "t", 0, ["a", "b", "c", "d"], { backend: "new" }),
    run("full", "t", 1, ["a", "b", "c"], { backend: "base" }),
    run("full", "t", 1, ["a"], { backend: "base" }),
  ]);
  const view = await opener(experiment)({ metric: "steps" });
  expect(shown(view)).toEqual(["base #1", "new #1"]);
  expect(view.alignment!.explanation.outcomes).toContain("base took 1 step (passed) and new took 4 steps (failed).");
  const diff = async (asked: CompareOptions, query?: RawOptions) =>
    diffRecord(await diffView(experiment, await selectionIn(experiment, query), asked));
  expect(await diff({ task: "t" })).toMatchObject({
    left: { backend: "base", reward: 1, metric: "reward", factors: {} },
    right: { backend: "new", reward: 0 },
  });
  expect(await diff({ left_backend: "new" })).toMatchObject({ left: { backend: "new" }, right: { backend: "base" } });
  expect(await diff({ left: "full", right: "full" }, { backend: "new" })).toMatchObject({
    left: { backend: "new", repeat: 0 },
    right: { backend: "new", repeat: 1 },
  });
});

test("a side can take its own value of any factor", async () => {
  const experiment = await experimentWith([
    run("none", "t", 1, ["look"]),
    ...[1, 2].map((version) => run("full", "t", version - 1, ["look"], { factors: { version } })),
  ]);
  const open = opener(experiment);
  const query = { where: "version=1", left: "full", right: "full" };
  const view = await open({ ...query, right_where: "version=2" });
  expect(shown(view)).toEqual(["full · version 1 #0", "full · version 2 #0"]);
  expect(shown(await open({ where: "version=1", ...pinnedQuery(view, {}) }))).toEqual(shown(view));
  await expect(open({ ...query, right_where: "version=3" })).rejects.toThrow("Choose from: 1, 2.");
  await expect(open({ ...query, right_where: "version" })).rejects.toThrow("right_where: expected NAME=VALUE");
  await expect(open({ ...query, right: "none", right_where: "version=2" })).rejects.toThrow(
    "was not run with version 2",
  );
});

test("an episode opens outside the filters, with its output, checks and fields masked", async () => {
  const key = `sk-${"Zq81".repeat(8)}`;
  const experiment = await experimentWith([
    run("full", "t", 1, ["look"], {
      output: `Done with ${key}`,
      checks: [{ name: "compiles", passed: false, evidence: `\x1b[31m${key}` }],
      db_password: "hunter-22",
      metrics: { retries: 2 },
    }),
    run("full", "t", 1, ["look"], { backend: "large" }),
  ]);
  const { episodes } = await diffView(experiment, await selectionIn(experiment), { left: "small" });
  const view = await episodeView(
    experiment,
    await selectionIn(experiment, { compare: "interface", backend: "large" }),
    episodes[0]!.key,
  );
  expect(view).toMatchObject({
    output: "Done with [masked]",
    checks: [{ name: "compiles", passed: false, evidence: "[masked]" }],
    home: { backend: [] },
    alignment: { episodes: [{ metrics: { retries: 2, steps: 1 } }] },
  });
  expect(JSON.stringify(view)).not.toMatch(/Zq81|hunter/);
});

test("each side has its own checks and output", async () => {
  const extras = { output: "Done.", checks: [{ name: "compiles", passed: true }] };
  const experiment = await experimentWith([run("none", "t", 0, ["look"]), run("full", "t", 1, ["look"], extras)]);
  const view = await compareView(experiment, await selectionIn(experiment), {});
  expect(view.alignment!.extras).toEqual([{ output: null, checks: [] }, extras]);
});
