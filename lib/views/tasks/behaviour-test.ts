import { showsWithin, twinsOf } from "@/lib/analysis/behaviours/hurt-runs";
import { behaviourScores, firstSteps } from "@/lib/analysis/behaviours/sightings";
import type { Block } from "@/lib/analysis/blocks";
import type { Cells } from "@/lib/analysis/cells";
import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { pairingsNamed } from "@/lib/analysis/tasks/patterns";
import { isOwn } from "@/lib/study/behaviour";
import type { Outcomes, Study } from "@/lib/study/study";
import type { ListOptions } from "@/lib/study/task-list";
import { memoized } from "@/lib/system/collections";
import type { Experiment } from "../experiment/open";
import { loadSeen } from "../experiment/sightings";

/** The behaviour that a list asks for. An episode's error and the step limit show without a trajectory. */
export function behaviourAsked({ behaviour, marker }: ListOptions): string | undefined {
  return behaviour ?? (marker === "error" || marker === "step-limit" ? undefined : marker);
}

/** Gives the step at which an episode shows the list's behaviour, or 0 when the list does not count it. */
export async function behaviourFinder(
  experiment: Experiment,
  study: Study,
  block: Block | null,
  list: ListOptions,
): Promise<(place: Place) => number> {
  const behaviour = behaviourAsked(list)!;
  const conditions = block?.members ?? study.conditions.map((outcomes) => ({ outcomes }));
  const seen = await loadSeen(experiment, study, conditions, isOwn(behaviour) ? "all" : "mined");
  const stepsIn = memoized((outcomes: Outcomes) => firstSteps(seen.get(outcomes)!, behaviour));
  const scoresOf = memoized((cells: Cells) => behaviourScores(seen, cells, behaviour));
  const versus =
    list.pattern === undefined ? block?.members.find(({ compared }) => compared === list.versus) : undefined;
  const pairs =
    block && list.within ? pairingsNamed(block, list.interface).flatMap((each) => twinsOf(each, seen).hurt) : [];
  const shared = new Map(pairs.flatMap((pair) => [pair.run, pair.twin].map((place) => [idOf(place), pair.shared])));
  return (place) => {
    const first = stepsIn(place.outcomes)[place.at]!;
    const counts =
      scoresOf(place.cells).score[place.at] === 1 && (!versus || scoresOf(versus).episodes[place.task]! > 0);
    return counts && showsWithin(first, list.within ? (shared.get(idOf(place)) ?? 0) : Infinity) ? first : 0;
  };
}
