import type { BehaviourRow } from "@/lib/analysis/behaviours/changes";
import { BEHAVIOUR_PREFIX, behaviourWords } from "@/lib/study/behaviour";
import type { Factors } from "@/lib/study/condition";
import { PERCENT } from "@/lib/study/metric";
import { formatP, formatShare } from "@/lib/text/format";
import { formatDelta } from "@/lib/text/metric";
import type { Column, Table } from "../column";
import { blockColumns, comparedColumn, numberColumn, otherColumn, textColumn } from "../columns";
import type { TableDefinition, TableRequest } from "../definition";

type Row = BehaviourRow & { block: Factors };

const hidden = (values: Record<string, (row: Row) => number | null>): Column<Row>[] =>
  Object.entries(values).map(([key, value]) => numberColumn(key, undefined, value));

async function build({ selection, stored }: TableRequest): Promise<Table<Row>> {
  const all: Row[] = [];
  for (const block of selection.blocks) {
    for (const row of await stored.behaviours(block)) all.push({ ...row, block: block.factors });
  }
  const rows = all.sort((left, right) => (left.change.pAdjusted ?? 2) - (right.change.pAdjusted ?? 2));
  return {
    rows,
    columns: [
      ...blockColumns(selection, rows, (row) => row.block),
      textColumn("behaviour", "The agent", (row) => behaviourWords(row.name)),
      comparedColumn(selection),
      otherColumn(selection, "baseline", undefined, () => selection.baseline),
      numberColumn("rate", "Rate", (row) => row.own.rate, formatShare),
      numberColumn("baseline_rate", "Baseline", (row) => row.baseline.rate, formatShare),
      numberColumn<Row>(
        "delta",
        "Change",
        (row) => row.delta.mean,
        (change) => formatDelta(change, PERCENT),
      ),
      numberColumn("p_adjusted", "Adjusted p", (row) => row.change.pAdjusted, formatP),
      textColumn("verdict", "Verdict", (row) => row.change.verdict),
      textColumn("hurt_verdict", "In hurt runs", (row) => row.harm.verdict),
      ...hidden({
        delta_low: (row) => row.delta.low,
        delta_high: (row) => row.delta.high,
        p: (row) => row.delta.p,
        tasks: (row) => row.delta.n,
        count: (row) => row.own.count,
        episodes: (row) => row.own.episodes,
        baseline_count: (row) => row.baseline.count,
        baseline_episodes: (row) => row.baseline.episodes,
        hurt_pairs: (row) => row.contrast.hurt.pairs,
        hurt_runs: (row) => row.contrast.hurt.runs,
        hurt_twins: (row) => row.contrast.hurt.twins,
        hurt_p_adjusted: (row) => row.harm.pAdjusted,
      }),
      textColumn("as_metric", undefined, (row) => BEHAVIOUR_PREFIX + row.name),
      textColumn("same_as", undefined, (row) => row.same.map(behaviourWords).join("; ") || null),
    ],
    notes: rows.some(({ harm }) => harm.verdict !== "unclear")
      ? [
          "A behaviour of the hurt runs is an association. It is counted within the steps that a run and its twin both have.",
        ]
      : [],
  };
}

const behaviours: TableDefinition = {
  build,
  needs: "baseline",
  empty: "Behaviours need trajectories of the same tasks under the baseline and another condition.",
};

export default behaviours;
