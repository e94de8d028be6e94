import { expect, test } from "vitest";
import { selected } from "@/lib/testing/cells";
import { solving } from "@/lib/testing/records";
import { episode, episodesWith, type TestEpisode } from "@/lib/testing/study";
import { differenceRows } from "./across";
import { meanOf } from "./means";
import { transferRows } from "./transfer";

const fiveGains = (fields: Partial<TestEpisode> = {}, scale = 1) =>
  Object.entries({ none: solving(7, 12), full: solving(12, 12) }).flatMap(([name, rewards]) =>
    episodesWith(
      { ...fields, interface: name },
      rewards.map((reward) => reward * scale),
    ).map((each) => ({ ...each, metrics: { solved: each.reward } })),
  );
const outage = episode({ interface: "full", taskId: "x", reward: -1, metrics: { solved: -1 }, errorKind: "server" });
// Five gains and no loss: 2 / 2⁵. The paired t test would give 0.017.
const EXACT = { method: "mcnemar", p: expect.closeTo(0.0625, 9), verdict: "unclear" };

test.each(["reward", "solved"])("the %s that an outage logged does not change the test", (metric) => {
  expect(transferRows(selected([...fiveGains(), outage], { metric }))[0]!.delta).toMatchObject(EXACT);
});

test("nor does a reward that rounding took past 1", () => {
  const rounded = episode({ interface: "full", taskId: "x", reward: 1.0000000000000002 });
  expect(transferRows(selected([...fiveGains(), rounded]))[0]!.delta).toMatchObject(EXACT);
});

test("an outage's reward that is made to count may take the interval off the scale", () => {
  const episodes = [...episodesWith({ interface: "full" }, [0, 0]), outage];
  const [cells] = selected(episodes, { unscored: "zero" }).conditions;
  expect(meanOf(cells!)).toMatchObject({ mean: expect.closeTo(-1 / 3, 9), low: -1, high: 1 });
});

test("blocks on different scales have no overall difference, though each has its own", () => {
  const selection = selected([...fiveGains({ backend: "a" }), ...fiveGains({ backend: "b" }, 100)]);
  expect(differenceRows(selection)).toHaveLength(2);
  expect(() => differenceRows(selection, "backend")).toThrow("Rewards on different scales are not compared.");
});

test("marks out of 10 are not averaged with marks out of 100, but a harder benchmark's are", () => {
  const beside = (top: number) =>
    selected([...fiveGains({ benchmark: "a" }, 100), ...fiveGains({ benchmark: "b" }, top)]);
  expect(() => differenceRows(beside(10), "benchmark")).toThrow("These benchmarks' rewards are on different scales");
  // Five tasks gain 100 and five gain 50, of 24.
  expect(differenceRows(beside(50), "benchmark")[0]!.delta!.mean).toBeCloseTo(31.25, 9);
});
