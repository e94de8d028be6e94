import { TOLERANCE } from "@/lib/analysis/cells";
import { unitReward } from "@/lib/study/metric";
import type { LabelReason, Weights } from "@/lib/study/replay";
import type { CostTerm, Grid } from "./grid";

/** A number for each cell, of which more is better. */
export type Criterion = (choice: number, task: number) => number;

/** The interface chosen for each of the benchmark's tasks, as an index into the grid's. */
export type Choices = Int32Array;
export const NO_CHOICE = -1;

function share(term: CostTerm | null): Criterion {
  if (!term || term.largest === 0) return () => 0;
  return (choice, task) => term.values[choice]![task]! / term.largest;
}

function rewardOf({ reward }: Grid): Criterion {
  return (choice, task) => reward[choice]![task]!;
}

/** U = R − αC − βT. */
export function utilityOf(grid: Grid, { alpha, beta }: Weights): Criterion {
  const [unit, context, steps] = [unitReward(grid.benchmark.reward), share(grid.context), share(grid.steps)];
  return (choice, task) =>
    unit(grid.reward[choice]![task]!) - alpha * context(choice, task) - beta * steps(choice, task);
}

/** Less context, then fewer steps. */
function cheapness({ context, steps }: Grid): Criterion[] {
  return [context, steps].flatMap((term): Criterion[] =>
    term ? [(choice, task) => -term.values[choice]![task]!] : [],
  );
}

/** Each criterion decides only where those before it tie. The last tie goes to the interface that comes first. */
function bestOf(count: number, criteria: readonly Criterion[], task: number): number {
  let best = 0;
  for (let other = 1; other < count; other++) {
    for (const criterion of criteria) {
      const lead = criterion(other, task) - criterion(best, task);
      if (Math.abs(lead) <= TOLERANCE) continue;
      if (lead > 0) best = other;
      break;
    }
  }
  return best;
}

export function choicesOf(grid: Grid, choose: (task: number) => number): Choices {
  const choices = new Int32Array(grid.benchmark.tasks.length).fill(NO_CHOICE);
  for (const task of grid.tasks) choices[task] = choose(task);
  return choices;
}

function chooseBy(grid: Grid, criteria: readonly Criterion[]): Choices {
  return choicesOf(grid, (task) => bestOf(grid.interfaces.length, criteria, task));
}

/** A criterion's mean over the grid's tasks, which is the same whatever the task. */
function overall(grid: Grid, criterion: Criterion): Criterion {
  const means = grid.interfaces.map(
    (_, choice) => grid.tasks.reduce((sum, task) => sum + criterion(choice, task), 0) / grid.tasks.length,
  );
  return (choice) => means[choice]!;
}

/** What a policy is taught: the highest utility. */
export function oracleLabels(grid: Grid, weights: Weights): Choices {
  return chooseBy(grid, [utilityOf(grid, weights), ...cheapness(grid)]);
}

/** The upper bound of replay: the highest reward, whatever it costs. */
export function oracleChoices(grid: Grid, weights: Weights): Choices {
  return chooseBy(grid, [rewardOf(grid), utilityOf(grid, weights), ...cheapness(grid)]);
}

/** The highest mean reward. Utility breaks no tie here, so that the reference does not move with α and β. */
export function bestFixed(grid: Grid): number {
  const criteria = [rewardOf(grid), ...cheapness(grid)].map((criterion) => overall(grid, criterion));
  return bestOf(grid.interfaces.length, criteria, 0);
}

/** The reward that a choice gave up against the best on that task. */
export function regretOf(grid: Grid, task: number, choice: number): number {
  const best = grid.reward.reduce((most, column) => Math.max(most, column[task]!), -Infinity);
  const regret = best - grid.reward[choice]![task]!;
  return regret > TOLERANCE ? regret : 0;
}

/** Only `oneWinner` says anything about the interface: the other labels come from cost. */
export function labelReason(grid: Grid, task: number, label: number): LabelReason {
  if (regretOf(grid, task, label) > 0) return "givenUp";
  if (grid.reward.every((_, choice) => choice === label || regretOf(grid, task, choice) > 0)) return "oneWinner";
  return unitReward(grid.benchmark.reward)(grid.reward[label]![task]!) <= TOLERANCE ? "allFail" : "byCost";
}

/** A tie is never a preference. */
export function isPreferred(lead: number, margin: number): boolean {
  return lead > TOLERANCE && lead >= margin - TOLERANCE;
}

/** Every ordered pair of interfaces in which the first leads in utility by the margin. */
export function preferencePairs(utilities: readonly number[], margin: number): [chosen: number, rejected: number][] {
  const pairs: [number, number][] = [];
  utilities.forEach((chosenUtility, chosen) =>
    utilities.forEach((rejectedUtility, rejected) => {
      if (isPreferred(chosenUtility - rejectedUtility, margin)) pairs.push([chosen, rejected]);
    }),
  );
  return pairs;
}
