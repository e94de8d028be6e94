import { scalingOf, type Scaling, type ScalingRow } from "@/lib/analysis/scaling";
import { withoutFactor } from "@/lib/study/condition";
import { facetOf, nounOf, plainValue } from "@/lib/study/factor";
import { findNamed } from "@/lib/study/names";
import type { Column, Table } from "../column";
import {
  blockColumns,
  comparedColumn,
  differenceColumns,
  factorColumn,
  linked,
  numberColumn,
  onScale,
  tasksLink,
  textColumn,
} from "../columns";
import type { TableDefinition } from "../definition";

export function scalingTable({ selection, x, rows }: Scaling): Table<ScalingRow> {
  const axis = x ?? facetOf("library_size", []);
  const sizes = findNamed(selection.study.factors, "library_size")!;
  const end = (which: "from" | "to", key: string, heading: string): Column<ScalingRow> =>
    linked(
      numberColumn<ScalingRow>(key, heading, (row) => row[which].outcome.mean, onScale),
      (row) =>
        tasksLink({ block: withoutFactor(row[which].condition, selection.compare.name), compared: row.compared }),
    );
  return {
    rows,
    columns: [
      ...blockColumns(selection, rows, (row) => row.to.condition).map((column) =>
        column.key === axis.name ? { ...column, heading: `To ${nounOf(axis.name)}` } : column,
      ),
      textColumn("x", undefined, () => axis.name),
      {
        ...factorColumn<ScalingRow>(axis, (row) => row.from.condition[axis.name]),
        key: "from",
        group: undefined,
        heading: `From ${nounOf(axis.name)}`,
      },
      textColumn("from_library_size", undefined, (row) => plainValue(sizes, row.from.condition.library_size)),
      comparedColumn(selection),
      end("from", "from_reward", "At first"),
      end("to", "reward", "At last"),
      numberColumn("tasks", "Tasks", (row) => row.delta.n),
      ...differenceColumns<ScalingRow>(),
    ],
  };
}

const scaling: TableDefinition = {
  build: ({ selection, options }) => scalingTable(scalingOf(selection, options.x)),
  empty: "Nothing was run at two values of an ordered factor. Give runs one, as with --set library_size=N.",
};
export default scaling;
