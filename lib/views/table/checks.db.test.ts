import { expect, test } from "vitest";
import { selectionOptions } from "@/lib/study/parse-options";
import type { Table } from "@/lib/tables/column";
import { tableRecords } from "@/lib/tables/formats";
import { experimentWith } from "@/lib/testing/database";
import { compareView } from "../compare/page";
import { loadSelection } from "../experiment/study";
import { loadTable } from "./load";

const graded = (name: string, task_id: string, checks: [string, unknown][], more = {}) => ({
  interface: name,
  task_id,
  checks: checks.map(([text, passed]) => ({ text, passed })),
  ...more,
});
const RECORDS = [
  graded(
    "none",
    "a",
    [
      ["cites", false],
      ["short", true],
    ],
    { category: "x", output: "No." },
  ),
  graded(
    "full",
    "a",
    [
      ["cites", true],
      ["short", true],
    ],
    { category: "x" },
  ),
  graded(
    "full",
    "a",
    [
      ["cites", "PASS"],
      ["short", true],
      ["short", "fail"],
    ],
    { category: "x" },
  ),
  graded(
    "full",
    "a",
    [
      ["cites", false],
      ["short", false],
    ],
    { category: "x", error: "HTTP 429" },
  ),
  graded("none", "b", [["cites", true]], { category: "y" }),
  graded("full", "b", [["quotes", false]], { category: "y" }),
];
const cellsOf = (table: Table<unknown>) =>
  tableRecords(table).map((row) => [row.task_id, row.check, row.interface, row.episodes, row.passed]);

test("counts each check's scored episodes and passes, and says where the checks differ", async () => {
  const table = await loadTable(await experimentWith(RECORDS), "checks", {});
  expect(cellsOf(table)).toEqual([
    ["a", "cites", "none", 1, 0],
    ["a", "cites", "full", 2, 2],
    ["a", "short", "none", 1, 1],
    ["a", "short", "full", 2, 1],
    ["b", "cites", "none", 1, 1],
    ["b", "quotes", "full", 1, 0],
  ]);
  expect(table.notes).toContainEqual(expect.stringMatching(/checks differ.*: 1\.$/));
});

test("says what each check's condition fixed and broke, in rows that add up to the totals", async () => {
  const run = (name: string, task: string, passed: boolean) =>
    graded(name, task, [
      ["cites", passed],
      ["short", true],
    ]);
  const records = [
    ...[true, true, false].map((passed) => run("none", "a", passed)),
    ...[true, false].map((passed) => run("full", "a", passed)),
    graded("none", "b", [["cites", true]]),
    graded("full", "b", [
      ["cites", false],
      ["new", false],
    ]),
  ];
  const table = await loadTable(await experimentWith(records), "checks", {});
  const rows = tableRecords(table).filter((row) => row.interface === "full");
  expect(rows).toMatchObject([
    { check: "cites", baseline: "none", fixed: 1 / 6, broke: 2 / 6, broke_by_chance: 2 / 6, everyone: null },
    { check: "short", fixed: 0, broke: 0, broke_by_chance: 0, everyone: "passes" },
    { check: "cites", fixed: 0, broke: 1, broke_by_chance: 1 / 6 },
    { check: "new", fixed: null, broke: null, broke_by_chance: null, everyone: null },
  ]);
  expect(table.notes).toContain(
    "Against none, full fixes 0.2 and breaks 1.3 of 3 checks, with 1 more graded on one side only; merely rerunning the baseline breaks 0.5 on average.",
  );
});

test("a baseline that blocks share has one row for each check", async () => {
  const table = await loadTable(
    await experimentWith([
      graded("none", "a", [["cites", true]]),
      graded("full", "a", [["cites", true]], { source: "x" }),
      graded("full", "a", [["cites", false]], { source: "y" }),
    ]),
    "checks",
    {},
  );
  expect(tableRecords(table).map((row) => [row.source, row.broke, row.everyone])).toEqual([
    [null, null, null],
    ["x", 0, "passes"],
    ["y", 1, null],
  ]);
});

test("follows the selection", async () => {
  const table = await loadTable(await experimentWith(RECORDS), "checks", { where: ["category=x"], unscored: "zero" });
  expect(cellsOf(table).filter((row) => row[2] === "full")).toEqual([
    ["a", "cites", "full", 3, 2],
    ["a", "short", "full", 3, 1],
  ]);
});

test("counts across batches, and masks secrets", async () => {
  const name = `uses ghp_${"a1B2c3".repeat(6)}`;
  const records = Array.from({ length: 450 }, (_, at) => graded("full", "a", [[name, at % 3 === 0]]));
  const [row] = cellsOf(await loadTable(await experimentWith(records), "checks", {}));
  expect(row).toEqual(["a", expect.not.stringContaining("a1B2c3"), "full", 450, 150]);
});

test("Compare has each side's checks and output", async () => {
  const experiment = await experimentWith(RECORDS.slice(0, 2));
  const { alignment } = await compareView(experiment, await loadSelection(experiment, selectionOptions({})), {
    task: "a",
  });
  expect(alignment!.extras).toMatchObject([
    { output: "No.", checks: [{ name: "cites", passed: false }, { passed: true }] },
    { output: null, checks: [{ name: "cites", passed: true }, { passed: true }] },
  ]);
});
