import { readEpisodesByKey } from "@/lib/db/episodes";
import { readNotes } from "@/lib/db/notes";
import { masked } from "@/lib/secrets/mask";
import { groupBy } from "@/lib/system/collections";
import { cached } from "./cache";
import type { Experiment } from "./open";

/** The tags of each episode that has a note, by row id, with secrets masked. */
export function tagsByEpisode(experiment: Experiment): Promise<Map<number, string[]>> {
  return cached(experiment, ["tags"], async () => {
    const tagged = (await readNotes(experiment)).map(({ episodeKey, tags }) => ({ episodeKey, tags }));
    const notes = groupBy(tagged.length > 0 ? await masked(tagged) : [], (note) => note.episodeKey);
    const episodes = await readEpisodesByKey(experiment, [...notes.keys()]);
    return new Map(episodes.map(({ id, key }) => [id, [...new Set(notes.get(key)!.flatMap((note) => note.tags))]]));
  });
}

export async function knownTags(experiment: Experiment): Promise<string[]> {
  return [...new Set([...(await tagsByEpisode(experiment)).values()].flat())].sort();
}
