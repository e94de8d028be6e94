import { expect, test } from "vitest";
import { describeList } from "@/components/tasks/describe-list";
import { indexTrajectories } from "@/lib/actions/index-trajectories";
import { factorsKey } from "@/lib/study/condition";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { experimentWith, reopened } from "@/lib/testing/database";
import type { Experiment } from "../experiment/open";
import { loadSelection } from "../experiment/study";
import { tasksView, type TasksView } from "./page";

const cells = (name: string, rewards: Record<string, (number | null)[]>): object[] =>
  Object.entries(rewards).flatMap(([task_id, cell]) =>
    cell.map((reward) => ({
      interface: name,
      task_id,
      reward,
      category: task_id < "c" ? "early" : "late",
      skills: name === "none" ? [] : [`skill-${task_id}`],
    })),
  );

const view = async (experiment: Experiment, query: RawOptions): Promise<TasksView> =>
  tasksView(await reopened(experiment), await loadSelection(experiment, selectionOptions(query)), query);

const listed = ({ content }: TasksView): string =>
  content.items.map((item) => ("id" in item ? item.id : item.taskId)).join("");

test("each filter lists its tasks, and hurt and helped hold only tasks whose mean moved", async () => {
  const experiment = await experimentWith([
    ...cells("none", { a: [1, 1], b: [0, 0], c: [1, 0], d: [1, 1], e: [0, 0], f: [1, 1] }),
    ...cells("full", { a: [0, 0], b: [1, 1], c: [0, 1], d: [1, 0], e: [0, 0], f: [null] }),
  ]);
  const expected: [RawOptions, string][] = [
    [{}, "abdcef"],
    [{ sort: "hardest" }, "eabcdf"],
    [{ pattern: "hurt", interface: "FULL" }, "ad"],
    [{ pattern: "helped", interface: "full" }, "b"],
    [{ pattern: "fails", interface: "full", sort: "id" }, "acde"],
    [{ pattern: "fails", interface: "full", versus: "none" }, "ad"],
    [{ pattern: "passes", interface: "full" }, "b"],
    [{ pattern: "flaky", interface: "none" }, "c"],
    [{ pattern: "unscored" }, "f"],
    [{ pattern: "all-fail" }, "e"],
    [{ pattern: "hurt", interface: "full", unscored: "zero" }, "afd"],
    [{ shared_tasks: "1", sort: "id" }, "abcde"],
    [{ interface: "full" }, "abdce"],
    [{ pattern: "paired", sort: "id" }, "abcde"],
    [{ pattern: "unscored", unscored: "zero" }, "f"],
    [{ where: "category=late" }, "dcef"],
    [{ category: "early" }, "ab"],
    [{ skill: "skill-d" }, "d"],
    [{ q: "E" }, "eeee"],
    [{ q: "E", view: "grid" }, "e"],
  ];
  for (const [query, tasks] of expected) expect([query, listed(await view(experiment, query))]).toEqual([query, tasks]);
  // a: 4 of 4 pairs, d: 2 of 4, c: 1 of 4.
  expect((await view(experiment, { pattern: "hurt", interface: "full" })).byPairs).toBe(1.75);
  expect((await view(experiment, { pattern: "helped", interface: "full" })).byPairs).toBe(1.25);
  await expect(view(experiment, { interface: "hint" })).rejects.toThrow("Choose from: none, full");
});

test("markers and divergences list their episodes, before the index is built and after", async () => {
  const run = (name: string, task_id: string, letters: string): object => ({
    interface: name,
    task_id,
    reward: 0,
    trajectory: [...letters].map((action) => ({ action, observation: action === "x" ? "Nothing happens." : "Done." })),
  });
  const experiment = await experimentWith([
    ...[..."abcd"].map((task) => run("none", task, "pqr")),
    ...[
      run("full", "a", "pqr"),
      run("full", "b", "xxx"),
      run("full", "c", "pqx"),
      { interface: "full", task_id: "d", reward: 1 },
    ],
  ]);
  expect((await view(experiment, {})).unindexed).toBe(7);
  const episodes = async (query: RawOptions): Promise<string> =>
    listed(await view(experiment, { interface: "full", ...query }));
  const lists = () => Promise.all([{ marker: "loop" }, { marker: "rejected" }, { parts: "later" }].map(episodes));
  expect(await lists()).toEqual(["b", "bc", "c"]);
  await indexTrajectories(experiment);
  expect(await lists()).toEqual(["b", "bc", "c"]);
});

test("a lone baseline still has a grid, in pages", async () => {
  const experiment = await experimentWith(
    Array.from({ length: 130 }, (_, task) => ({ interface: "none", task_id: `t${task}`, reward: 1 })),
  );
  const { content, values } = await view(experiment, { page: "9" });
  expect(values).toEqual(["none"]);
  expect(content).toMatchObject({ page: 3, total: 130 });
  expect("items" in content && content.items).toHaveLength(30);
});

test("a category is a value of the attribute that `by` names, and leaves the selection alone", async () => {
  const levels = { a: "easy", b: "easy", c: "hard", d: undefined };
  const experiment = await experimentWith(
    Object.entries(levels).flatMap(([task_id, level]) =>
      ["none", "full"].map((name) => ({ interface: name, task_id, level, reward: 1 })),
    ),
  );
  const easy = await view(experiment, { by: "Level", category: "EASY" });
  expect([listed(easy), describeList(easy)]).toEqual(["ab", "2 of 4 tasks of the level easy."]);
  expect(easy.choices.categories).toEqual(["easy", "hard", "-"]);
  expect(describeList(await view(experiment, { by: "level", category: "-" }))).toBe("1 of 4 tasks with no level.");
  await expect(view(experiment, { by: "level", category: "mild" })).rejects.toThrow("Choose from: easy, hard.");
  await expect(view(experiment, { by: "levle" })).rejects.toThrow('no attribute "levle"');
});

test("lists read truly along a factor of numbers, on a cost and on a metric without a direction", async () => {
  const runs = (temperature: number, steps: number[]): object[] =>
    steps.map((count, task) => ({
      interface: "full",
      task_id: "abc"[task],
      factors: { temperature },
      reward: 1,
      steps: count,
      metrics: { words: count },
    }));
  const experiment = await experimentWith([...runs(0, [5, 5, 5]), ...runs(0.7, [6, 3, 9])]);
  const hurt = (metric: string): Promise<TasksView> => view(experiment, { metric, pattern: "hurt", interface: "0.70" });
  expect([listed(await hurt("steps")), listed(await hurt("words"))]).toEqual(["ca", "b"]);
  expect(describeList(await hurt("steps"))).toBe(
    "2 of 3 tasks where temperature 0.7 is higher than temperature 0 in steps. " +
      "Overall, temperature 0.7 averages 6.0 steps on 3 scored tasks.",
  );
  expect(describeList(await hurt("words"))).toContain("temperature 0.7 is lower than temperature 0 in words.");
  expect((await view(experiment, { interface: "full" })).compare).toBe("interface");
});

test("episodes are listed across blocks unless one is named, and an unscored one says why", async () => {
  const experiment = await experimentWith([
    ...["x", "y"].flatMap((backend) => cells("none", { a: [1] }).map((each) => ({ ...each, backend }))),
    { interface: "full", backend: "x", task_id: "a", reward: null },
    { interface: "full", backend: "x", task_id: "a", reward: 1 },
    { interface: "full", backend: "y", task_id: "a", reward: 1 },
  ]);
  const all = await view(experiment, { view: "episodes" });
  const block = factorsKey(all.block);
  expect([listed(all), listed(await view(experiment, { view: "episodes", block }))]).toEqual(["aaaaa", "aaa"]);
  expect((await view(experiment, { view: "episodes", pattern: "unscored" })).content).toMatchObject({
    items: [{ reward: null, unscored: "no reward in the log" }],
  });
});
