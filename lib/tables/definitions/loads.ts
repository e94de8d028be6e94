import type { SkillUse } from "@/lib/analysis/behaviours/skill-use";
import { metricOf, type Block } from "@/lib/analysis/blocks";
import { membersToWatch } from "@/lib/analysis/findings/skill-loads";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import type { Selection } from "@/lib/analysis/selection";
import type { Factors } from "@/lib/study/condition";
import type { TestedDifference } from "@/lib/study/estimate";
import type { Metric } from "@/lib/study/metric";
import { formatShare, quoted, shortList } from "@/lib/text/format";
import type { Column, Table } from "../column";
import {
  blockColumns,
  comparedColumn,
  differenceColumns,
  ifAny,
  linked,
  numberColumn,
  tasksLink,
  textColumn,
} from "../columns";
import type { TableDefinition } from "../definition";

type Row = Omit<SkillUse, "delta"> & { block: Factors; metric: Metric; delta: TestedDifference };

const UNTESTED: TestedDifference = {
  ...{ mean: null, low: null, high: null, n: 0, method: "too-few" },
  ...{ p: null, sd: null, pHolm: null, verdict: "unclear" },
};

export function loadRows(block: Block, uses: readonly SkillUse[]): Row[] {
  return uses.map((use) => ({ ...use, delta: use.delta ?? UNTESTED, block: block.factors, metric: metricOf(block) }));
}

export function loadsTable(selection: Selection, rows: Row[]): Table<Row> {
  const listing = (column: Column<Row>, view: string): Column<Row> =>
    linked(column, (row) => (column.value(row) ? tasksLink(row, { view, behaviour: row.behaviour }) : null));
  const share = (key: "precision" | "recall", heading: string): Column<Row> =>
    ifAny(
      rows,
      numberColumn(key, heading, (row) => row.triggering?.[key] ?? null, formatShare),
    );
  return {
    rows,
    columns: [
      ...blockColumns(selection, rows, (row) => row.block),
      { ...textColumn<Row>("skill", "Skill", (row) => row.skill), display: (row) => row.skill ?? "Any skill" },
      comparedColumn(selection),
      numberColumn("episodes", "Episodes", (row) => row.episodes),
      ifAny(
        rows,
        numberColumn("offered", "Offered", (row) => row.offered),
      ),
      listing(
        numberColumn("loaded", "Loaded", (row) => row.loaded),
        "episodes",
      ),
      share("precision", "Precision"),
      share("recall", "Recall"),
      numberColumn("should_trigger", undefined, (row) => row.triggering?.should ?? null),
      numberColumn("should_not_trigger", undefined, (row) => row.triggering?.shouldNot ?? null),
      numberColumn("tasks", "Paired tasks", (row) => row.delta.n || null),
      ...differenceColumns<Row>(),
    ],
    notes: rows.some(({ delta }) => delta.n > 0)
      ? ["Each change is on the tasks where the skill was loaded. The agent chose those, so it is an association."]
      : [],
  };
}

const loads: TableDefinition = {
  async build({ selection, stored }) {
    const rows: Row[][] = [];
    for (const block of readableBlocks(selection)) rows.push(loadRows(block, await stored.skillUses(block)));
    const table = loadsTable(selection, rows.flat());
    const injected = readableBlocks(selection).flatMap((block) => {
      const watched = membersToWatch(block);
      return block.members.filter((cells) => !watched.includes(cells)).map(({ compared }) => quoted(compared));
    });
    if (injected.length === 0 || table.rows.length === 0) return table;
    const note = `Under ${shortList([...new Set(injected)])} the skill's text is in the prompt, and needs no loading.`;
    return { ...table, notes: [...table.notes!, note] };
  },
  empty: "Skill loads are read from trajectories, and the selected episodes have none.",
};

export default loads;
