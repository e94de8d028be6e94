import { expect, test } from "vitest";
import { imported } from "@/lib/testing/imported";

test.each([
  ["with_skill", "false", "true", "with_skill"],
  ["useSkills", "0", "1", "useskills"],
  ["skills_enabled", "No", "Yes", "skills_enabled"],
  ["no_skill", "TRUE", "FALSE", "with_skill"],
  ["is_baseline", "1", "0", "with_skill"],
  ["cot", "false", "true", "true"],
  ["interface", "false", "hint", "hint"],
])("%s: %s is none, and %s is %s", async (column, off, on, name) => {
  const files = { "a.csv": `task_id,${column},reward\na,${off},0\na,${on},1\n` };
  const { episodes } = await imported(files, column === "interface" ? {} : { map: { interface: column } });
  expect(episodes.map((each) => [each.interface, each.reward])).toEqual([
    ["none", 0],
    [name, 1],
  ]);
});

test("0 and 1 under another name stay as they are", async () => {
  const { episodes } = await imported({ "a.csv": "task_id,arm,reward\na,0,0\na,1,1\n" }, { map: { interface: "arm" } });
  expect(episodes.map((each) => each.interface)).toEqual(["0", "1"]);
});
