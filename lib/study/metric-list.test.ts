import { expect, test } from "vitest";
import { COSTS, ownMetric } from "./metric";
import { metricsListed } from "./metric-list";

const METRICS = [COSTS.steps, ownMetric("size, kB", { min: 0, max: 9 }, false)];

test.each([
  ["steps, nonsense,", ["steps", "nonsense"]],
  ["tag:1,5", ["tag:1,5"]],
  ["steps,tag:1,5,tag:slow, but right,steps", ["steps", "tag:1,5", "tag:slow, but right", "steps"]],
  ["tag:loop,size, kB,steps", ["tag:loop", "size, kB", "steps"]],
])("%s lists %j", (list, names) => {
  expect(metricsListed(METRICS, [list])).toEqual(names);
});
