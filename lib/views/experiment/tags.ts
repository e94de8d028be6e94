import { tagsInForce, tagsOf } from "@/lib/analysis/causes/labels";
import { mapValues } from "@/lib/system/collections";
import { notesByEpisode } from "../causes/stored";
import { cached } from "./cache";
import type { Experiment } from "./open";

/**
 * The tags of each episode that has a note, by row id, with secrets masked. They are people's and models' together,
 * and a person's review takes the place of a model's label. `modelsByTag` says which tags are model-labelled.
 */
export function tagsByEpisode(experiment: Experiment): Promise<Map<number, string[]>> {
  return cached(experiment, ["tags"], async () => mapValues(await notesByEpisode(experiment), tagsInForce));
}

export const distinctTags = (tags: ReadonlyMap<number, string[]>): string[] =>
  [...new Set([...tags.values()].flat())].sort();

export async function knownTags(experiment: Experiment): Promise<string[]> {
  return distinctTags(await tagsByEpisode(experiment));
}

/**
 * Those that can be a metric: people's own. A model reads only the worse side of hurt pairs, so a test of its labels,
 * or of their reviews, against the baseline would find a difference by construction.
 */
export async function peoplesTags(experiment: Experiment): Promise<Map<number, string[]>> {
  return mapValues(await notesByEpisode(experiment), (notes) => tagsOf(notes.filter(({ kind }) => kind === "note")));
}
