import { mean, sumOfSquares, varies } from "@/lib/stats/sample";
import { nounOf, type Factor } from "@/lib/study/factor";
import { signOf, unitReward } from "@/lib/study/metric";
import { noSuch } from "@/lib/study/names";
import type { ListOptions, TaskSort } from "@/lib/study/task-list";
import { metricOf, type Block } from "../blocks";
import { scoredTasks, strictScores, TOLERANCE, type Cells } from "../cells";
import { hurtTasks } from "../hurt-tasks";
import { pairingsOf, type Pairing } from "../pairing";
import { cellPlaces, onReward, passes, type Position } from "./episodes";

export function memberNamed({ members }: Block, compare: Factor, value: string): Cells {
  const found = members.find(({ compared }) => compared === value);
  if (found) return found;
  throw noSuch(
    nounOf(compare.name),
    value,
    members.map(({ compared }) => compared),
    404,
  );
}

function scoredIn({ outcomes: { offsets }, score }: Cells, task: number): number[] {
  return [...score.subarray(offsets[task], offsets[task + 1])].filter((each) => !Number.isNaN(each));
}

export function passesIn(cells: Cells, task: number): number {
  return scoredIn(onReward(cells), task).filter((score) => passes(cells.outcomes.benchmark, score)).length;
}

const cellPasses = (cells: Cells, task: number): boolean => 2 * passesIn(cells, task) > onReward(cells).episodes[task]!;
const cellFails = (cells: Cells, task: number): boolean =>
  onReward(cells).episodes[task]! > 0 && !cellPasses(cells, task);

/** As the results table counts them: without a reward of their own, whatever the metric and the policy in force. */
export function isUnscored({ outcomes, at }: Position): boolean {
  return Number.isNaN(strictScores(outcomes)[at]);
}

/** The pairing of one value of the compared factor, or without a value all of the block's. */
export function pairingsNamed(block: Block, value: string | undefined): Pairing[] {
  return pairingsOf(block).filter(({ cells }) => value === undefined || cells.compared === value);
}

/** A pairing on one task, or on none if the task is not among its own. */
export function onTask(pairing: Pairing, task: number): Pairing {
  return { ...pairing, tasks: pairing.tasks.length > 0 ? scoredTasks([pairing.baseline, pairing.cells], [task]) : [] };
}

/** Those of `tasks` that show the list's pattern. Hurt and helped ones come with the largest change first. */
export function tasksShowing(
  block: Block,
  tasks: readonly number[],
  { pattern, interface: value, versus }: ListOptions,
): readonly number[] {
  const named = (name: string | undefined): Cells[] =>
    block.members.filter(({ compared }) => name === undefined || compared === name);
  const chosen = named(value);
  const inAnyCell = (holds: (cells: Cells, task: number) => boolean): number[] =>
    tasks.filter((task) => chosen.some((cells) => holds(cells, task)));
  switch (pattern) {
    case undefined:
      return tasks;
    case "hurt":
    case "helped": {
      const allowed = new Set(tasks);
      return hurtTasks(pairingsNamed(block, value), pattern)
        .map(({ task }) => task)
        .filter((task) => allowed.has(task));
    }
    case "paired": {
      const paired = new Set(pairingsNamed(block, value).flatMap((pairing) => pairing.tasks));
      return tasks.filter((task) => paired.has(task));
    }
    case "fails":
    case "passes": {
      const [own, opposite] = pattern === "fails" ? [cellFails, cellPasses] : [cellPasses, cellFails];
      const others = versus === undefined ? [] : named(versus);
      return inAnyCell((cells, task) => own(cells, task) && others.every((other) => opposite(other, task)));
    }
    case "unscored":
      return inAnyCell((cells, task) => cellPlaces(cells, task).some(isUnscored));
    case "flaky":
      return inAnyCell((cells, task) => varies(scoredIn(cells, task)));
    case "all-fail": {
      const [unit, rewards] = [unitReward(block.benchmark.reward), block.members.map(onReward)];
      return tasks.filter((task) => rewards.every((cells) => unit(cells.mean[task]!) <= TOLERANCE));
    }
  }
}

/** A higher rank comes earlier. Disagreement is the variance of the members' means on the task. */
export function taskRank(block: Block, sort: TaskSort): (task: number) => number {
  const sign = signOf(metricOf(block));
  return (task) => {
    if (sort === "id") return 0;
    const means = block.members.map((cells) => cells.mean[task]!).filter((each) => !Number.isNaN(each));
    if (means.length === 0) return -Number.MAX_VALUE;
    const rank = sort === "hardest" ? -sign * mean(means) : varies(means) ? sumOfSquares(means) / means.length : 0;
    // Rounded, so that equal cells in another order tie.
    return Number(rank.toPrecision(9));
  };
}
