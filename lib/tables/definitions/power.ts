import { powerRows, type PowerRow } from "@/lib/analysis/power";
import type { Selection } from "@/lib/analysis/selection";
import { spanOf } from "@/lib/study/metric";
import type { Table } from "../column";
import { blockColumns, comparedColumn, linked, numberColumn, onScale, otherColumn, tasksLink } from "../columns";
import { NOTHING_TO_COMPARE, type TableDefinition } from "../definition";

export function powerTable(selection: Selection, rows: PowerRow[]): Table<PowerRow> {
  return {
    rows,
    columns: [
      ...blockColumns(selection, rows, (row) => row.block),
      comparedColumn(selection),
      otherColumn(selection, "baseline", "Baseline", (row) => row.baseline),
      linked(
        numberColumn<PowerRow>("tasks", "Tasks", (row) => row.tasks),
        (row) => tasksLink(row, { pattern: "paired" }),
      ),
      numberColumn<PowerRow>(
        "detectable",
        "Detectable",
        (row) => row.detectable,
        (value, row) => (value! > (spanOf(row.metric) ?? Infinity) ? "too few tasks" : onScale(value, row)),
      ),
      numberColumn<PowerRow>("effect", "To detect", (row) => row.effect, onScale),
      numberColumn("tasks_needed", "Tasks needed", (row) => row.tasksNeeded),
    ],
    notes: rows.some((row) => row.detectable === null)
      ? ["A dash means that no two paired tasks changed by different amounts, so their spread is unknown."]
      : [],
  };
}

const power: TableDefinition = {
  build: ({ selection, options }) =>
    powerTable(
      selection,
      selection.blocks.flatMap((block) => powerRows(block, options.effect)),
    ),
  needs: "baseline",
  empty: NOTHING_TO_COMPARE,
};
export default power;
