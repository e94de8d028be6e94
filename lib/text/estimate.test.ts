import { expect, test } from "vitest";
import { describeP } from "./estimate";

test.each([
  [0.0004, "p < 0.001"],
  [0.0494, "p = 0.049"],
  [0.0496, "p < 0.050"],
  [0.05, "p = 0.050"],
  [0.0504, "p = 0.050"],
])("%d reads %s", (p, text) => {
  expect(describeP(p)).toBe(text);
});
