import { expect, test } from "vitest";
import { splitTags } from "./tag-list";

test.each([
  ["loop,slow, ", ["loop", "slow"]],
  ["1,5", ["1,5"]],
  ["1, 5", ["1", "5"]],
  ["over 1,000 steps,v2,slow", ["over 1,000 steps", "v2", "slow"]],
])("%s holds the tags %j", (text, tags) => {
  expect(splitTags(text)).toEqual(tags);
});
