import { tagsInForce } from "@/lib/analysis/causes/labels";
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

export async function knownTags(experiment: Experiment): Promise<string[]> {
  return [...new Set([...(await tagsByEpisode(experiment)).values()].flat())].sort();
}
