import { z } from "zod";
import type { Selection } from "@/lib/analysis/selection";
import { idOf } from "@/lib/analysis/tasks/episodes";
import { readEpisodes } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { deleteBatch, mergeNotes } from "@/lib/db/notes";
import { MAX_BULK_EPISODES } from "@/lib/study/note";
import { authorSchema, noteContentSchema } from "@/lib/study/note-schemas";
import type { RawOptions } from "@/lib/study/options";
import { parseOptions } from "@/lib/study/parse-options";
import { groupBy } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { counted, formatNumber } from "@/lib/text/format";
import { listedEpisodes } from "@/lib/views/causes/listed-episodes";

/** `episodes` is how many the person was shown. */
const taggingSchema = noteContentSchema.safeExtend({ author: authorSchema, episodes: z.int().optional() });
const batchSchema = noteContentSchema.safeExtend({ author: authorSchema, created_at: z.iso.datetime() });

export interface Tagged {
  episodes: number;
  /** The others had it from the same author already. */
  added: number;
  /** What `untagEpisodes` takes. */
  undo: z.output<typeof batchSchema>;
}

/** Writes the same note on every episode that a Tasks list selects. */
export async function tagEpisodes(
  experiment: Experiment,
  selection: Selection,
  query: RawOptions,
  given: unknown,
  now: Date,
): Promise<Tagged> {
  const { episodes: expected, ...note } = parseOptions(taggingSchema, given);
  const places = await listedEpisodes(experiment, selection, query);
  const holds = `The list holds ${counted(places.length, "episode")}`;
  if (places.length > MAX_BULK_EPISODES) {
    throw new UserError(`${holds}, and up to ${formatNumber(MAX_BULK_EPISODES)} can be tagged at once. Narrow it.`);
  }
  const rows = await readEpisodes(experiment, places.map(idOf));
  if ((expected ?? places.length) !== places.length || rows.size < places.length) {
    throw new UserError(`${holds} now, having changed meanwhile. Nothing was tagged.`, 409);
  }
  const createdAt = now.toISOString();
  const added = await mergeNotes(experiment, async (stored) => {
    const own = groupBy(
      stored.filter(({ author, kind }) => author === note.author && kind === "note"),
      ({ episodeKey }) => episodeKey,
    );
    const isSaid = (key: string): boolean =>
      note.text === "" && note.tags.every((tag) => own.get(key)?.some(({ tags }) => tags.includes(tag)));
    const keys = [...rows.values()].map(({ key }) => key).filter((key) => !isSaid(key));
    return { added: keys.map((episodeKey) => ({ ...note, episodeKey, step: null, createdAt })), edited: [] };
  });
  return { episodes: places.length, added, undo: { ...note, created_at: createdAt } };
}

/** Takes back one `tagEpisodes`. Notes from before it, and those edited since, stay. */
export async function untagEpisodes(experiment: Experiment, given: unknown): Promise<{ deleted: number }> {
  const { created_at: createdAt, ...note } = parseOptions(batchSchema, given);
  return { deleted: await deleteBatch(experiment, { ...note, createdAt }) };
}
