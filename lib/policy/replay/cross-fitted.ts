// Hold out one episode of each cell, choose the interface with the best mean on the rest, and score its held-out
// episode. A task's value is the mean over every way of holding out.
// It errs low and the plain oracle errs high, so in expectation the true gap lies between them.
import { beyondTolerance } from "@/lib/analysis/cells";
import { sum } from "@/lib/stats/sample";
import { memoized } from "@/lib/system/collections";
import type { Grid } from "./grid";
import { mixedSelector, type Selector } from "./selectors";

/** The tasks whose every cell has two scored episodes or more. */
export function repeatedTasks({ cells, tasks }: Grid): number[] {
  return tasks.filter((task) => cells.every(({ episodes }) => episodes[task]! >= 2));
}

/** For each interface and episode, the share of the ways of holding out in which it is the episode that is scored. */
function chancesOf({ cells }: Grid, tasks: readonly number[]): Float64Array[] {
  const chances = cells.map(({ score }) => new Float64Array(score.length));
  const totals = cells.map((each) => sum(tasks.map((task) => each.mean[task]!)));
  for (const task of tasks) {
    const elsewhere = cells.map((each, choice) => (totals[choice]! - each.mean[task]!) / Math.max(1, tasks.length - 1));
    const counts = cells.map(({ episodes }) => episodes[task]!);
    const heldOut: { choice: number; at: number; rest: number }[] = [];
    cells.forEach(({ outcomes: { offsets }, score, mean: means }, choice) => {
      const count = counts[choice]!;
      for (let at = offsets[task]!; at < offsets[task + 1]!; at++) {
        if (!Number.isNaN(score[at])) {
          heldOut.push({ choice, at, rest: (means[task]! * count - score[at]!) / (count - 1) });
        }
      }
    });
    heldOut.sort(
      (left, right) =>
        beyondTolerance(left.rest - right.rest) ||
        beyondTolerance(elsewhere[left.choice]! - elsewhere[right.choice]!) ||
        right.choice - left.choice,
    );
    // From worst to best: an episode is scored when every other cell holds out one that came before it.
    const beaten = cells.map(() => 0);
    for (const { choice, at } of heldOut) {
      chances[choice]![at] = counts.reduce(
        (chance, count, other) => (chance * (other === choice ? 1 : beaten[other]!)) / count,
        1,
      );
      beaten[choice]!++;
    }
  }
  return chances;
}

/** Null when no task is repeated under every interface. */
export const crossFittedSelector = memoized((grid: Grid): Selector | null => {
  const tasks = repeatedTasks(grid);
  if (tasks.length === 0) return null;
  const chances = chancesOf(grid, tasks);
  return mixedSelector(grid, tasks, (scored, task) => {
    let [total, weight] = [0, 0];
    for (const [choice, { outcomes, score, mean: means }] of scored.entries()) {
      for (let at = outcomes.offsets[task]!; at < outcomes.offsets[task + 1]!; at++) {
        const chance = chances[choice]![at]!;
        if (chance === 0) continue;
        // An episode without this cost stands at its cell's mean, which is unknown if none there has it.
        total += chance * (Number.isNaN(score[at]) ? means[task]! : score[at]!);
        weight += chance;
      }
    }
    return total / weight;
  });
});
