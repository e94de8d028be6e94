import { costChoices } from "@/lib/analysis/metric-choice";
import type { Selection } from "@/lib/analysis/selection";
import { COST_NAMES, COSTS, type CostName, type Metric } from "@/lib/study/metric";
import { requireNamed } from "@/lib/study/names";
import type { PolicyRow } from "@/lib/study/replay";
import { formatP, formatShare } from "@/lib/text/format";
import { formatDelta } from "@/lib/text/metric";
import { trainingSentences } from "@/lib/text/policy-origin";
import type { Table } from "../column";
import {
  blockColumns,
  estimateColumns,
  ifAny,
  metricColumnOf,
  numberColumn,
  outcomeColumns,
  shownIf,
  textColumn,
} from "../columns";
import type { TableDefinition } from "../definition";

/** Shown unless one cost is asked for. The other two follow them in JSON and CSV. */
const USUAL_COSTS: readonly CostName[] = ["context_tokens", "input_tokens", "cost_usd", "steps"];

export function policyTable(selection: Selection, rows: PolicyRow[], cost?: Metric | null): Table<PolicyRow> {
  const costs = [...new Set([...USUAL_COSTS, ...COST_NAMES])].map((name) =>
    shownIf(
      cost ? cost.name === name : USUAL_COSTS.includes(name) && rows.some((row) => row.costs[name]),
      metricColumnOf<PolicyRow>(COSTS[name], (row) => row.costs[name]),
    ),
  );
  return {
    rows,
    notes: trainingSentences(rows),
    columns: [
      ...blockColumns(selection, rows, (row) => row.block),
      {
        ...textColumn<PolicyRow>("selector", "Selector", (row) => row.selector),
        display: (row) => (row.interface === null ? row.selector : `${row.selector} (${row.interface})`),
      },
      textColumn("interface", undefined, (row) => row.interface),
      numberColumn("tasks", "Tasks", (row) => row.outcome.n),
      numberColumn("coverage", undefined, (row) => row.coverage),
      numberColumn("invalid", undefined, (row) => row.invalid),
      numberColumn("unusable", undefined, (row) => row.unusable),
      ...outcomeColumns<PolicyRow>(selection),
      ...estimateColumns<PolicyRow>(
        "delta",
        "vs best fixed",
        (row) => row.delta,
        (value, row) => formatDelta(value, row.metric),
      ),
      numberColumn("p", undefined, (row) => row.delta.p),
      ifAny(
        rows,
        numberColumn("p_holm", "Adjusted p", (row) => row.delta.pHolm, formatP),
      ),
      numberColumn("gap_closed", "Gap closed", (row) => row.gapClosed, formatShare),
      ...costs,
      textColumn("trained_on", undefined, (row) => row.trainedOn),
    ],
  };
}

/** Replay knows the six costs, and none of the user's metrics. */
function replayCost(selection: Selection, name: string | undefined): Metric | null {
  const costs = costChoices(selection).filter(({ kind }) => kind === "cost");
  return name === undefined ? null : requireNamed("cost in the selected episodes named", costs, name);
}

const policy: TableDefinition = {
  async build({ selection, options, stored }) {
    const { rows, notes } = await stored.replay();
    const table = policyTable(selection, rows, replayCost(selection, options.cost));
    return { ...table, notes: [...notes, ...table.notes!] };
  },
  needs: "interface",
  whole: true,
  empty: "Replay needs the same tasks under two interfaces or more, with rewards on one scale.",
};
export default policy;
