import fc from "fast-check";
import { expect, test } from "vitest";
import type { PaperTable } from "./paper-table";
import { headingLines, paginate } from "./parts";

function tableOf(groups: number, sections: number[]): PaperTable {
  const each = Array.from({ length: groups }, (_, at) => at);
  return {
    sectionHeading: "Source",
    rowHeading: "Interface",
    groups: each.map((at) => ({ over: [`backend-${at}`], headings: ["Reward", "Context"] })),
    sections: sections.map((count, section) => ({
      title: `source-${section}`,
      rows: Array.from({ length: count }, (_, row) => ({
        name: "compressed",
        cells: each.map((group) => [{ text: `${section}.${row}.${group}` }, { text: "4.2K" }]),
      })),
    })),
  };
}

const rewardsOf = ({ sections }: PaperTable): string[] =>
  sections.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.map((own) => own![0]!.text)));

test("six backends stay one table across a page, and are stacked in a column", () => {
  const widths = (inches: number) =>
    paginate(tableOf(6, [1, 4]), inches).map((page) => page.map(({ table }) => table.groups.length));
  expect(widths(6.3)).toEqual([[6]]);
  expect(widths(3.03)).toEqual([[3, 3]]);
});

test("every cell is set once, and no page is empty or has over 50 rows", () => {
  const sections = fc.array(fc.integer({ min: 1, max: 70 }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 12 }), sections, fc.constantFrom(3.03, 6.3), (groups, sizes, inches) => {
      const table = tableOf(groups, sizes);
      const pages = paginate(table, inches);
      expect(
        pages
          .flat()
          .flatMap((part) => rewardsOf(part.table))
          .sort(),
      ).toEqual(rewardsOf(table).sort());
      for (const page of pages) {
        const rows = page.flatMap((part) => part.table.sections.flatMap((section) => section.rows)).length;
        expect(rows).toBeGreaterThan(0);
        expect(rows).toBeLessThanOrEqual(50);
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});

test.each([
  ["Gets “Nothing happens”", ["Gets", "“Nothing happens”"]],
  ["Runs “ls” twice", ["Runs", "“ls”", "twice"]],
  ["Uses “cd”", ["Uses “cd”"]],
  ["Adjusted p", ["Adjusted p"]],
  ["Tagged 1,5", ["Tagged", "1,5"]],
  ["Share of the checks that a judge passed", ["Share of the", "checks that a", "judge passed"]],
])("the heading %s is set as %j", (heading, lines) => {
  expect(headingLines(heading)).toEqual(lines);
});
