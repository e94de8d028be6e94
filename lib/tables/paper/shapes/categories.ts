import { merit } from "@/lib/analysis/means";
import { mixedScales } from "@/lib/analysis/reward-scales";
import { factorsKey, withoutFactor, type Factors } from "@/lib/study/condition";
import { ABSENT, nounOf } from "@/lib/study/factor";
import { groupBy } from "@/lib/system/collections";
import type { Table } from "@/lib/tables/column";
import { breakdownAttribute } from "@/lib/tables/definitions/categories";
import type { SubgroupRow } from "@/lib/tables/subgroups";
import { displayName, formatFactor } from "@/lib/text/condition";
import { formatList } from "@/lib/text/format";
import { formatValue, metricPhrase } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import { blockSections, boldAmong } from "../by-block";
import {
  baselineName,
  captionOf,
  settingOf,
  STARS_KEY,
  starsFor,
  testsPhrase,
  type CaptionSentence,
} from "../captions";
import { categoryColumns, categoryMeans, type CategoryMean } from "../category-grid";
import type { PaperCell, PaperTable } from "../paper-table";
import { hidesRivals, nothingToShow, type CaptionedTable, type OutputRequest } from "../request";
import { meansSample, span } from "../sample";

const columnKey = ({ block, over, category }: CategoryMean): string =>
  JSON.stringify([block.benchmark, over, category]);

const cellKey = (block: Factors, compared: string, category: string | null): string =>
  JSON.stringify([factorsKey(block), compared, category]);

function bestOfColumns(rows: readonly CategoryMean[]): Set<CategoryMean> {
  const rivals = [...groupBy(rows, (row) => factorsKey(row.block) + columnKey(row)).values()];
  return new Set(
    rivals
      .filter((own) => own[0]!.metric.direction && !mixedScales(own.map(({ cells }) => cells)))
      .flatMap((own) => boldAmong(own, (row) => merit(row.mean, row.metric))),
  );
}

function averageSentences(rows: readonly CategoryMean[], noun: string): CaptionSentence[] {
  const parts = rows.filter(({ over, category }) => over === "category" && category !== ABSENT);
  const sizes = parts.flatMap(({ tasks }) => tasks || []);
  return [
    `The macro average weighs each ${noun} equally, whatever its size (${span(sizes, "task")}); the mean of all tasks weighs each task equally.`,
    sizes.length < parts.length &&
      `A dash marks a ${noun} in which a row has no scored task, and that row then has no macro average.`,
    rows.some(({ category }) => category === ABSENT) && `Tasks with no ${noun} are left out of the macro average.`,
  ];
}

/** A row for each compared value, a column for each category, and then their macro average. */
export default function categoriesShape(
  flat: Table<SubgroupRow>,
  request: OutputRequest,
): CaptionedTable<CategoryMean> {
  const { selection, options } = request;
  const { compare, metric } = selection;
  const attribute = breakdownAttribute(selection, options.by).name;
  const noun = nounOf(attribute);
  const rows = categoryMeans(request, attribute);
  if (rows.length === 0) throw nothingToShow(`No scored task has a ${noun}.`);

  const best = bestOfColumns(rows);
  const shown = new Set(rows.map((row) => cellKey(row.block, row.compared, row.category)));
  const tests = new Map(
    flat.rows
      .map((row) => [cellKey(row.block, row.compared, row.name), row.delta] as const)
      .filter(([key, delta]) => options.marks && delta.pHolm !== null && shown.has(key)),
  );
  const cellOf = (row: CategoryMean): PaperCell => ({
    text: formatValue(row.mean, row.metric),
    bold: best.has(row),
    mark: starsFor(tests.get(cellKey(row.block, row.compared, row.category))?.pHolm ?? null),
  });

  const columns = [...groupBy(rows, columnKey)];
  const benchmarks = new Set(rows.map(({ block }) => block.benchmark!));
  const headingOf = ({ over, category }: CategoryMean): string => {
    if (category === null) return over === "categories" ? "Macro average" : "All tasks";
    return displayName(options.names, category === ABSENT ? "Not given" : category);
  };
  const sections = blockSections(
    request,
    rows.map((row) => ({ row, block: withoutFactor(row.block, "benchmark") })),
  );
  const table: PaperTable = {
    sectionHeading: null,
    rowHeading: compare.label,
    groups: columns.map(([, [first]]) => ({
      over: benchmarks.size > 1 ? [formatFactor("benchmark", first!.block.benchmark!, options.names)] : [],
      headings: [headingOf(first!)],
    })),
    sections: sections.map(({ title, rows: own }) => ({
      title,
      rows: Array.from(
        groupBy(own, ({ row }) => row.compared),
        ([value, across]) => {
          const cells = new Map(across.map(({ row }) => [columnKey(row), [cellOf(row)]]));
          return {
            name: formatFactor(compare.name, value, options.names),
            cells: columns.map(([key]) => cells.get(key) ?? null),
          };
        },
      ),
    })),
  };

  const percent = rows.every((row) => row.metric.percent);
  const without = [...new Set(selection.blocks.map(({ factors }) => factors.benchmark!))]
    .filter((name) => !benchmarks.has(name))
    .map((name) => formatFactor("benchmark", name, options.names));
  const family = `all the cells of a setting${hidesRivals(request) ? ", shown or not" : ""}`;
  const setting = settingOf(
    request,
    rows.map(({ block }) => block),
  );
  const caption = captionOf(request, [
    `Mean ${metricPhrase(metric)}${percent ? " (%)" : ""} by ${noun}${setting}.`,
    !percent && rows.some((row) => row.metric.percent) && "Rewards from 0 to 1 are in percent.",
    ...averageSentences(rows, noun),
    without.length > 0 && `No task of ${formatList(without)} has a ${noun}.`,
    best.size > 0 &&
      `The ${movementWords(metric).best} of each column${sections.length > 1 ? " in a section" : ""} is bold.`,
    tests.size > 0 &&
      `Stars mark a paired difference from ${baselineName(request)} within one ${noun} (${STARS_KEY}; ${testsPhrase([...tests.values()], family)}).`,
    table.sections.some((section) => section.rows.some(({ cells }) => cells.includes(null))) &&
      "An empty cell was not run.",
    meansSample(request, [...new Set(rows.map(({ cells }) => cells))], []),
  ]);
  return { table, rows, caption, columns: categoryColumns(request, attribute, rows) };
}
