import { signOf } from "@/lib/study/metric";
import type { Block } from "../blocks";
import { TOLERANCE } from "../cells";
import { lossOn, pairingsOf, type Pairing } from "../pairing";
import type { Selection } from "../selection";
import { cellPlaces, type Place } from "../tasks/episodes";
import { pickEpisode } from "../tasks/sides";

/** One task that one condition hurt. */
export interface HurtCell {
  task: number;
  /** The baseline's best episode, which is the one that Compare opens on. */
  better: Place;
  /** The condition's episodes that did worse than that one, the worst first. Only their tags explain the harm. */
  worse: Place[];
}

/** The tasks whose mean is worse than the baseline's: those that `pattern=hurt` lists. */
function hurtCells(pairing: Pairing): HurtCell[] {
  const { baseline, cells } = pairing;
  const merit = (place: Place): number => place.cells.score[place.at]! * signOf(cells.metric);
  return pairing.tasks
    .filter((task) => lossOn(pairing, task) > 0)
    .map((task) => {
      const better = pickEpisode(baseline, task, "best")!;
      const worse = cellPlaces(cells, task).filter((place) => merit(place) < merit(better) - TOLERANCE / 2);
      return { task, better, worse: worse.sort((one, other) => merit(one) - merit(other)) };
    })
    .filter(({ worse }) => worse.length > 0);
}

export interface HurtGroup {
  block: Block;
  compared: string;
  cells: HurtCell[];
}

/** One for each block and member, the baseline aside. */
export function hurtGroups(blocks: readonly Block[]): HurtGroup[] {
  return blocks.flatMap((block) =>
    pairingsOf(block).map((pairing) => ({ block, compared: pairing.cells.compared, cells: hurtCells(pairing) })),
  );
}

/** What a model is asked to explain. Its label says nothing of harm in another metric, or against another baseline. */
export function comparisonOf({ metric, compare, baseline }: Selection): string {
  return `${metric.name} against ${compare.name} ${baseline}`;
}
