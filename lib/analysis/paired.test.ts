import { expect, test } from "vitest";
import { ownMetric, PERCENT } from "@/lib/study/metric";
import { blockOf, cellsFrom } from "@/lib/testing/cells";
import { pairedDifference, relativeDifference, testFamily } from "./paired";
import { allPairs, pairBetween } from "./pairs";

const near = (value: number) => expect.closeTo(value, 5);
const times = (count: number, reward: number) => Array<number>(count).fill(reward);

test("single binary episodes get Tango's interval and McNemar's test", () => {
  const [before, after] = cellsFrom(
    [...times(6, 0), ...times(16, 1), ...times(139, 1)],
    [...times(6, 1), ...times(16, 0), ...times(139, 1)],
  );
  expect(pairedDifference(before, after)).toMatchObject({
    mean: -10 / 161,
    low: near(-0.124023),
    high: near(-0.005433),
    p: near(0.052479),
    n: 161,
    method: "mcnemar",
  });
});

test("scalar rewards get the paired t, on the tasks that both sides scored", () => {
  const [before, after] = cellsFrom([0.1, 0.5, 0.2, 0.7, 0.3, null, 1], [0.3, 0.4, 0.6, 0.7, 0.6, 1, []]);
  expect(pairedDifference(before, after)).toMatchObject({
    mean: near(0.16),
    low: near(-0.097477),
    high: near(0.417477),
    p: near(0.159553),
    n: 5,
    method: "paired-t",
  });
});

test("one repeated cell is enough to need the paired t, unless its repeat is unscored", () => {
  expect(pairedDifference(...cellsFrom([[1, 0], 1, 0], [1, 0, 1])).method).toBe("paired-t");
  expect(pairedDifference(...cellsFrom([[1, null], 1, 0], [1, 0, 1])).method).toBe("mcnemar");
});

test("when every task changes by the same amount, only the direction is tested", () => {
  const [before, after] = cellsFrom([0.1, 0.2, 0.3, 0.4, 0.5], [0.3, 0.4, 0.5, 0.6, 0.7]);
  expect(pairedDifference(before, after)).toMatchObject({
    mean: near(0.2),
    low: null,
    p: near(0.0625),
    method: "sign",
  });
  expect(pairedDifference(before, before)).toMatchObject({ mean: 0, low: null, p: 1 });
});

test("fewer than two paired tasks give no interval or test", () => {
  expect(pairedDifference(...cellsFrom([0, 1], [1, null]))).toMatchObject({ mean: 1, low: null, p: null, n: 1 });
  expect(pairedDifference(...cellsFrom([0, []], [[], 1]))).toMatchObject({ mean: null, p: null, n: 0 });
});

test("the verdict follows the adjusted p, not the plain one", () => {
  const [zeros, ones] = cellsFrom(times(6, 0), times(6, 1));
  const [gain, loss] = [pairedDifference(zeros, ones), pairedDifference(ones, zeros)];
  expect([gain, loss].map((alone) => testFamily([alone], PERCENT)[0]!.verdict)).toEqual(["better", "worse"]);
  expect(testFamily([gain, loss], PERCENT)[0]).toMatchObject({
    p: near(1 / 32),
    pHolm: near(1 / 16),
    verdict: "unclear",
  });
});

test("all pairs are one family, and can be read from either side", () => {
  const block = blockOf({ none: times(10, 0), hint: times(10, 1), full: [...times(8, 1), 0, 0] });
  const pairs = allPairs(block);
  // The plain p-values are 2/1024, 2/256 and 2/4.
  expect(pairs.map((pair) => [pair.compared, pair.other, pair.delta.pHolm])).toEqual([
    ["hint", "none", near(6 / 1024)],
    ["full", "none", near(4 / 256)],
    ["full", "hint", near(0.5)],
  ]);
  const forwards = pairBetween(pairs, "full", "none")!;
  expect(pairBetween(pairs, "none", "full")).toMatchObject({ mean: -0.8, low: -forwards.high!, verdict: "worse" });
  expect(allPairs(block, block.members[2]).map(({ delta }) => delta.pHolm)).toEqual([near(6 / 256), near(1)]);
});

test("a ratio over a baseline near zero gets no interval, which would reach below a fall of 100%", () => {
  const [rare, common] = [[1, ...times(19, 0)], times(20, 1)].map((values) => ({
    metric: ownMetric("loops", { min: 0, max: 1 }, true),
    mean: Float64Array.from(values),
    episodes: new Int32Array(20).fill(1),
    binary: new Uint8Array(20).fill(1),
  }));
  expect(relativeDifference(rare!, common!)).toMatchObject({ mean: near(19), low: null, high: null });
});
