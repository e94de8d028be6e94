import type { Block } from "@/lib/analysis/blocks";
import { bootstrappedPanels, costPanels, type CostRow } from "@/lib/analysis/cost";
import { caveatsOf } from "@/lib/analysis/findings/caveats";
import { costChoices, costForPage } from "@/lib/analysis/metric-choice";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { chooseBlock, reselect, type Selection } from "@/lib/analysis/selection";
import { costChart, smallCostChart } from "@/lib/charts/kinds/cost/build";
import type { CostChart } from "@/lib/charts/kinds/cost/chart";
import { factorNames, factorsKey, type Factors, panelOf, withinPanel } from "@/lib/study/condition";
import { ABSENT } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import type { Query } from "@/lib/study/links";
import type { Metric } from "@/lib/study/metric";
import { findNamed } from "@/lib/study/names";
import type { OptionList, RawOptions } from "@/lib/study/options";
import { analysisOptions, readOptions } from "@/lib/study/parse-options";
import { pathOf } from "@/lib/tables/column";
import { factorColumn } from "@/lib/tables/columns";
import { costTable } from "@/lib/tables/definitions/cost";
import { comparedPath, showTable, type ShownTable } from "@/lib/tables/shown";
import { oneLibrarySize } from "../overview/library-size";

const PAGE_OPTIONS = {
  all_sizes: { kind: "switch", default: false, help: "every library size of a sweep" },
  bootstrap: { kind: "switch", default: false, help: "how often each condition is on the frontier" },
} as const satisfies OptionList;

export interface CostView {
  metric: Metric;
  /** The cost in use, and those that could be. When the logs report none it is null, as is the chart. */
  cost: Metric | null;
  costs: Metric[];
  /** Of the benchmark and backend of `block`, as are the table and the caveats. */
  chart: CostChart | null;
  block: Factors | null;
  blocks: Factors[];
  /** The factors of which the chart has every selected value. */
  spans: string[];
  /** The nearest other benchmarks and backends, and how many more there are. */
  others: CostChart | null;
  moreOthers: number;
  /** Whether there is a frontier, which needs an outcome with a direction. */
  ranked: boolean;
  table: ShownTable | null;
  caveats: Finding[];
  /** The library sizes that the page narrows a sweep to, unless `allSizes`. Empty when there is no sweep. */
  sizes: number[];
  allSizes: boolean;
  /** What makes a download hold the conditions shown. */
  query: Query;
}

const MOST_OTHERS = 11;

function shownCosts(selection: Selection, panel: readonly CostRow[], cost: Metric): ShownTable {
  const { study, compare } = selection;
  const byCost = (left: CostRow, right: CostRow): number =>
    (left.cost.mean ?? Infinity) - (right.cost.mean ?? Infinity) || 0;
  const rows = panel.toSorted(byCost);
  const apart = factorNames(rows.map((row) => withinPanel(row.condition, compare.name))).filter((name) =>
    rows.some(({ block }) => block[name] !== rows[0]!.block[name]),
  );
  const paths = [
    comparedPath(selection),
    ...apart.map((name) => pathOf(factorColumn(findNamed(study.factors, name)!, () => ABSENT))),
    ...["reward", "reward_low", "tasks", "cost", "cost_low", "cost_tasks"],
    ...(rows.some((row) => row.frontier !== null) ? ["frontier", "frontier_share"] : []),
  ];
  return showTable(costTable(selection, rows, cost), paths);
}

export async function costView(given: Selection, raw: RawOptions = {}): Promise<CostView> {
  const { all_sizes: allSizes, bootstrap } = readOptions(PAGE_OPTIONS, raw);
  const narrowed = oneLibrarySize(given);
  const whole = allSizes ? given : narrowed.selection;
  const [compare, cost] = [whole.compare.name, costForPage(whole, analysisOptions(raw).cost)];
  const keyOf = (factors: Factors): string => factorsKey(panelOf(factors, compare));
  const drawable = (cost ? costPanels(whole, cost) : []).filter((rows) =>
    rows.some((row) => row.cost.n > 0 && row.outcome.n > 0),
  );
  const keys = new Set(drawable.map((rows) => keyOf(rows[0]!.condition)));
  const among = (of: Selection): Block[] => readableBlocks(of).filter(({ factors }) => keys.has(keyOf(factors)));
  const block = chooseBlock(whole, "largest", among(whole))?.factors ?? null;
  const filters = Object.fromEntries(
    Object.entries(panelOf(block ?? {}, compare)).map(([name, value]) => [name, [value]]),
  );
  const selection = reselect(whole, filters);
  const [rows = []] = cost && block ? await (bootstrap ? bootstrappedPanels : costPanels)(selection, cost) : [];
  const rest = drawable
    .filter(([first]) => keyOf(first!.condition) !== keyOf(block!))
    .sort(
      ([left], [right]) =>
        Number(right!.condition.benchmark === block!.benchmark) -
        Number(left!.condition.benchmark === block!.benchmark),
    );
  const isHeld = (name: string): boolean =>
    name in filters || (name === "library_size" && !allSizes && narrowed.shown.length > 0);
  return {
    metric: selection.metric,
    cost,
    costs: costChoices(whole),
    chart: cost && costChart(selection, [rows], cost),
    block,
    blocks: among(given).map(({ factors }) => factors),
    spans: given.study.factors.map(({ name }) => name).filter((name) => !isHeld(name)),
    others: cost && smallCostChart(whole, rest.slice(0, MOST_OTHERS), cost),
    moreOthers: Math.max(0, rest.length - MOST_OTHERS),
    ranked: rows.some((row) => row.frontier),
    table: cost && shownCosts(selection, rows, cost),
    caveats: caveatsOf(selection),
    sizes: narrowed.shown,
    allSizes,
    query: { cost: cost?.name, library_size: selection.options.library_size, ...filters },
  };
}
