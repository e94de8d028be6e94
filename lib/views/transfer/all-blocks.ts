import { acrossChoices, acrossRows } from "@/lib/analysis/across";
import { metricOf } from "@/lib/analysis/blocks";
import { caveatsOf } from "@/lib/analysis/findings/caveats";
import type { Selection } from "@/lib/analysis/selection";
import { transferRows, type TransferRow } from "@/lib/analysis/transfer";
import { changeCells, heatmap } from "@/lib/charts/kinds/categories/build";
import type { CategoriesChart, HeatPanel, HeatRow } from "@/lib/charts/kinds/categories/chart";
import { factorsKey, panelOf, valueOf, withinPanel, withoutFactor, type Factors } from "@/lib/study/condition";
import type { Factor } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import { groupBy } from "@/lib/system/collections";
import { tasksLink } from "@/lib/tables/columns";
import { describeFactors, distinctTitles, formatFactor } from "@/lib/text/condition";

/** The change in every selected block. */
export interface AllBlocksView {
  rows: TransferRow[];
  /** The factor that `overall` runs across, and those that it could. */
  across: string | null;
  choices: { name: string; label: string }[];
  overall: TransferRow[];
  /** Null when no task is paired. */
  chart: CategoriesChart | null;
  caveats: Finding[];
}

/** An overall difference has no one list of tasks. */
function heatRow(name: string, own: readonly TransferRow[]): HeatRow {
  const cells = own.flatMap((row) =>
    changeCells(row, row.baseline, row.parts ? undefined : tasksLink(row, { pattern: "paired" })),
  );
  return { name, metric: own[0]!.metric, cells, overall: own[0]!.parts !== null };
}

const byBlock = (rows: readonly TransferRow[], part = (block: Factors) => block): TransferRow[][] => [
  ...groupBy(rows, ({ block }) => factorsKey(part(block))).values(),
];

/** A panel for each benchmark and backend, unless each has only one block. */
function blockPanels({ compare }: Selection, rows: readonly TransferRow[]): HeatPanel[] {
  const blocks = byBlock(rows);
  const split = byBlock(rows, (block) => panelOf(block, compare.name)).length < blocks.length;
  const titles = distinctTitles(
    blocks.map(([first]) => (split ? withinPanel(first!.block, compare.name) : first!.block)),
  );
  const named = blocks.map((own, at) => ({
    factors: split ? panelOf(own[0]!.block, compare.name) : {},
    row: heatRow(titles[at] || describeFactors(own[0]!.block), own),
  }));
  return Array.from(groupBy(named, ({ factors }) => factorsKey(factors)).values(), (own) => ({
    factors: own[0]!.factors,
    rows: own.map(({ row }) => row),
  }));
}

/** A block that has nothing to be averaged with comes last. */
function overallPanels(rows: readonly TransferRow[], overall: readonly TransferRow[], across: string): HeatPanel[] {
  const panels = byBlock(overall).map((own) => {
    const factors = own[0]!.block;
    const parts = byBlock(rows.filter(({ block }) => factorsKey(withoutFactor(block, across)) === factorsKey(factors)));
    const each = parts.map((part) => heatRow(formatFactor(across, valueOf(part[0]!.block, across)), part));
    return { factors, rows: parts.length > 1 ? [...each, heatRow("Overall", own)] : each };
  });
  return panels.sort((one, other) => Number(one.rows.length === 1) - Number(other.rows.length === 1));
}

export function allBlocksView(selection: Selection, asked: Factor | undefined): AllBlocksView {
  const rows = transferRows(selection);
  const oneScale = new Set(selection.blocks.map((block) => metricOf(block).percent)).size <= 1;
  const choices = acrossChoices(selection).filter(({ name }) => oneScale || name !== "benchmark");
  const across = choices.find((each) => each === asked);
  const overall = across ? acrossRows(selection, across) : [];
  const panels = across ? overallPanels(rows, overall, across.name) : blockPanels(selection, rows);
  return {
    rows,
    overall,
    across: across?.name ?? null,
    choices: choices.map(({ name, label }) => ({ name, label })),
    chart: heatmap(selection, panels, { values: "changes", heading: across?.label ?? "Block" }),
    caveats: caveatsOf(selection),
  };
}
