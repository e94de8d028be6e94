import { expect, test } from "vitest";
import { selectionOptions } from "@/lib/study/parse-options";
import { jsonLines } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { loadSelection } from "@/lib/views/experiment/study";

const RECORDS = [
  { task_id: "1", interface: "full", category: "chill", task: "Skills: wait. Heat the mug." },
  { task_id: "1", interface: "hint", category: "heat", task: "Heat the mug." },
  { task_id: "1", interface: "none", category: "heat", task: "Heat the mug." },
  { task_id: "2", interface: "full", category: "rinse" },
  { task_id: "2", interface: "hint" },
  { task_id: "2", interface: "none", category: "fetch" },
].map((record) => ({ ...record, reward: 1 }));

test.each([
  ["as written", RECORDS],
  ["reversed", RECORDS.toReversed()],
])("a task has its commonest category and its shortest text, with the rows %s", async (_, records) => {
  const { experiment } = await imported({ "log.jsonl": jsonLines(records) });
  const { study } = await loadSelection(experiment, selectionOptions());
  expect(study.conditions[0]!.benchmark.tasks).toEqual([
    { id: "1", text: "Heat the mug.", attributes: { category: "heat" } },
    { id: "2", text: null, attributes: { category: "fetch" } },
  ]);
});
