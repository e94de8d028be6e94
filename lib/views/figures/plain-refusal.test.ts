import { expect, test } from "vitest";
import { outputSpec } from "./output-spec";
import { plainRefusal } from "./plain-refusal";

test.each([
  [{ figure: "cost", width: "1" }, "The width in inches must be a number from 2.5 to 24."],
  [{ figure: "cost", y_min: "low" }, "The start of the vertical axis must be a number."],
  [
    { figure: "cost", x_min: 5, x_max: 2 },
    "The start of the horizontal axis must be below the end of the horizontal axis.",
  ],
  [{ figure: "trajectory", from: 5, to: 2 }, "The first row must not be after the last row."],
  [{ figure: "trajectory", left_repeat: -1 }, "The left repeat must be a whole number from 0 up."],
  [{ table: "results", scale: "log" }, "The scale must be one of percent, fraction."],
  [{ figure: "cost", names: ["full= "] }, "The display name in the address cannot be used."],
])("%j is refused in the words of the page", (raw, plain) => {
  expect(() => {
    try {
      outputSpec(raw);
    } catch (error) {
      throw new Error(plainRefusal((error as Error).message));
    }
  }).toThrow(new Error(plain));
});
