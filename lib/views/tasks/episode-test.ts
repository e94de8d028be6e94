import { tasksOf, type Block } from "@/lib/analysis/blocks";
import { partingSteps, partingTime } from "@/lib/analysis/tasks/divergence";
import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { isUnscored } from "@/lib/analysis/tasks/patterns";
import { stoppedByLimit } from "@/lib/analysis/tasks/step-limit";
import type { Experiment } from "@/lib/db/experiments";
import { masked } from "@/lib/secrets/mask";
import { ERROR_CODE } from "@/lib/study/error-kinds";
import type { Study } from "@/lib/study/study";
import type { ListOptions, PartingTime } from "@/lib/study/task-list";
import { outlinesOf, unindexed } from "../experiment/sightings";
import { tagsByEpisode } from "../experiment/tags";
import { behaviourAsked, behaviourFinder } from "./behaviour-test";
import { searchTest } from "./found";

/** How many trajectories search does not cover yet. */
export async function unindexedCount(experiment: Experiment): Promise<number> {
  return (await unindexed(experiment)).size;
}

export type EpisodeTest = (place: Place) => boolean;

async function episodesParting(experiment: Experiment, block: Block, time: PartingTime): Promise<Set<number>> {
  const { members, baseline } = block;
  if (!baseline) return new Set();
  const outlines = await outlinesOf(
    experiment,
    members.flatMap(({ outcomes }) => [...outcomes.episodeId]),
  );
  const steps = members.flatMap((member) => [...partingSteps(member, baseline, tasksOf(block), outlines)]);
  return new Set(steps.filter(([, step]) => partingTime(step) === time).map(([id]) => id));
}

/** What a list asks of single episodes, as one test; null when it asks nothing. */
export async function episodeTest(
  experiment: Experiment,
  study: Study,
  block: Block | null,
  list: ListOptions,
): Promise<EpisodeTest | null> {
  const { tag, marker, parts, q, pattern, of } = list;
  const among =
    (ids: ReadonlySet<number>): EpisodeTest =>
    (place) =>
      ids.has(idOf(place));
  const tests: EpisodeTest[] = [];
  if (pattern === "unscored" && of === undefined) tests.push(isUnscored);
  if (q !== undefined) {
    tests.push(await searchTest(experiment, block?.members.map(({ outcomes }) => outcomes) ?? study.conditions, q));
  }
  if (marker === "error") tests.push(({ outcomes, at }) => outcomes.error[at] !== ERROR_CODE.none);
  if (marker === "step-limit") tests.push((place) => stoppedByLimit(study, place));
  if (behaviourAsked(list) !== undefined) {
    const stepOf = await behaviourFinder(experiment, study, block, list);
    tests.push((place) => stepOf(place) > 0);
  }
  if (parts !== undefined && block) tests.push(among(await episodesParting(experiment, block, parts)));
  if (tag !== undefined) {
    const [tags, shown] = [await tagsByEpisode(experiment), await masked(tag)];
    tests.push((place) => tags.get(idOf(place))?.includes(shown) ?? false);
  }
  return tests.length === 0 ? null : (place) => tests.every((test) => test(place));
}
