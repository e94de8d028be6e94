import { expect, test } from "vitest";
import { z } from "zod";
import { pageNumber, parseOptions } from "./parse-options";

const schema = z.strictObject({
  page: pageNumber,
  view: z.enum(["grid", "episodes"]).optional(),
  q: z.string().min(1).max(3).optional(),
});

test.each([
  [{ page: "0" }, 'page: expected at least 1; found "0"'],
  [{ page: "next" }, 'page: expected a number; found "next"'],
  [{ page: "1.5" }, 'page: expected a whole number; found "1.5"'],
  [{ view: "wall" }, 'view: expected one of grid, episodes; found "wall"'],
  [{ q: "" }, 'q: must not be empty; found ""'],
  [{ q: "long" }, 'q: expected at most 3 characters; found "long"'],
  [{ size: 2 }, 'there is no setting "size"'],
])("%j is refused in plain words", (raw, message) => {
  expect(() => parseOptions(schema, raw)).toThrow(message);
});
