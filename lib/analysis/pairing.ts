import { signOf } from "@/lib/study/metric";
import { memoized } from "@/lib/system/collections";
import type { Block } from "./blocks";
import { beyondTolerance, scoredTasks, type Cells, type TaskScores } from "./cells";
import { scalesDiffer } from "./reward-scales";
import { taskShares, type TaskShares } from "./shares";

/** Scores set beside their baseline's, task by task. */
export interface Pairing<Scores = Cells> extends TaskShares {
  baseline: Scores;
  cells: Scores;
  /** Those that both sides have scored. None when their rewards are on different scales. */
  tasks: number[];
}

const pairingsWith = memoized((baseline: Cells) =>
  memoized((cells: Cells): Pairing => ({
    baseline,
    cells,
    tasks: scalesDiffer(baseline, cells) ? [] : scoredTasks([baseline, cells]),
    ...taskShares(baseline, cells),
  })),
);

/** Each other member of a block beside its baseline. Empty when it has none. */
export function pairingsOf({ members, baseline }: Block): Pairing[] {
  return baseline ? members.filter((member) => member !== baseline).map(pairingsWith(baseline)) : [];
}

/** How much worse a task's mean is than its baseline's: negative when it is better, and 0 within the tolerance. */
export function lossOn({ baseline, cells }: Pairing<TaskScores>, task: number): number {
  return beyondTolerance((baseline.mean[task]! - cells.mean[task]!) * signOf(cells.metric));
}

export interface Movement {
  /** The tasks whose mean went down, and up. These are the tasks that lists hold. */
  fell: number;
  rose: number;
  /** Tasks, each counted by its share of episode pairs, so repeats make these fractional. */
  helped: number;
  hurt: number;
}

/** On some of a pairing's tasks, or all. */
export function movement(pairing: Pairing<TaskScores>, tasks: readonly number[] = pairing.tasks): Movement {
  const counts = { fell: 0, rose: 0, helped: 0, hurt: 0 };
  const sign = signOf(pairing.cells.metric);
  for (const task of tasks) {
    const fall = lossOn(pairing, task) * sign;
    if (fall !== 0) counts[fall > 0 ? "fell" : "rose"]++;
    counts.helped += pairing.helped[task]!;
    counts.hurt += pairing.hurt[task]!;
  }
  return counts;
}
