import { metricOf, type Block } from "@/lib/analysis/blocks";
import { meanOf } from "@/lib/analysis/means";
import type { Selection } from "@/lib/analysis/selection";
import { levelOf } from "@/lib/charts/chart";
import { factorNames, valueOf } from "@/lib/study/condition";
import { tasksLink } from "@/lib/tables/columns";
import type { ResultsChart, ResultsPanel } from "./chart";
import { sideBySide } from "./side-by-side";

/** Rewards that are not percentages have a scale for each benchmark, so benchmarks cannot share their axis. */
export function canGroup(blocks: readonly Block[], factor: string): boolean {
  return factor !== "benchmark" || blocks.map(metricOf).every(({ kind, percent }) => percent || kind !== "reward");
}

/** The factor that leaves fewest plots, and of those the one with most values. Null when there is only one block. */
export function usualGroup(blocks: readonly Block[]): string | null {
  const count = (name: string): number => new Set(blocks.map(({ factors }) => valueOf(factors, name))).size;
  const varying = factorNames(blocks.map(({ factors }) => factors)).filter(
    (name) => count(name) > 1 && canGroup(blocks, name),
  );
  const plots = (name: string): number => sideBySide(blocks, name).length;
  return varying.sort((left, right) => plots(right) - plots(left) || count(left) - count(right)).at(-1) ?? null;
}

function panelOf(block: Block, dashed: boolean): ResultsPanel {
  const marks = block.members.flatMap((cells) => {
    const [{ compared }, mean] = [cells, meanOf(cells)];
    const outcome = levelOf(mean);
    return outcome ? [{ compared, outcome, tasks: mean.n, link: tasksLink({ block: block.factors, compared }) }] : [];
  });
  const baseline = marks.find(({ compared }) => compared === block.baseline?.compared);
  const reference = dashed && baseline && marks.length > 1 ? baseline.compared : null;
  return { factors: block.factors, metric: metricOf(block), marks, reference };
}

/** Null when nothing has a mean. A baseline that all of a plot's groups share is drawn once, as the one run it is. */
export function resultsChart(
  { compare }: Selection,
  blocks: readonly Block[],
  { group, bars }: Pick<ResultsChart, "group" | "bars">,
): ResultsChart | null {
  const panels = (group === null ? blocks.map((block) => [block]) : sideBySide(blocks, group))
    .flatMap((own) => {
      const shared = own.length > 1 && own.every(({ baseline }) => baseline === own[0]!.baseline);
      return own.map((block) => panelOf(block, group === null || shared));
    })
    .filter(({ marks }) => marks.length > 0);
  return panels.length > 0 ? { kind: "results", compare: compare.name, group, bars, panels } : null;
}
