import type { Selection } from "@/lib/analysis/selection";
import type { LabelReason, LabelRow } from "@/lib/study/replay";
import type { Column, Table } from "../column";
import { blockColumns, numberColumn, textColumn } from "../columns";
import type { TableDefinition } from "../definition";
import policy from "./policy";

function labelsTable(selection: Selection, rows: LabelRow[]): Table<LabelRow> {
  const reason = (key: string, heading: string, name: LabelReason): Column<LabelRow> =>
    numberColumn(key, heading, (row) => row.split?.[name] ?? null);
  return {
    rows,
    columns: [
      ...blockColumns(selection, rows, (row) => row.block),
      textColumn("selector", "Selector", (row) => row.selector),
      {
        ...textColumn<LabelRow>("interface", "Interface", (row) => row.interface),
        display: (row) => row.interface ?? "(invalid)",
      },
      numberColumn("count", "Tasks", (row) => row.count),
      reason("one_winner", "One winner", "oneWinner"),
      reason("by_cost", "Tie, by cost", "byCost"),
      reason("given_up", "Reward given up", "givenUp"),
      reason("all_fail", "All fail", "allFail"),
    ],
  };
}

const labels: TableDefinition = {
  needs: policy.needs,
  empty: policy.empty,
  async build({ selection, stored }) {
    const { labels: rows, notes } = await stored.replay();
    return { ...labelsTable(selection, rows), notes };
  },
};
export default labels;
