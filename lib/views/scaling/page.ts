import { caveatsOf } from "@/lib/analysis/findings/caveats";
import { costChoices, costForPage } from "@/lib/analysis/metric-choice";
import { axisChoices, scalingOf, type ScalingRow } from "@/lib/analysis/scaling";
import { narrowTo, type Selection } from "@/lib/analysis/selection";
import { scalingChart } from "@/lib/charts/kinds/scaling/build";
import type { ScalingChart } from "@/lib/charts/kinds/scaling/chart";
import { factorNames, type Factors } from "@/lib/study/condition";
import { ABSENT, type Factor } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import type { Metric } from "@/lib/study/metric";
import type { RawOptions, SelectionOptions } from "@/lib/study/options";
import { analysisOptions } from "@/lib/study/parse-options";
import { pathOf } from "@/lib/tables/column";
import { factorColumn } from "@/lib/tables/columns";
import { scalingTable } from "@/lib/tables/definitions/scaling";
import { comparedPath, DIFFERENCE_PATHS, showTable, type ShownTable } from "@/lib/tables/shown";
import { describeFactors } from "@/lib/text/condition";

export interface ScalingView {
  /** The options in force, which lack any filter that would leave the axis one value. */
  options: SelectionOptions;
  compare: Factor;
  metric: Metric;
  x: Factor | null;
  axes: Factor[];
  /** The metric of the cost curves, and those that could be. */
  cost: Metric | null;
  costs: Metric[];
  /** What the blocks of each panel have in common, and the factors in which the panels differ. */
  sweeps: Factors[];
  spans: string[];
  rows: ScalingRow[];
  /** Null when nothing was run at two values of the axis. */
  chart: ScalingChart | null;
  table: ShownTable;
  caveats: Finding[];
  filtered: boolean;
}

export function scalingView(given: Selection, raw: RawOptions = {}): ScalingView {
  const options = analysisOptions(raw);
  const scaling = scalingOf(given, options.x);
  const { selection, x, rows } = scaling;
  const cost = costForPage(selection, options.cost);
  const axis = x ? [pathOf(factorColumn(x, () => ABSENT))] : [];
  const paths = [comparedPath(selection), "from", ...axis, "from_reward", "reward", "tasks", ...DIFFERENCE_PATHS];
  const sweeps = scaling.sweeps.map(({ factors }) => factors);
  return {
    sweeps,
    spans: factorNames(sweeps).filter((name) => sweeps.some((each) => each[name] !== sweeps[0]![name])),
    options: selection.options,
    compare: selection.compare,
    metric: selection.metric,
    x,
    axes: axisChoices(selection.study),
    cost,
    costs: costChoices(selection),
    rows,
    chart: scalingChart(scaling, cost),
    table: showTable(scalingTable(scaling), paths, (row) => describeFactors(row.sweep)),
    caveats: caveatsOf(
      narrowTo(
        selection,
        scaling.sweeps.flatMap(({ blocks }) => blocks),
      ),
    ),
    filtered: selection.filters.factors.size > 0,
  };
}
