import { afterEach, expect, test, vi } from "vitest";
import { mapInTurns } from "./turns";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["short work is not interrupted", 1, [1, 2, 3, "other"]],
  ["long work lets other work in", 50, [1, "other", 2, 3]],
])("%s", async (_, stepMs, expected) => {
  let clock = 0;
  vi.spyOn(performance, "now").mockImplementation(() => clock);
  const order: unknown[] = [];
  const other = new Promise((resolve) => setImmediate(() => resolve(order.push("other"))));
  const doubled = await mapInTurns([1, 2, 3], (item) => {
    order.push(item);
    clock += stepMs;
    return 2 * item;
  });
  await other;
  await new Promise((resolve) => setImmediate(resolve));
  expect([order, doubled]).toEqual([expected, [2, 4, 6]]);
});
