import { expect, test } from "vitest";
import type { RawOptions } from "@/lib/study/options";
import { experimentWith } from "@/lib/testing/database";
import { recordsOf, solving } from "@/lib/testing/records";
import { outputView } from "./output";
import { outputSpec } from "./output-spec";

const made = async (records: object[], raw: RawOptions) =>
  outputView(await experimentWith(records), outputSpec(raw), "one");

const SORTED = [
  ...recordsOf({ interface: "none", benchmark: "home", category: "a" }, [1, 0, 1, 0, [], []]),
  ...recordsOf({ interface: "full", benchmark: "home", category: "a" }, [[], [], 1, 1, 1, 1]),
  ...["none", "full"].flatMap((name) => recordsOf({ interface: name, benchmark: "unsorted" }, solving(3, 9))),
];

test.each([
  [false, "n = 4 tasks,"],
  [true, "n = 2 paired tasks,"],
])("with changes %s, the heatmap's caption counts the tasks that it draws", async (changes, sample) => {
  expect((await made(SORTED, { figure: "categories", changes })).caption).toContain(sample);
});

test("a lone number is left out of the results table only where its caption says it", async () => {
  const sized = [
    ...recordsOf({ interface: "none" }, solving(1, 4)),
    ...recordsOf({ interface: "full", library_size: 1000 }, solving(2, 4)),
  ];
  const said = async (records: object[]) => {
    const output = await made(records, { table: "results" });
    return ["table" in output && output.table.sections.map(({ title }) => title), output.caption.includes("1,000")];
  };
  expect(await said(sized)).toEqual([["", ""], true]);
  expect(await said([...sized, ...recordsOf({ interface: "full" }, solving(3, 4))])).toEqual([
    ["", "1,000 skills"],
    false,
  ]);
});

const iterations = (backend: string, bare: number[]): object[] => [
  ...bare.flatMap((iteration) => recordsOf({ interface: "none", backend, factors: { iteration } }, solving(1, 6))),
  ...[1, 2].flatMap((iteration) => recordsOf({ interface: "full", backend, factors: { iteration } }, solving(4, 6))),
];

test("a caption claims a borrowed baseline only where there is one, and names it as the rest of it does", async () => {
  const records = [...iterations("a", [1]), ...iterations("b", [1, 2]), ...iterations("c", [2])];
  const captionOf = async (raw: RawOptions) =>
    (await made(records, { table: "transfer", names: "none=Bare", ...raw })).caption;
  expect(await captionOf({})).toMatch(
    /A setting without its own baseline uses the run of Bare with iteration 1 or iteration 2\.$/,
  );
  expect(await captionOf({})).not.toContain("“");
  expect(await captionOf({ backend: "b" })).not.toContain("its own baseline");
});

test.each([
  [{ top: 12 }, "***"],
  [{ top: 12, all: 7 }, "*"],
  [{ top: 12, all: 1 }, ""],
])("against another baseline, a run without skills that %j share has its stars", async (sources, stars) => {
  const records = [
    ...recordsOf({ interface: "none" }, solving(0, 12)),
    ...Object.entries(sources).flatMap(([source, solved]) =>
      recordsOf({ interface: "full", source }, solving(solved, 12)),
    ),
  ];
  const output = await made(records, { table: "results", baseline: "full" });
  const rows = "table" in output ? output.table.sections.flatMap((section) => section.rows) : [];
  // McNemar's p is 2 / 2¹² for twelve losses, 2 / 2⁷ for seven, and 1 for one.
  expect(rows.find(({ name }) => name === "none")!.cells[0]![0]!.mark).toBe(stars);
  expect(output.caption.includes("weakest")).toBe("all" in sources);
});
