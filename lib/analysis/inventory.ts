// What was run, for the Data page and import summaries.
import type { Condition } from "@/lib/study/condition";
import { PERCENT } from "@/lib/study/metric";
import type { Benchmark, Outcomes } from "@/lib/study/study";
import { scorer, strictScores } from "./cells";
import { meanOf } from "./means";

export interface ConditionSummary {
  condition: Condition;
  /** Those that were run, scored or not. */
  tasks: number;
  episodes: number;
  unscored: number;
}

export function summaryOf(outcomes: Outcomes): ConditionSummary {
  const { offsets } = outcomes;
  const tasks = offsets.filter((offset, task) => task > 0 && offset > offsets[task - 1]!).length;
  const unscored = strictScores(outcomes).filter(Number.isNaN).length;
  return { condition: outcomes.condition, tasks, episodes: outcomes.reward.length, unscored };
}

/** As the Results table has it: each task counts once. Null when none is scored. */
export function meanRewardOf(outcomes: Outcomes): number | null {
  const tasks = outcomes.benchmark.tasks.map((_, task) => task);
  return meanOf(scorer(outcomes, { compare: "interface", unscored: "exclude", tasks })(PERCENT)).mean;
}

/** From best to worst. A cell is `uneven` when it has another number of repeats than most of its condition's cells. */
const CELL_STATES = ["complete", "uneven", "unscored", "missing"] as const;
export type CellState = (typeof CELL_STATES)[number];

/** Past this many tasks, a column of the grid stands for several. */
const MAX_COLUMNS = 200;

function columnWidth({ tasks }: Benchmark): number {
  return Math.ceil(tasks.length / MAX_COLUMNS);
}

/** The task, or the first and last task, of each column of a benchmark's grid. */
export function coverageColumns(benchmark: Benchmark): [first: string, last: string][] {
  const { tasks } = benchmark;
  const width = columnWidth(benchmark);
  return Array.from({ length: Math.ceil(tasks.length / width) }, (_, column) => [
    tasks[column * width]!.id,
    tasks[Math.min((column + 1) * width, tasks.length) - 1]!.id,
  ]);
}

export interface Coverage {
  /** Of the cells that were run. */
  repeats: { min: number; max: number };
  /** The number of tasks in each state. */
  cells: Record<CellState, number>;
  /** Stretches of neighbouring columns. A column takes the worst state among its tasks. */
  stretches: { state: CellState; columns: number }[];
}

/** Which of its benchmark's tasks a condition has run, and how often. */
export function coverageOf(outcomes: Outcomes): Coverage {
  const { offsets, benchmark } = outcomes;
  const scores = strictScores(outcomes);
  const isScored = (task: number): boolean => {
    for (let at = offsets[task]!; at < offsets[task + 1]!; at++) if (!Number.isNaN(scores[at])) return true;
    return false;
  };
  const sizes = offsets.subarray(1).map((end, task) => end - offsets[task]!);
  const frequency = new Map<number, number>();
  for (const size of sizes) if (size > 0) frequency.set(size, (frequency.get(size) ?? 0) + 1);
  // On a tie the larger number is the plan, and the smaller a run that stopped early.
  const [usual] = [...frequency].sort(([left, few], [right, many]) => many - few || right - left)[0] ?? [];

  const width = columnWidth(benchmark);
  const worst = new Uint8Array(Math.ceil(sizes.length / width));
  const cells = { complete: 0, uneven: 0, unscored: 0, missing: 0 };
  sizes.forEach((size, task) => {
    const state = size === 0 ? "missing" : !isScored(task) ? "unscored" : size === usual ? "complete" : "uneven";
    cells[state]++;
    const column = Math.floor(task / width);
    worst[column] = Math.max(worst[column]!, CELL_STATES.indexOf(state));
  });

  const stretches: Coverage["stretches"] = [];
  for (const rank of worst) {
    const last = stretches.at(-1);
    if (last && last.state === CELL_STATES[rank]) last.columns++;
    else stretches.push({ state: CELL_STATES[rank]!, columns: 1 });
  }
  return { repeats: { min: Math.min(...frequency.keys()), max: Math.max(...frequency.keys()) }, cells, stretches };
}
