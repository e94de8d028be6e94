import { z } from "zod";
import type { Experiment } from "@/lib/db/experiments";
import { NOTE_KINDS } from "@/lib/study/note";
import { tagSchema } from "@/lib/study/note-schemas";
import type { RawOptions } from "@/lib/study/options";
import { parseOptions } from "@/lib/study/parse-options";
import { notesView, type PlacedNote } from "../compare/notes";
import { cached } from "../experiment/cache";

const filtersSchema = z.object({
  q: z.string().trim().max(500).optional(),
  tag: tagSchema.optional(),
  author: z.string().optional(),
  kind: z.enum(NOTE_KINDS).optional(),
});

export type NoteFilters = z.output<typeof filtersSchema>;

export function noteFilters(query: RawOptions): NoteFilters {
  return parseOptions(filtersSchema, Object.fromEntries(Object.entries(query).filter(([, value]) => value !== "")));
}

/** Every note, oldest first. They are masked, so a search cannot find a secret. */
export function allNotes(experiment: Experiment): Promise<PlacedNote[]> {
  return cached(experiment, ["all-notes"], () => notesView(experiment));
}

/** `q` finds the notes that have each of its words somewhere in their text, tags, quote, author, task or condition. */
export function matchingNotes(notes: readonly PlacedNote[], { q = "", tag, author, kind }: NoteFilters): PlacedNote[] {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = ({ episode, ...note }: PlacedNote): boolean => {
    const place = episode ? [episode.taskId, ...Object.values(episode.condition)] : [];
    const own = [note.text, ...note.tags, note.quote, note.author, ...place].join("\n").toLowerCase();
    return words.every((word) => own.includes(word));
  };
  return notes.filter(
    (note) =>
      (tag === undefined || note.tags.includes(tag)) &&
      (author === undefined || note.author === author) &&
      (kind === undefined || note.kind === kind) &&
      (words.length === 0 || hasWords(note)),
  );
}
