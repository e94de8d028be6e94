import { describe, expect, test } from "vitest";
import { seededRandom } from "@/lib/stats/random";
import { readOptions, selectionOptions } from "@/lib/study/parse-options";
import { episodesWith, studyOf, type TestEpisode } from "@/lib/testing/study";
import { select } from "../selection";
import { judge } from "./judge";
import { GATE_OPTIONS } from "./rules";

const gate = (episodes: TestEpisode[], raw = {}) =>
  judge(select(studyOf(episodes), selectionOptions(raw)), readOptions(GATE_OPTIONS, raw));
const times = <Value>(count: number, value: Value) => Array<Value>(count).fill(value);
type Rewards = Parameters<typeof episodesWith>[1];
const pair = (before: Rewards, after: Rewards, shared: Partial<TestEpisode> = {}, own: Partial<TestEpisode> = {}) => [
  ...episodesWith(shared, before),
  ...episodesWith({ ...shared, interface: "full", ...own }, after),
];
const losing = (lost: number, of: number, shared = {}) =>
  pair(times(of, 1), [...times(lost, 0), ...times(of - lost, 1)], shared);

test("six tasks lost and none gained is a regression (p = 2/64), and five is not (p = 2/32)", () => {
  expect(gate(losing(6, 40)).status).toBe("failed");
  expect(gate(losing(5, 40)).status).toBe("passed");
  expect(gate(losing(6, 40)).candidates[0]!.delta!.pHolm).toBeCloseTo(2 / 64);
});

test("says when no result could have shown a regression", () => {
  expect([losing(1, 1), losing(2, 2), losing(4, 5)].map((each) => gate(each).status)).toEqual(times(3, "too-small"));
});

test.each([3, 4, 5])("losing all of %i tasks fails, as losing nearly all of each does", (tasks) => {
  const nearly = [[0, 0, 0.5], ...times(tasks - 1, [0, 0, 0])];
  for (const after of [nearly, times(tasks, [0, 0, 0]), times(tasks, 0)]) {
    expect(gate(pair(times(tasks, [1, 1, 1]), after)).status).toBe("failed");
  }
  expect(gate(losing(tasks, tasks)).status).toBe("failed");
  expect(gate(pair(times(tasks, 0), times(tasks, 1))).status).not.toBe("failed");
});

test("all blocks are one family", () => {
  const other = losing(0, 40, { backend: "other" });
  expect(gate([...losing(6, 40), ...other]).status).toBe("passed");
  expect(gate([...losing(7, 40), ...other]).status).toBe("failed");
});

test("a rise in a cost is the regression", () => {
  const episodes = pair(times(9, 1), times(9, 1), { steps: 4 }, { steps: 6 });
  expect(gate(episodes, { metric: "steps" }).status).toBe("failed");
  expect(gate(episodes, { metric: "steps", margin: "1" }).status).toBe("failed");
});

test("the run without skills is no candidate, and a baseline is never guessed", () => {
  const episodes = [...pair(times(9, 0), times(9, 1)), ...episodesWith({ interface: "hint" }, times(9, 1))];
  expect(gate(episodes, { baseline: "hint" })).toMatchObject({ status: "passed", candidates: { length: 1 } });
  const rounds = [1, 2].flatMap((round) => pair(times(9, 2 - round), times(9, 1), { factors: { round } }));
  expect(gate(rounds, { compare: "round", baseline: "1" })).toMatchObject({ status: "passed", omitsNone: true });
  expect(gate(rounds, { compare: "round", baseline: "1", where: "interface=none" }).status).toBe("failed");
  const versions = ["a", "b"].flatMap((variant) => episodesWith({ interface: "full", factors: { variant } }, [1, 0]));
  expect(() => gate(versions, { compare: "variant" })).toThrow("--baseline: a, b");
});

// Tango's interval for 20 unchanged tasks is ±0.161125.
test.each([1, 0.5])("a margin needs the whole interval, with every reward %d", (reward) => {
  const same = pair(times(20, reward), times(20, reward));
  expect(["0.16", "0.162"].map((margin) => gate(same, { margin }).status)).toEqual(["failed", "passed"]);
});

test("a margin tolerates a shown loss inside it, and one task proves nothing", () => {
  expect(gate(losing(6, 400), { margin: "0.05" }).status).toBe("passed");
  expect(gate(pair([0], [1]), { margin: "0.5" }).status).toBe("failed");
});

const outage = (episodes: TestEpisode[], name: string) =>
  episodes.map((each, at) =>
    each.interface === name && at % 4 > 0 ? { ...each, reward: null, errorKind: "rate-limit" as const } : each,
  );

test.each([
  ["nothing paired", losing(0, 9).map((each) => ({ ...each, taskId: each.interface + each.taskId })), {}],
  ["a candidate that stopped early", pair(times(40, 1), times(19, 1)), {}],
  ["an outage", outage(losing(0, 40), "full"), {}],
  ["an outage behind shared tasks", outage(losing(0, 40), "full"), { shared_tasks: true }],
  ["the baseline's outage scored 0", outage(losing(0, 40), "none"), { unscored: "zero" }],
  ["most repeats unscored", pair(times(9, 1), times(9, [1, null, null])), {}],
  ["a block without a candidate", [...losing(0, 9), ...episodesWith({ backend: "b" }, [1])], {}],
  ["a block without a baseline", [...losing(0, 9), ...episodesWith({ backend: "b", interface: "full" }, [1])], {}],
  ["a limit on what one side lacks", pair(times(9, 1), times(9, 1), { steps: 4 }, { steps: null }), { max: "steps=9" }],
])("cannot judge %s", (_, episodes, raw) => {
  expect(gate(episodes, raw).status).toBe("undecided");
});

test.each([
  [{ max: "steps=12" }, "passed"],
  [{ max: "steps=11.9" }, "failed"],
  [{ max: "steps=+20%" }, "passed"],
  [{ max: "steps=+19%" }, "failed"],
  [{ min: "reward=90%" }, "passed"],
  [{ min: "reward=-9%" }, "failed"],
  [{ must_pass: "task-2" }, "passed"],
  [{ must_pass: ["task-2", "task-1"] }, "failed"],
])("%j has %s", (raw, status) => {
  expect(gate(pair(times(10, 1), [0, ...times(9, 1)], { steps: 10 }, { steps: 12 }), raw).status).toBe(status);
});

test("a task that must pass fails when it is flaky, unscored or not run", () => {
  const episodes = pair(times(10, 1), [[1, 0], null, ...times(7, 1)]);
  const statuses = [1, 2, 10].map((task) => gate(episodes, { must_pass: `task-${task}` }).status);
  expect(statuses).toEqual(times(3, "failed"));
});

test.each([
  [{ margin: "5" }, "allows any loss"],
  [{ max: "steps" }, "write a metric and its limit"],
  [{ max: "steps=+5" }, "write a metric and its limit"],
  [{ max: "steps=20%" }, "needs its sign"],
  [{ min: "reward=80" }, "from 0 to 1"],
  [{ max: "stops=3" }, "stops"],
  [{ must_pass: "task-99" }, "task-99"],
])("refuses %j", (raw, message) => {
  expect(() => gate(losing(0, 9, { steps: 3 }), raw)).toThrow(message);
});

describe("in 500 simulated studies of 60 tasks", () => {
  function failures(blocks: number, repeats: number, loss: number, raw = {}) {
    const random = seededRandom(`gate ${blocks} ${repeats} ${loss}`);
    const study = () => {
      const chances = Array.from({ length: 60 }, () => 0.4 + 0.6 * random());
      const run = (less: number) => chances.map((p) => times(repeats, 0).map(() => Number(random() < p - less)));
      return times(blocks, 0).flatMap((_, block) => pair(run(0), run(loss), { backend: `model-${block}` }));
    };
    return times(500, 0).filter(() => gate(study(), raw).status === "failed").length / 500;
  }

  test.each([
    [1, 1],
    [1, 3],
    [4, 1],
  ])(
    "false alarms are rare with %i blocks and %i repeats",
    (blocks, repeats) => {
      expect(failures(blocks, repeats, 0)).toBeLessThan(0.05);
    },
    120_000,
  );

  test("a loss of 20 points is nearly always caught", () => {
    expect(failures(1, 3, 0.2)).toBeGreaterThan(0.9);
  }, 120_000);

  test("a loss as large as the margin rarely passes it", () => {
    expect(failures(1, 3, 0.1, { margin: "0.1" })).toBeGreaterThan(0.95);
  }, 120_000);
});
