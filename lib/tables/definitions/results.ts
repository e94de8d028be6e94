import { chooseCost, costChoices, namedColumns } from "@/lib/analysis/metric-choice";
import { resultRows, type ResultRow } from "@/lib/analysis/results";
import type { Selection } from "@/lib/analysis/selection";
import { COST_NAMES, type Metric } from "@/lib/study/metric";
import { findNamed } from "@/lib/study/names";
import type { AnalysisOptions } from "@/lib/study/options";
import type { Table } from "../column";
import {
  blockColumns,
  comparedColumn,
  inColumnOrder,
  metricColumnOf,
  metricsBeside,
  numberColumn,
  outcomeColumns,
  shownIf,
  tasksLink,
} from "../columns";
import type { TableDefinition } from "../definition";

/** `shown` are the metrics that people see beside the outcome. The rows must have the means of `metricsBeside`. */
function resultsTable(selection: Selection, rows: ResultRow[], shown: readonly Metric[]): Table<ResultRow> {
  const hidden = metricsBeside(selection).filter((metric) => !findNamed(shown, metric.name));
  return {
    rows,
    nested: ["metrics"],
    columns: [
      ...blockColumns(selection, rows, (row) => row.condition),
      comparedColumn(selection),
      numberColumn("tasks", "Tasks", (row) => row.outcome.n),
      numberColumn("episodes", "Episodes", (row) => row.episodes),
      numberColumn("unscored", "Unscored", (row) => row.unscored),
      numberColumn("errors", undefined, (row) => row.errors),
      numberColumn("missing_tasks", undefined, (row) => row.missingTasks),
      ...outcomeColumns<ResultRow>(selection, tasksLink),
      ...inColumnOrder(shown, hidden).map((metric) =>
        shownIf(
          !hidden.includes(metric),
          metricColumnOf<ResultRow>(
            metric,
            (row) => row.metrics[metric.name]?.mean ?? null,
            (row) => row.metrics[metric.name]?.metric ?? metric,
          ),
        ),
      ),
    ],
  };
}

/** Those that `columns` names, or the one that `cost` does, or else every cost that the logs report. */
export function resultMetrics(
  selection: Selection,
  { columns, cost }: Pick<AnalysisOptions, "columns" | "cost">,
): Metric[] {
  const named = namedColumns(selection, columns);
  if (cost !== undefined) return [...new Set([...(named ?? []), chooseCost(selection, cost)!])];
  const reported = costChoices(selection);
  return named ?? COST_NAMES.flatMap((name) => findNamed(reported, name) ?? []);
}

const results: TableDefinition = {
  build: ({ selection, options }) =>
    resultsTable(selection, resultRows(selection, metricsBeside(selection)), resultMetrics(selection, options)),
  empty: "No condition is selected.",
};
export default results;
