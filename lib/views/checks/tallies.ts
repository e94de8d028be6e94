import { LRUCache } from "lru-cache";
import { tasksOf, type Block } from "@/lib/analysis/blocks";
import { rewardScores } from "@/lib/analysis/cells";
import { checkMatrix, conditionsOf, linesOn, type CheckLine, type CheckMatrix } from "@/lib/analysis/checks/matrix";
import { bareRuns } from "@/lib/analysis/checks/reruns";
import { addEpisode, type Tallies } from "@/lib/analysis/checks/tallies";
import type { Selection } from "@/lib/analysis/selection";
import { idOf, type Position } from "@/lib/analysis/tasks/episodes";
import { readExtras } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import type { Outcomes } from "@/lib/study/study";
import { memoized } from "@/lib/system/collections";
import { giveWay } from "@/lib/system/turns";
import { readableTexts } from "@/lib/trajectory/readable";
import { remember } from "../experiment/cache";

const READ_AT_ONCE = 100;

// A study is loaded once for each version, so what is kept with its parts is right, and is freed with it.
const keptWith = memoized((_: Outcomes | Block) => new LRUCache<string, Promise<unknown>>({ max: 2 }));

/** Checks are part of the reward, so whatever the metric, an episode without a reward that counts has no say. */
function scoredEpisodes(outcomes: Outcomes, { options }: Selection): Position[] {
  const scores = rewardScores(outcomes, options.unscored);
  const scored: Position[] = [];
  for (let [at, task] = [0, 0]; at < scores.length; at++) {
    while (outcomes.offsets[task + 1]! <= at) task++;
    if (!Number.isNaN(scores[at])) scored.push({ outcomes, task, at });
  }
  return scored;
}

/** `shown` has the masked form of each name met so far, since conditions mostly share their checks. */
async function readTallies(
  experiment: Experiment,
  episodes: readonly Position[],
  shown: Map<string, string>,
): Promise<Tallies> {
  const tallies: Tallies = new Map();
  for (let start = 0; start < episodes.length; start += READ_AT_ONCE) {
    const some = episodes.slice(start, start + READ_AT_ONCE);
    const extras = await readExtras(experiment, some.map(idOf));
    const lists = some.map((episode) => extras.get(idOf(episode))?.checks ?? []);
    const names = [...new Set(lists.flatMap((checks) => checks.map(({ name }) => name)))].filter(
      (name) => !shown.has(name),
    );
    (await readableTexts(names)).forEach((text, at) => shown.set(names[at]!, text!));
    some.forEach(({ outcomes, task, at }, index) => {
      const checks = lists[index]!.map(({ name, passed }) => ({ name: shown.get(name)!, passed }));
      addEpisode(tallies, task, outcomes.repeat[at]!, checks);
    });
    await giveWay();
  }
  return tallies;
}

/** A block's checks, with secrets masked. Other requests are answered while it reads them. */
export function loadMatrix(experiment: Experiment, selection: Selection, block: Block): Promise<CheckMatrix> {
  const { unscored } = selection.options;
  return remember(keptWith(block), unscored, async () => {
    const bare = bareRuns(selection.study, block);
    const shown = new Map<string, string>();
    const all: Tallies[] = [];
    for (const outcomes of conditionsOf(block, bare)) {
      const read = (): Promise<Tallies> => readTallies(experiment, scoredEpisodes(outcomes, selection), shown);
      all.push(await remember(keptWith(outcomes), unscored, read));
    }
    const lines: CheckLine[] = [];
    for (const task of tasksOf(block)) {
      for (const line of linesOn(task, all, block.members.length)) lines.push(line);
      await giveWay();
    }
    return checkMatrix(block, bare, lines);
  });
}
