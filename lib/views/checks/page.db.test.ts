import fc from "fast-check";
import { expect, test } from "vitest";
import { CHECK_LISTS } from "@/lib/analysis/checks/lists";
import { factorsKey } from "@/lib/study/condition";
import { filtersFor } from "@/lib/study/links";
import { selectionOptions } from "@/lib/study/parse-options";
import { experimentWith } from "@/lib/testing/database";
import { compareView } from "../compare/page";
import type { Experiment } from "../experiment/open";
import { loadSelection } from "../experiment/study";
import { checksView } from "./page";

/** `marks` has a character for each of the checks c0, c1…: 1 passed, 0 failed, and a dot was not graded. */
const run = (name: string, marks: string, more = {}) => ({
  interface: name,
  task_id: "t",
  checks: [...marks].flatMap((mark, at) => (mark === "." ? [] : { name: `c${at}`, passed: mark === "1" })),
  ...more,
});
const view = async (experiment: Experiment, query = {}) =>
  checksView(experiment, await loadSelection(experiment, selectionOptions(query)), query);
const listed = async (experiment: Experiment, query: object) =>
  (await view(experiment, query)).checks.items.map(({ name }) => name).join(" ");

test("counts what was fixed and broken, and a check graded on one side is neither", async () => {
  const experiment = await experimentWith([
    run("none", "110101."),
    run("full", "00110.0", { steps: 3 }),
    run("full", "1111111", { error: "HTTP 429" }),
  ]);
  const expected = [{ compared: "full", broke: 2, fixed: 1, paired: 5, oneSided: 2, chance: null }];
  expect((await view(experiment)).comparisons).toMatchObject(expected);
  expect((await view(experiment, { metric: "steps" })).comparisons).toMatchObject(expected);
  const lists = { broke: "c0 c1", fixed: "c2", "all-pass": "c3", "all-fail": "c4", "one-sided": "c6 c5", flaky: "" };
  for (const [list, names] of Object.entries(lists)) {
    expect([list, await listed(experiment, { list })]).toEqual([list, names]);
  }
});

test("with repeats, checks count by shares of episode pairs, as tasks do", async () => {
  // Four checks under none and full, twice each: 11/00, 00/11, 10/01 and 11/10.
  const experiment = await experimentWith([
    run("none", "1011"),
    run("none", "1001"),
    run("full", "0101"),
    run("full", "0110"),
  ]);
  expect(await view(experiment)).toMatchObject({
    comparisons: [{ broke: 1.75, fixed: 1.25, fell: 2, rose: 1, chance: { broke: 0.5, rerun: 4 } }],
    list: "fell",
    checks: { items: [{ name: "c0" }, { name: "c3" }] },
  });
});

const iterations = (factor: string) =>
  [
    ["1110", "1100"],
    ["1000", "1101"],
    ["0011", "0111"],
  ].flatMap(([bare, skilled], at) => [
    run("none", bare!, { factors: { [factor]: at + 1 } }),
    run("skill", skilled!, { factors: { [factor]: at + 1 } }),
  ]);

test("none in each iteration is a rerun, whatever the filters", async () => {
  const experiment = await experimentWith(iterations("iteration"));
  // Of the six ordered pairs of runs, each of the four checks breaks in two.
  const chance = { broke: expect.closeTo(8 / 6), rerun: 4 };
  for (const where of [[], ["interface=skill"]]) {
    expect(await view(experiment, { compare: "iteration", where })).toMatchObject({
      block: { interface: "skill" },
      focus: "3",
      comparisons: [
        { broke: 0, fixed: 1, chance },
        { broke: 1, fixed: 2, chance },
      ],
      rerunAcross: ["iteration"],
      reruns: [
        { from: "iteration 1", to: "iteration 2", broke: 2, fixed: 0 },
        { broke: 1, fixed: 2 },
      ],
    });
  }
  expect(await listed(experiment, { compare: "iteration", rerun: 1 })).toBe("c1 c2");
  expect((await view(experiment, { where: ["iteration=2"] })).comparisons).toMatchObject([{ fixed: 2, chance }]);
});

test("none at another temperature is no rerun", async () => {
  const experiment = await experimentWith(iterations("temperature"));
  expect(await view(experiment)).toMatchObject({ comparisons: [{ chance: null }], reruns: [] });
});

test("opens on a block that has checks, and lists those of a lone condition", async () => {
  const bare = ["none", "full", "hint"].map((name) => ({ interface: name, task_id: "t", reward: 1, backend: "a" }));
  const experiment = await experimentWith([...bare, run("full", "10", { backend: "b" })]);
  expect(await view(experiment)).toMatchObject({
    focus: null,
    list: "all",
    counts: { all: 2, "all-pass": 1, "all-fail": 1 },
  });
});

test("totals agree with counting every pair of episodes, and each list adds up to its number", async () => {
  const marks = fc.string({ unit: fc.constantFrom(..."0011."), minLength: 5, maxLength: 5 }).map((text) => `${text}1`);
  const cell = fc.array(marks, { minLength: 1, maxLength: 3 });
  for (const [none, full] of fc.sample(fc.tuple(cell, cell), { seed: 3, numRuns: 12 })) {
    const experiment = await experimentWith([
      ...none.map((each) => run("none", each)),
      ...full.map((each) => run("full", each)),
    ]);
    const totals = { broke: 0, fixed: 0, paired: 0 };
    const reruns: number[] = [];
    for (let check = 0; check < 6; check++) {
      const [before, after] = [none, full].map((runs) =>
        runs.map((each) => each[check]!).filter((mark) => mark !== "."),
      );
      const share = (pairs: string[], wanted: string) => pairs.filter((pair) => pair === wanted).length / pairs.length;
      const pairs = before!.flatMap((left) => after!.map((right) => left + right));
      if (pairs.length === 0) continue;
      totals.paired++;
      totals.broke += share(pairs, "10");
      totals.fixed += share(pairs, "01");
      const own = before!.flatMap((left, at) => before!.toSpliced(at, 1).map((right) => left + right));
      if (own.length > 0) reruns.push(share(own, "10"));
    }
    const [found] = (await view(experiment)).comparisons;
    const chance = (reruns.reduce((all, each) => all + each, 0) / reruns.length) * totals.paired;
    expect(found!.chance?.broke ?? NaN).toEqual(reruns.length > 0 ? expect.closeTo(chance) : NaN);
    for (const list of ["broke", "fixed", "paired"] as const) {
      const { items } = (await view(experiment, { list })).checks;
      expect(found![list]).toBeCloseTo(totals[list]);
      expect(items.reduce((all, { weight }) => all + weight, 0)).toBeCloseTo(totals[list]);
    }
  }
});

test.each([
  ["repeats", [run("none", "1010."), run("none", "01101"), run("full", "1101."), run("full", "0001.")], {}],
  ["iterations", iterations("iteration"), { compare: "iteration" }],
  ["one iteration", iterations("iteration"), {}],
  ["a rerun", iterations("iteration"), { compare: "iteration", rerun: 2 }],
])("each check opens Compare on episodes that show it, with %s", async (_, records, query) => {
  const experiment = await experimentWith(records);
  const shows = {
    broke: "true,false",
    fell: "true,false",
    fixed: "false,true",
    rose: "false,true",
    flaky: "true,false",
  };
  for (const list of CHECK_LISTS.filter((each) => each in shows)) {
    const { block, checks } = await view(experiment, { ...query, list });
    const selection = await loadSelection(experiment, selectionOptions({ ...query, block: factorsKey(block) }));
    for (const { name, pair } of checks.items) {
      const sides = ["left", "right"].flatMap((side, at) => [
        [side, pair[at]!.compared],
        [`${side}_repeat`, pair[at]!.repeat],
        ...Object.entries(filtersFor(pair[at]!.elsewhere ?? {})).map(([key, value]) => [`${side}_${key}`, value]),
      ]);
      const opened = await compareView(experiment, selection, { task: "t", ...Object.fromEntries(sides) });
      const verdicts = opened.sides.map(({ condition, repeat }) => {
        const own = records.filter(
          (each: { interface: string; factors?: { iteration: number } }) =>
            each.interface === condition.interface && each.factors?.iteration.toString() === condition.iteration,
        );
        return own[repeat!]!.checks.find((each) => each.name === name)?.passed;
      });
      expect([list, name, String(verdicts)]).toEqual([list, name, shows[list as keyof typeof shows]]);
    }
  }
});
