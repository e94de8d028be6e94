import type { Block } from "@/lib/analysis/blocks";
import { lossOn, pairingsOf, type Pairing } from "@/lib/analysis/pairing";
import type { Selection } from "@/lib/analysis/selection";
import { mean } from "@/lib/stats/sample";
import { blockLink } from "@/lib/study/links";
import { signOf } from "@/lib/study/metric";
import { groupBy } from "@/lib/system/collections";
import { tasksLink } from "@/lib/tables/columns";
import type { ChangeBar, TasksChart, TasksPanel } from "./chart";

/** Beyond this many tasks a bar is too thin to point at. */
const MOST_SINGLE = 60;
/** Changes closer than one of this many steps to the largest then look alike, and share a bar. */
const STEPS = 400;

function barsOf({ factors, benchmark }: Block, pairing: Pairing): ChangeBar[] {
  const { baseline, cells } = pairing;
  const sorted = pairing.tasks
    // Rounded, so that equal changes tie however their means were summed.
    .map((task) => ({ task, change: Number((-lossOn(pairing, task) * signOf(cells.metric)).toPrecision(9)) }))
    .sort((left, right) => right.change - left.change || left.task - right.task);
  if (sorted.length <= MOST_SINGLE) {
    return sorted.map(({ task, change }) => {
      const { id } = benchmark.tasks[task]!;
      const link = blockLink("compare", factors, { task: id, left: baseline.compared, right: cells.compared });
      return { change, count: 1, task: { id, before: baseline.mean[task]!, after: cells.mean[task]!, link } };
    });
  }
  const largest = Math.max(sorted[0]!.change, -sorted.at(-1)!.change) || 1;
  const runs = groupBy(
    sorted.map(({ change }) => change),
    (change) => Math.sign(change) * Math.ceil((Math.abs(change) / largest) * STEPS),
  );
  return Array.from(runs.values(), (run) => ({ change: mean(run), count: run.length }));
}

/** A panel for each member of these blocks that has a task paired with its baseline. Null when none has. */
export function tasksChart({ compare, baseline }: Selection, blocks: readonly Block[]): TasksChart | null {
  const panels = blocks.flatMap((block) =>
    pairingsOf(block)
      .filter(({ tasks }) => tasks.length > 0)
      .map((pairing): TasksPanel => {
        const { compared, metric } = pairing.cells;
        const [roseLink, fellLink] = (signOf(metric) > 0 ? ["helped", "hurt"] : ["hurt", "helped"]).map((pattern) =>
          tasksLink({ block: block.factors, compared }, { pattern }),
        );
        return { factors: block.factors, metric, compared, bars: barsOf(block, pairing), roseLink, fellLink };
      }),
  );
  return panels.length > 0 ? { kind: "tasks", compare: compare.name, baseline, panels } : null;
}
