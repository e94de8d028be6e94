import { largestBlock } from "@/lib/analysis/blocks";
import type { CostRow } from "@/lib/analysis/cost";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import type { Selection } from "@/lib/analysis/selection";
import { exactly, levelOf } from "@/lib/charts/chart";
import { panelOf, withinPanel, type Factors } from "@/lib/study/condition";
import { blockLink, type PageTarget } from "@/lib/study/links";
import type { Metric } from "@/lib/study/metric";
import type { CostChart, CostPoint } from "./chart";

function pointOf({ compare, baseline }: Selection, row: CostRow): CostPoint[] {
  const { compared, frontierShare } = row;
  const outcome = levelOf(row.outcome);
  if (!outcome) return [];
  const link = blockLink("transfer", row.block, { interface: compared === baseline ? null : compared });
  const placed = { outcome, cost: levelOf(row.cost), frontier: row.frontier ?? false, frontierShare };
  return [{ compared, factors: withinPanel(row.condition, compare.name), tasks: row.outcome.n, ...placed, link }];
}

/** Null when no condition has both the outcome and the cost. */
export function costChart(selection: Selection, panels: CostRow[][], cost: Metric): CostChart | null {
  const compare = selection.compare.name;
  const drawn = panels
    .filter((rows) => rows.some((row) => row.cost.n > 0 && row.outcome.n > 0))
    .map((rows) => ({
      factors: panelOf(rows[0]!.condition, compare),
      metric: rows[0]!.metric,
      points: rows.flatMap((row) => pointOf(selection, row)),
    }));
  return drawn.length > 0 ? { kind: "cost", compare, cost, panels: drawn } : null;
}

/** The same in brief, with each panel opening the Cost page on itself. */
export function smallCostChart(selection: Selection, panels: CostRow[][], cost: Metric): CostChart | null {
  const chart = costChart(selection, panels, cost);
  const linkOf = (panel: Factors): PageTarget => {
    const own = readableBlocks(selection).filter(({ factors }) =>
      Object.keys(panel).every((name) => factors[name] === panel[name]),
    );
    return blockLink("cost", largestBlock(own)!.factors, { cost: cost.name });
  };
  const brief = ({ compared, outcome, cost: price, frontier, tasks }: CostPoint): CostPoint => ({
    ...{ compared, frontier, tasks, factors: {} },
    outcome: exactly(outcome.mean),
    cost: price && exactly(price.mean),
  });
  return (
    chart && {
      ...chart,
      small: true,
      panels: chart.panels.map((panel) => ({ ...panel, points: panel.points.map(brief), link: linkOf(panel.factors) })),
    }
  );
}
