// The numbers of the table of methods by category.
import type { Cells } from "@/lib/analysis/cells";
import { macroAverage, meansByAttribute } from "@/lib/analysis/macro-average";
import { meanOf } from "@/lib/analysis/means";
import { sum } from "@/lib/stats/sample";
import type { Factors } from "@/lib/study/condition";
import { ABSENT, compareValues } from "@/lib/study/factor";
import type { Metric } from "@/lib/study/metric";
import { groupBy } from "@/lib/system/collections";
import type { Column } from "../column";
import { blockColumns, comparedColumn, numberColumn, textColumn } from "../columns";
import { inNotation } from "./notation";
import { chosenInOrder, conditionOf, nothingToShow, type OutputRequest } from "./request";

export const MOST_CATEGORIES = 60;

/** One number of the table. */
export interface CategoryMean {
  block: Factors;
  compared: string;
  cells: Cells;
  metric: Metric;
  /** What it is the mean of: a category's tasks, the categories' means, or all tasks. */
  over: "category" | "categories" | "tasks";
  category: string | null;
  mean: number | null;
  tasks: number;
}

/** In the order in which a filter lists them, with the tasks that have none last. */
function inOrder({ selection }: OutputRequest, attribute: string, values: Iterable<string>): string[] {
  const wanted = selection.filters.attributes.get(attribute) ?? [];
  return [...new Set(values)].sort(
    (left, right) =>
      Number(left === ABSENT) - Number(right === ABSENT) ||
      wanted.indexOf(left) - wanted.indexOf(right) ||
      compareValues(attribute, left, right),
  );
}

/** Every condition of a benchmark has the same columns. A benchmark without the attribute is left out. */
export function categoryMeans(request: OutputRequest, attribute: string): CategoryMean[] {
  const { selection, options } = request;
  const members = selection.blocks.flatMap(({ factors, members: own }) =>
    own.map((cells) => ({
      block: factors,
      compared: cells.compared,
      cells,
      means: meansByAttribute(cells, attribute),
    })),
  );
  const benchmarks = groupBy(
    chosenInOrder(request, members, (member) => conditionOf(selection, member)),
    ({ cells }) => cells.outcomes.benchmark,
  );
  return [...benchmarks].flatMap(([benchmark, shown]) => {
    // Those of the interfaces that are not shown count too, so that hiding one changes no average.
    const all = members.filter(({ cells }) => cells.outcomes.benchmark === benchmark);
    const values = inOrder(
      request,
      attribute,
      all.flatMap(({ means }) => [...means.keys()]),
    );
    const named = values.filter((value) => value !== ABSENT);
    if (named.length > MOST_CATEGORIES) {
      throw nothingToShow(`"${attribute}" has ${named.length} values, and a table has room for ${MOST_CATEGORIES}.`);
    }
    return (named.length > 0 ? shown : []).flatMap(({ means, ...member }): CategoryMean[] => {
      const common = { ...member, metric: inNotation(member.cells.metric, options), category: null };
      const tasksIn = (value: string): number => means.get(value)?.n ?? 0;
      const overall = meanOf(member.cells);
      return [
        ...values.map((category): CategoryMean => {
          const mean = means.get(category)?.mean ?? null;
          return { ...common, over: "category", category, mean, tasks: tasksIn(category) };
        }),
        { ...common, over: "categories", mean: macroAverage(means, named), tasks: sum(named.map(tasksIn)) },
        { ...common, over: "tasks", mean: overall.mean, tasks: overall.n },
      ];
    });
  });
}

/** For its CSV. */
export function categoryColumns(
  { selection }: OutputRequest,
  attribute: string,
  rows: readonly CategoryMean[],
): Column<CategoryMean>[] {
  const averages = { category: null, categories: "macro", tasks: "all tasks" };
  return [
    ...blockColumns(selection, rows, (row) => row.block),
    comparedColumn(selection),
    textColumn("attribute", undefined, () => attribute),
    textColumn("category", undefined, (row) => (row.category === ABSENT ? null : row.category)),
    textColumn("average", undefined, (row) => averages[row.over]),
    numberColumn("tasks", undefined, (row) => row.tasks),
    numberColumn("reward", undefined, (row) => row.mean),
  ];
}
