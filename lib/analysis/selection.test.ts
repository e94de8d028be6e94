import { expect, test } from "vitest";
import { facetOf } from "@/lib/study/factor";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { selected, type Rewards } from "@/lib/testing/cells";
import { episode, episodesWith, studyOf, type TestEpisode } from "@/lib/testing/study";
import { describeFactors } from "@/lib/text/condition";
import { caveatsOf } from "./findings/caveats";
import { meanOf } from "./means";
import { resultRows } from "./results";
import { chooseBlock, defaultBaseline, select, whyNoBaseline, type Selection } from "./selection";
import { transferRows } from "./transfer";

const run = (fields: Partial<TestEpisode>, rewards: Rewards = [1, 0]) => episodesWith(fields, rewards);
/** Each block's members, with its baseline's other factors. */
const shapeOf = ({ blocks }: Selection) =>
  blocks.map(({ factors, members, baseline }) => ({
    block: describeFactors(factors),
    members: members.map(({ compared }) => compared),
    baseline: baseline && describeFactors(baseline.condition),
  }));
const bare = { benchmark: "unknown", backend: "unknown" };

test("the most specific baseline wins, and one that lacks a factor serves any value of it", () => {
  const episodes = [
    ...run({ ...bare }),
    ...run({ ...bare, factors: { temperature: 0.2 } }),
    ...[0.2, 0.8].flatMap((temperature) => run({ ...bare, interface: "hint", factors: { temperature } })),
  ];
  expect(shapeOf(selected(episodes))).toEqual([
    { block: "temperature 0.2", members: ["none", "hint"], baseline: "temperature 0.2 · none" },
    { block: "temperature 0.8", members: ["none", "hint"], baseline: "none" },
  ]);
});

test("the only baseline of a benchmark and backend serves every block, whatever the filters, and a caveat says so", () => {
  const episodes = [
    ...run({ factors: { iteration: 1 } }),
    ...[1, 2].flatMap((iteration) => run({ interface: "full", factors: { iteration } })),
  ];
  const selection = selected(episodes, { where: "iteration=2" });
  expect(shapeOf(selection)).toMatchObject([{ baseline: "bench · model · iteration 1 · none" }]);
  expect(caveatsOf(selection)[0]!.headline).toBe("“none” ran only with iteration 1.");
});

test("where baselines fit equally the user is asked, and a filter answers", () => {
  const episodes = [
    ...run({ source: "top" }),
    ...run({ library_size: 10 }),
    ...run({ interface: "full", source: "top", library_size: 10 }),
  ];
  expect(whyNoBaseline(selected(episodes))).toMatch(/^Several baselines fit bench · model · top · 10 skills equally/);
  expect(shapeOf(selected(episodes, { library_size: "10" }))).toMatchObject([
    { baseline: "bench · model · 10 skills · none" },
  ]);
});

test("backends are compared only under the same interface and source", () => {
  const episodes = [
    ...run({ backend: "a" }),
    ...run({ backend: "a", interface: "hint", source: "bm25" }),
    ...run({ backend: "b" }),
    ...run({ backend: "b", interface: "hint", source: "vector" }),
    ...run({ backend: "b", interface: "full" }),
  ];
  expect(transferRows(selected(episodes, { compare: "backend" }))).toMatchObject([
    { block: { interface: "none" }, compared: "b", baseline: "a" },
  ]);
});

test("a study with one interface compares what does differ", () => {
  const episodes = ["b", "a"].flatMap((backend) => run({ backend, interface: "default" }));
  expect(selected(episodes)).toMatchObject({ compare: { name: "backend" }, baseline: "a" });
  expect(selected(episodes, { baseline: "none" })).toMatchObject({ compare: { name: "interface" } });
});

test("numbers are in order of size, and are found however they are typed", () => {
  const episodes = [10, 9, 0.5, -1].flatMap((k) => run({ factors: { top_k: k } }));
  expect(shapeOf(selected(episodes, { compare: "Top K", baseline: "0.50" }))).toMatchObject([
    { members: ["-1", "0.5", "9", "10"], baseline: expect.stringContaining("top k 0.5") },
  ]);
});

test("a filter on an attribute selects tasks, and drops a benchmark that has none of them", () => {
  const episodes = ["none", "full"].flatMap((name) => [
    ...["heat", "heat", "cool"].map((category, task) =>
      episode({ interface: name, taskId: `t${task}`, category, reward: task % 2 }),
    ),
    ...run({ interface: name, benchmark: "other" }),
  ]);
  const rows = resultRows(selected(episodes, { where: "category=heat" }));
  expect(rows.map(({ episodes: count, outcome }) => [count, outcome.mean])).toEqual([
    [2, 0.5],
    [2, 0.5],
  ]);
});

test("shared tasks are the same in every block that shares a baseline", () => {
  const episodes = [
    ...run({}, [0, 0, 1, 1]),
    ...run({ interface: "hint", source: "main" }, [1, 1, 1, 1]),
    ...run({ interface: "hint", source: "pilot" }, [[], [], 1, 1]),
  ];
  expect(transferRows(selected(episodes, { shared_tasks: "1" })).map(({ delta }) => [delta.n, delta.mean])).toEqual([
    [2, 0],
    [2, 0],
  ]);
});

test("an outage counts in no metric, unless unscored episodes are asked to count", () => {
  const episodes = [
    episode({ taskId: "a", reward: 1, steps: 10 }),
    episode({ taskId: "b", reward: 0.5, steps: 0, errorKind: "rate-limit" }),
    episode({ taskId: "c", reward: null, steps: 20, errorKind: "agent" }),
  ];
  const meanUnder = (raw: RawOptions) => meanOf(selected(episodes, raw).conditions[0]!).mean;
  expect([{}, { metric: "steps" }, { unscored: "zero" }, { metric: "steps", unscored: "zero" }].map(meanUnder)).toEqual(
    [0.5, 15, 0.5, 10],
  );
  expect(resultRows(selected(episodes))[0]).toMatchObject({ unscored: 1, unscoredBecause: { "rate-limit": 1 } });
});

test("an address of release 0.1.0 names the same block", () => {
  const episodes = [
    ...run({}),
    ...[10, 20].flatMap((size) => run({ interface: "full", source: "top", library_size: size })),
  ];
  expect(selected(episodes, { block: '["bench","model","top",20]' }).focus!.factors.library_size).toBe("20");
});

test.each([
  ["interface", ["none", "baseline", "hint"], "none"],
  ["interface", ["new_skill", "old_skill"], "old_skill"],
  ["interface", ["hint", "workflow", "full"], "none"],
  ["variant", ["bold", "Control"], "Control"],
  ["variant", ["a", "b"], "a"],
])("the baseline of %s among %j is %s", (name, values, baseline) => {
  expect(defaultBaseline(facetOf(name, values))).toBe(baseline);
});

test.each([
  [["cand_0003", "seed"], "seed"],
  [["with-tools", "without-tools"], "without-tools"],
  [["new", "shipped"], "shipped"],
  [["v10", "v9"], "v9"],
  [["a", "b", "c"], "none"],
])("the baseline of the interfaces %j is %s", (names, baseline) => {
  expect(defaultBaseline(facetOf("interface", names))).toBe(baseline);
});

test("an author's study opens on the present text with skills, against the old one", () => {
  const variants = { new: 2, "new@v0123abcd": 3, old: 2, "old@v4567abcd": 2 };
  const study = studyOf([
    ...episodesWith({}, [0, 0]),
    ...Object.entries(variants).flatMap(([variant, tasks]) =>
      episodesWith({ interface: "full", factors: { variant } }, Array(tasks).fill(1)),
    ),
  ]);
  expect(chooseBlock(select(study, selectionOptions({})), "largest")!.factors.variant).toBe("new");
  expect(select(study, selectionOptions({ compare: "variant" })).baseline).toBe("old");
});

test("iterations are first compared on the runs that had the skill", () => {
  const study = studyOf(
    ["none", "with_skill"].flatMap((name) =>
      [1, 2].flatMap((iteration) => episodesWith({ interface: name, factors: { iteration } }, [1, 0])),
    ),
  );
  const selection = select(study, selectionOptions({ compare: "iteration" }));
  expect(chooseBlock(selection, "largest")!.factors.interface).toBe("with_skill");
});
