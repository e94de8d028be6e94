import { isOwn, precedenceOf } from "@/lib/study/behaviour";
import { compareNames } from "@/lib/study/interfaces";
import { getOrSet, groupBy } from "@/lib/system/collections";
import { tasksOf, type Block } from "../blocks";
import { cellPlaces } from "../tasks/episodes";
import { behaviourScores, type Seen } from "./sightings";

const FEWEST_TASKS = 5;
const MOST_TESTED = 500;

export interface Candidate {
  name: string;
  /** Those that occur in the very same episodes, and so are not tested apart. */
  same: string[];
}

interface Spread {
  tasks: Set<number>;
  /** Numbered through the block's members. */
  episodes: number[];
}

function spreadsOf(block: Block, seen: Seen): { spreads: Map<string, Spread>; tasks: number } {
  const spreads = new Map<string, Spread>();
  const tasks = new Set<number>();
  let offset = 0;
  for (const cells of block.members) {
    const { score } = behaviourScores(seen, cells, "loop");
    const taskAt = new Int32Array(score.length).fill(-1);
    for (const { task, at } of tasksOf(block).flatMap((each) => cellPlaces(cells, each))) {
      if (Number.isNaN(score[at])) continue;
      taskAt[at] = task;
      tasks.add(task);
    }
    for (const [name, { at: positions }] of seen.get(cells.outcomes)!.firsts) {
      const spread = getOrSet(spreads, name, () => ({ tasks: new Set<number>(), episodes: [] }));
      for (const at of positions) {
        if (taskAt[at] === -1) continue;
        spread.tasks.add(taskAt[at]!);
        spread.episodes.push(offset + at);
      }
    }
    offset += score.length;
  }
  return { spreads, tasks: tasks.size };
}

/**
 * The behaviours worth testing in a block: the user's own, and the most widespread of those seen on five tasks, or on
 * half of fewer than ten. The choice never looks at which condition showed them, so it does not bias the tests.
 */
export function candidatesOf(block: Block, seen: Seen): Candidate[] {
  const { spreads, tasks } = spreadsOf(block, seen);
  const fewest = Math.max(1, Math.min(FEWEST_TASKS, Math.ceil(tasks / 2)));
  const reach = (name: string): number => (isOwn(name) ? tasks + 1 : spreads.get(name)!.tasks.size);
  const names = [...spreads.keys()]
    .filter((name) => reach(name) >= fewest)
    .sort((left, right) => precedenceOf(left) - precedenceOf(right) || compareNames(left, right));
  return [...groupBy(names, (name) => spreads.get(name)!.episodes.join()).values()]
    .map(([name, ...same]) => ({ name: name!, same }))
    .sort((left, right) => reach(right.name) - reach(left.name))
    .slice(0, MOST_TESTED);
}
