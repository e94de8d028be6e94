import { tasksOf, type Block } from "@/lib/analysis/blocks";
import { tagsInForce } from "@/lib/analysis/causes/labels";
import { hasOutcomeMarker, partingSteps, partingTime } from "@/lib/analysis/tasks/behaviour";
import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { isUnscored } from "@/lib/analysis/tasks/patterns";
import type { Experiment } from "@/lib/db/experiments";
import { episodesFlagged, episodesHolding, readOutlines, unindexedEpisodes } from "@/lib/db/trajectory-index";
import { masked } from "@/lib/secrets/mask";
import type { Study } from "@/lib/study/study";
import type { ListOptions, PartingTime } from "@/lib/study/task-list";
import { mapValues } from "@/lib/system/collections";
import { OUTLINE_FLAGS } from "@/lib/trajectory/outline";
import { termsOf } from "@/lib/trajectory/terms";
import { notesByEpisode } from "../causes/stored";
import { cached } from "../experiment/cache";

/** How many trajectories search and the markers do not cover yet. */
export function unindexedCount(experiment: Experiment): Promise<number> {
  return cached(experiment, ["unindexed"], async () => (await unindexedEpisodes(experiment)).length);
}

/**
 * The tags of each episode that has a note, by row id, with secrets masked. They are people's and models' together,
 * and a person's review takes the place of a model's label. `modelsByTag` says which tags are model-labelled.
 */
export function tagsByEpisode(experiment: Experiment): Promise<Map<number, string[]>> {
  return cached(experiment, ["tags"], async () => mapValues(await notesByEpisode(experiment), tagsInForce));
}

export async function knownTags(experiment: Experiment): Promise<string[]> {
  return [...new Set([...(await tagsByEpisode(experiment)).values()].flat())].sort();
}

export type EpisodeTest = (place: Place) => boolean;

async function episodesParting(experiment: Experiment, block: Block, time: PartingTime): Promise<Set<number>> {
  const { members, baseline } = block;
  if (!baseline) return new Set();
  const outlines = await readOutlines(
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
  { tag, marker, parts, q, pattern, of }: ListOptions,
): Promise<EpisodeTest | null> {
  const among =
    (ids: ReadonlySet<number>): EpisodeTest =>
    (place) =>
      ids.has(idOf(place));
  const tests: EpisodeTest[] = [];
  if (pattern === "unscored" && of === undefined) tests.push(isUnscored);
  if (q !== undefined) tests.push(among(await episodesHolding(experiment, termsOf(q))));
  if (marker === "error" || marker === "step-limit") tests.push((place) => hasOutcomeMarker(study, place, marker));
  else if (marker !== undefined) tests.push(among(await episodesFlagged(experiment, OUTLINE_FLAGS[marker])));
  if (parts !== undefined && block) tests.push(among(await episodesParting(experiment, block, parts)));
  if (tag !== undefined) {
    const [tags, shown] = [await tagsByEpisode(experiment), await masked(tag)];
    tests.push((place) => tags.get(idOf(place))?.includes(shown) ?? false);
  }
  return tests.length === 0 ? null : (place) => tests.every((test) => test(place));
}
