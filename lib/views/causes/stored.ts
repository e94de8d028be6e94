import type { Labels } from "@/lib/analysis/causes/causes";
import { reviewsOf } from "@/lib/analysis/causes/labels";
import { readEpisodesByKey } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { readCodebooks, readNotes } from "@/lib/db/notes";
import { masked } from "@/lib/secrets/mask";
import type { Codebook } from "@/lib/study/codebook";
import { isModelLabel, type StoredNote } from "@/lib/study/note";
import { getOrSet, groupBy, mapValues } from "@/lib/system/collections";
import { cached } from "../experiment/cache";

/** The notes on each episode that has any, by row id, with secrets masked. */
export function notesByEpisode(experiment: Experiment): Promise<Map<number, StoredNote[]>> {
  return cached(experiment, ["notes-by-episode"], async () => {
    const notes = groupBy(await masked(await readNotes(experiment)), (note) => note.episodeKey);
    const episodes = await readEpisodesByKey(experiment, [...notes.keys()]);
    return new Map(episodes.map(({ id, key }) => [id, notes.get(key)!]));
  });
}

/** By the model's name, with secrets masked. */
export function loadCodebooks(experiment: Experiment): Promise<Map<string, Codebook>> {
  return cached(experiment, ["codebooks"], async () => new Map(await masked([...(await readCodebooks(experiment))])));
}

export async function loadLabels(experiment: Experiment): Promise<Labels> {
  const codebooks = mapValues(await loadCodebooks(experiment), (causes) => causes.map(({ name }) => name));
  return { notes: await notesByEpisode(experiment), codebooks };
}

/** The models behind each tag that some episode has from a model alone. What shows such a tag must say model-labelled. */
export function modelsByTag(experiment: Experiment): Promise<Map<string, string[]>> {
  return cached(experiment, ["models-by-tag"], async () => {
    const models = new Map<string, Set<string>>();
    const unreviewed = [...(await notesByEpisode(experiment)).values()].flatMap((own) =>
      own.filter((note) => isModelLabel(note) && reviewsOf(note, own).length === 0),
    );
    for (const { tags, author } of unreviewed) {
      for (const tag of tags) getOrSet(models, tag, () => new Set()).add(author!);
    }
    return mapValues(models, (names) => [...names].sort());
  });
}
