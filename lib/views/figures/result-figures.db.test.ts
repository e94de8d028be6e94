import { expect, test } from "vitest";
import type { CategoriesChart } from "@/lib/charts/kinds/categories/chart";
import type { ResultsChart } from "@/lib/charts/kinds/results/chart";
import type { TasksChart } from "@/lib/charts/kinds/tasks/chart";
import type { TransferChart } from "@/lib/charts/kinds/transfer/chart";
import type { RawOptions } from "@/lib/study/options";
import { experimentWith } from "@/lib/testing/database";
import { recordsOf, solving } from "@/lib/testing/records";
import { outputView } from "./output";
import { outputSpec } from "./output-spec";

async function drawn<Chart>(records: object[], raw: RawOptions) {
  const output = await outputView(await experimentWith(records), outputSpec(raw), "one");
  return { chart: ("figure" in output && output.figure.content) as Chart, caption: output.caption };
}

const SOURCES = [
  ...recordsOf({ interface: "none" }, solving(5, 10)),
  ...recordsOf({ interface: "full", source: "all" }, solving(2, 10)),
  ...recordsOf({ interface: "full", source: "top" }, solving(9, 10)),
];

test("means are grouped by the factor that varies, and a baseline that all groups share is one line", async () => {
  const { chart, caption } = await drawn<ResultsChart>(SOURCES, { figure: "results" });
  expect(chart.group).toBe("source");
  expect(chart.panels.map(({ reference, marks }) => [reference, ...marks.map(({ outcome }) => outcome.mean)])).toEqual([
    ["none", 0.5, 0.2],
    ["none", 0.5, 0.9],
  ]);
  // Wilson's interval for 5 of 10.
  expect(chart.panels[0]!.marks[0]!.outcome.low).toBeCloseTo(0.2366, 4);
  expect(caption).toContain("The dashed line is none.");
});

test.each([
  [{ figure: "results", bars: true, y_min: 10 }, "Bars start at 0"],
  [{ figure: "results", group: "interface" }, "source"],
  [{ figure: "categories", source: "top" }, "No scored task has a category"],
])("%j is refused", async (raw, cause) => {
  await expect(drawn(SOURCES, raw)).rejects.toThrow(cause);
});

const SORTED = Object.entries({ none: 0, hint: 7, full: 16 }).flatMap(([name, solved]) =>
  recordsOf({ interface: name }, solving(solved, 20)).map((each, at) => ({ ...each, category: at < 10 ? "a" : "b" })),
);
const valuesOf = ({ panels }: CategoriesChart) =>
  panels[0]!.rows.map(({ cells }) => cells.map(({ value }) => value.mean));

test("the heatmap holds each category's means", async () => {
  const { chart } = await drawn<CategoriesChart>(SORTED, { figure: "categories" });
  expect(chart.columns).toEqual(["none", "hint", "full"]);
  expect(valuesOf(chart)).toEqual([
    [0, 0.7, 1],
    [0, 0, 0.6],
  ]);
});

test("hiding a column of changes makes no other cell significant", async () => {
  const { chart } = await drawn<CategoriesChart>(SORTED, { figure: "categories", changes: true, interfaces: "hint" });
  expect(valuesOf(chart)).toEqual([[0.7], [0]]);
  // Seven gains and no loss give p = 2 / 2⁷. It is the second smallest of four, so Holm triples it; alone it would double.
  expect(chart.panels[0]!.rows[0]!.cells[0]!.facts.at(-1)).toContain("adjusted p = 0.047");
});

test("tasks are sorted by their change, and only paired ones are drawn", async () => {
  const { chart } = await drawn<TasksChart>(
    [...recordsOf({ interface: "none" }, [1, 0.5, [0, 1], 1]), ...recordsOf({ interface: "full" }, [0.25, 0.5, 1, []])],
    { figure: "tasks" },
  );
  expect(chart.panels[0]!.bars.map(({ task, change }) => [task!.id, change + 0])).toEqual([
    ["task-3", 0.5],
    ["task-2", 0],
    ["task-1", -0.75],
  ]);
});

test("many tasks share bars, and a slight change never joins those that did not change", async () => {
  const after = Array.from({ length: 100 }, (_, at) => (at < 30 ? 1 : at < 40 ? 0.4999 : 0.5));
  const { chart } = await drawn<TasksChart>(
    [...recordsOf({ interface: "none" }, Array(100).fill(0.5)), ...recordsOf({ interface: "full" }, after)],
    { figure: "tasks" },
  );
  expect(chart.panels[0]!.bars.map(({ count }) => count)).toEqual([30, 60, 10]);
});

test("whole tasks are counted by their mean, and have no chance to be set against", async () => {
  const records = [
    ...recordsOf({ interface: "none" }, [
      [0, 1],
      [1, 1],
    ]),
    ...recordsOf({ interface: "full" }, [
      [1, 1],
      [0, 1],
    ]),
  ];
  const row = async (whole_tasks: boolean) =>
    (await drawn<TransferChart>(records, { figure: "transfer", whole_tasks })).chart.panels[0]!.rows[0];
  expect(await row(false)).toMatchObject({ helped: 0.5, hurt: 0.5 });
  expect(await row(true)).toMatchObject({ helped: 1, hurt: 1, hurtByChance: null });
});
