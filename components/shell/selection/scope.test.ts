import { expect, test } from "vitest";
import { factorsKey } from "@/lib/study/condition";
import { blockWith, scopeOfSides } from "./scope";

const BLOCKS = [
  { benchmark: "home", backend: "a", source: "top" },
  { benchmark: "home", backend: "b", source: "all" },
  { benchmark: "shop", backend: "b", source: "top" },
  { benchmark: "home", backend: "c", source: "all" },
  { benchmark: "home", backend: "c", source: "top" },
];

test.each([
  ["c", BLOCKS[4]!],
  ["b", BLOCKS[1]!],
  ["filtered out", { benchmark: "home", backend: "filtered out", source: "top" }],
])("choosing the backend %s keeps as much of the rest as it can, the benchmark first", (value, block) => {
  expect(blockWith({ block: BLOCKS[0], blocks: BLOCKS }, "backend", value)).toBe(factorsKey(block));
});

test("sides from another block are named by their own values", () => {
  const view = { block: BLOCKS[0]!, blocks: BLOCKS };
  expect(scopeOfSides(view, [BLOCKS[3]!, BLOCKS[4]!])).toMatchObject({ block: { backend: "c" }, spans: ["source"] });
});
