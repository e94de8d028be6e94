import { expect, test } from "vitest";
import { COSTS, ownMetric, rewardMetric } from "@/lib/study/metric";
import { selected } from "@/lib/testing/cells";
import { episode, episodesWith, studyOf, type TestEpisode } from "@/lib/testing/study";
import { formatValue } from "@/lib/text/metric";
import { differenceRows } from "./across";
import { hurtTasks } from "./hurt-tasks";
import { costChoices } from "./metric-choice";
import { pairingsOf } from "./pairing";
import { resultRows } from "./results";
import { transferRows } from "./transfer";

const near = (value: number) => expect.closeTo(value, 5);
const withMetric = (name: string, values: number[], read: (value: number) => Partial<TestEpisode>) =>
  values.map((value, task) => episode({ interface: name, taskId: `t${task}`, reward: 1, ...read(value) }));
const [BEFORE, AFTER] = [
  [100, 220, 130, 400, 250, 310],
  [90, 180, 135, 330, 200, 260],
];

test("a cost has a paired and a relative difference, and is better lower", () => {
  const tokens = (input_tokens: number) => ({ input_tokens });
  const episodes = [...withMetric("none", BEFORE, tokens), ...withMetric("hint", AFTER, tokens)];
  const selection = selected(episodes, { metric: "input_tokens" });
  // From scipy's ttest_rel, and the delta method written out in numpy.
  expect(transferRows(selection)).toMatchObject([
    {
      delta: {
        mean: near(-35.833333),
        low: near(-65.220654),
        high: near(-6.446012),
        p: near(0.025828),
        verdict: "better",
      },
      relative: { mean: near(-0.152482), low: near(-0.212895), high: near(-0.092069) },
      ...{ fell: 5, rose: 1, helped: 5, hurt: 1 },
    },
  ]);
  expect(hurtTasks(pairingsOf(selection.blocks[0]!)).map(({ task }) => task)).toEqual([2]);
  expect(resultRows(selection).map(({ best }) => best)).toEqual([false, true]);
});

test.each([
  [undefined, "lower", [false, false]],
  ["lower", "better", [false, true]],
  ["higher", "worse", [true, false]],
] as const)("a user's metric with the direction %s is %s when it falls", (direction, verdict, best) => {
  const own = (errors: number) => ({ metrics: { errors } });
  const study = studyOf([...withMetric("none", BEFORE, own), ...withMetric("hint", AFTER, own)], {
    errors: { direction },
  });
  const selection = selected(study, { metric: "errors" });
  expect(transferRows(selection)[0]!.delta.verdict).toBe(verdict);
  expect(resultRows(selection).map((row) => row.best)).toEqual(best);
});

test("a metric that is always 0 or 1 is a rate, with McNemar's test", () => {
  const own = (looped: number) => ({ metrics: { looped } });
  const episodes = [...withMetric("none", [0, 0, 0], own), ...withMetric("hint", [1, 1, 1], own)];
  expect(transferRows(selected(episodes, { metric: "looped" }))).toMatchObject([
    { metric: { percent: true }, delta: { method: "mcnemar", low: near(-0.122994), high: 1 }, relative: null },
  ]);
});

test("an overall difference averages each task over the blocks that have it, then tests the tasks", () => {
  const episodes = [
    ...episodesWith({ backend: "a" }, [0, 0.5, 0.2, 0.7, 0.1]),
    ...episodesWith({ backend: "a", interface: "full" }, [0.4, 0.3, 0.5, 0.7, 0.4]),
    ...episodesWith({ backend: "b" }, [0.5, 0.5, 0.5, 0.2, []]),
    ...episodesWith({ backend: "b", interface: "full" }, [0.5, 0.5, 1, 0.2, 1]),
  ];
  // The averages are .2, −.1, .4, 0 and .3.
  expect(differenceRows(selected(episodes), "backend")).toMatchObject([
    {
      block: { benchmark: "bench" },
      delta: { n: 5, low: near(-0.097477), high: near(0.417477), p: near(0.159553), method: "paired-t" },
      parts: [{ delta: { mean: near(0.16) } }, { delta: { mean: near(0.125) } }],
      ...{ fell: 1, rose: 3 },
    },
  ]);
});

test("copies of one block add no evidence, and across benchmarks each task counts once", () => {
  const block = (fields: Partial<TestEpisode>) => [
    ...episodesWith(fields, [0.1, 0.5, 0.2]),
    ...episodesWith({ ...fields, interface: "full" }, [0.3, 0.4, 0.6]),
  ];
  const [alone] = transferRows(selected(block({})));
  const [copies] = differenceRows(selected(["a", "b", "c"].flatMap((backend) => block({ backend }))), "backend");
  expect(copies!.delta).toMatchObject({ n: 3, p: near(alone!.delta.p!) });
  expect(
    differenceRows(selected(["a", "b"].flatMap((benchmark) => block({ benchmark }))), "benchmark")[0]!.delta.n,
  ).toBe(6);
});

test.each([
  [0.721, rewardMetric({ min: 0, max: 1 }), "72.1"],
  [0.00012, rewardMetric({ min: 0, max: 0.0004 }), "0.0120"],
  [0.00123, rewardMetric({ min: -0.008, max: 0.009 }), "0.0012"],
  [57.5, rewardMetric({ min: 0, max: 100 }), "57.50"],
  [4200, COSTS.input_tokens, "4.2K"],
  [0.031, COSTS.cost_usd, "$0.031"],
  [5422.06, ownMetric("chars", { min: 0, max: 9000 }, false), "5,422"],
])("%d is written with the digits that its metric needs", (value, metric, text) => {
  expect(formatValue(value, metric)).toBe(text);
});

test("a number that only repeats a factor is no cost", () => {
  const episodes = [1, 2].map((iteration) =>
    episode({ reward: 1, factors: { iteration }, metrics: { "config.iteration": iteration, calls: 3 * iteration } }),
  );
  expect(costChoices(selected(episodes)).map(({ name }) => name)).toEqual(["calls"]);
});
