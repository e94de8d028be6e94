import { metricOf, tasksOf, type Block } from "@/lib/analysis/blocks";
import { allPairs, pairBetween } from "@/lib/analysis/pairs";
import type { Selection } from "@/lib/analysis/selection";
import { changeCells, changeRows, heatmap, largestRows } from "@/lib/charts/kinds/categories/build";
import type { CategoriesChart, HeatRow } from "@/lib/charts/kinds/categories/chart";
import { findNamed } from "@/lib/study/names";
import { tasksLink } from "@/lib/tables/columns";
import { describeFactor } from "@/lib/text/condition";

/** An attribute with more values than this is nearly an id, and is offered only when the address names it. */
const MOST_VALUES = 60;

/** A block's change, split by an attribute of its tasks. */
export interface Breakdown {
  by: string;
  choices: { name: string; label: string }[];
  chart: CategoriesChart;
  /** The attribute's values, of which the chart has the largest. */
  total: number;
}

/** Null when no paired task has an attribute. */
export function breakdownOf(selection: Selection, block: Block, asked: string | undefined): Breakdown | null {
  const named = findNamed(selection.study.attributes, asked ?? "");
  const tasks = tasksOf(block).map((task) => block.benchmark.tasks[task]!);
  const splits = (name: string): boolean => {
    const { size } = new Set(tasks.map(({ attributes }) => attributes[name]));
    return size > 1 && size < tasks.length && size <= MOST_VALUES;
  };
  const choices = selection.study.attributes.filter(
    (each) =>
      (each === named || each.name === "category" || splits(each.name)) &&
      tasks.some(({ attributes }) => attributes[each.name] !== undefined),
  );
  const chosen = choices.find((each) => each === named) ?? choices[0];
  if (!chosen) return null;
  const rows = changeRows(block, chosen.name);
  const panel = { factors: block.factors, rows: largestRows(rows) };
  const chart = heatmap(selection, [panel], { values: "changes", heading: chosen.label });
  return (
    chart && {
      by: chosen.name,
      choices: choices.map(({ name, label }) => ({ name, label })),
      chart,
      total: rows.length,
    }
  );
}

/** Each pair once, below the diagonal. Null when no two members share a task. */
export function pairsChart(selection: Selection, block: Block): CategoriesChart | null {
  const { compare } = selection;
  const pairs = allPairs(block);
  const names = block.members.map(({ compared }) => compared);
  const rows = names.map((name, at): HeatRow => ({
    name: describeFactor(compare.name, name),
    metric: metricOf(block),
    cells: names.slice(0, at).flatMap((other) => {
      const query = { compare: compare.name === "interface" ? null : compare.name, baseline: other, pattern: "paired" };
      const link = tasksLink({ block: block.factors, compared: name }, query);
      return changeCells({ compared: other, delta: pairBetween(pairs, name, other)! }, other, link);
    }),
  }));
  return heatmap(selection, [{ factors: block.factors, rows }], { values: "pairs", heading: compare.label });
}
