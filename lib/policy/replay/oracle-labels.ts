import { mean, sum } from "@/lib/stats/sample";
import { ORACLE } from "@/lib/study/policy";
import type { LabelRow } from "@/lib/study/replay";
import type { PolicyChoices } from "../predictions/choices";
import type { Grid } from "./grid";
import { labelReason, NO_CHOICE, regretOf, type Choices } from "./oracle";

type LabelCount = Pick<LabelRow, "interface" | "count" | "split">;

function countChoices(grid: Grid, choices: Choices): LabelCount[] {
  const counts = grid.interfaces.map((name) => ({ interface: name, count: 0, split: null }));
  for (const choice of choices) if (choice !== NO_CHOICE) counts[choice]!.count++;
  return counts;
}

/** The oracle's counts, each split by why its tasks took that label. */
export function countLabels(grid: Grid, labels: Choices): LabelCount[] {
  const counts = countChoices(grid, labels).map((each) => ({
    ...each,
    split: { oneWinner: 0, byCost: 0, givenUp: 0, allFail: 0 },
  }));
  for (const task of grid.tasks) counts[labels[task]!]!.split[labelReason(grid, task, labels[task]!)]++;
  return counts;
}

/** How often the oracle and each policy choose each interface. */
export function labelRows(grid: Grid, labels: Choices, policies: readonly PolicyChoices[]): LabelRow[] {
  const rows = (selector: string, counts: LabelCount[]): LabelRow[] =>
    counts.map((count) => ({ block: grid.block, selector, ...count }));
  return [
    ...rows(ORACLE, countLabels(grid, labels)),
    ...policies.flatMap(({ name, choices, invalid }) =>
      rows(name, [
        ...countChoices(grid, choices),
        ...(invalid ? [{ interface: null, count: invalid, split: null }] : []),
      ]),
    ),
  ];
}

/** A policy against the oracle labels, on the tasks that it covers. */
export interface Agreement {
  tasks: number;
  /** `confusion[label][choice]`. */
  confusion: number[][];
  /** The share of tasks on which they are the same. */
  agreement: number | null;
  /** Half the summed differences between the two distributions: 0 when they match, 1 when they do not overlap. */
  totalVariation: number | null;
  meanRegret: number | null;
}

export function agreementOf(grid: Grid, labels: Choices, choices: Choices): Agreement {
  const covered = grid.tasks.filter((task) => choices[task] !== NO_CHOICE);
  const confusion = grid.interfaces.map(() => grid.interfaces.map(() => 0));
  for (const task of covered) confusion[labels[task]!]![choices[task]!]!++;
  const tasks = covered.length;
  if (tasks === 0) return { tasks, confusion, agreement: null, totalVariation: null, meanRegret: null };
  const surplus = confusion.map((row, choice) => sum(row) - sum(confusion.map((other) => other[choice]!)));
  return {
    tasks,
    confusion,
    agreement: sum(confusion.map((row, choice) => row[choice]!)) / tasks,
    totalVariation: sum(surplus.map(Math.abs)) / (2 * tasks),
    meanRegret: mean(covered.map((task) => regretOf(grid, task, choices[task]!))),
  };
}
