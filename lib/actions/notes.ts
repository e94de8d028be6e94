import { z } from "zod";
import type { Experiment } from "@/lib/db/experiments";
import { addNotes, deleteNote, updateNote } from "@/lib/db/notes";
import { MASK, masked } from "@/lib/secrets/mask";
import { isModelLabel, type NoteContent, type StoredNote } from "@/lib/study/note";
import { newNoteSchema, noteContentSchema, noteEditSchema, type NewNote } from "@/lib/study/note-schemas";
import { parseOptions } from "@/lib/study/parse-options";
import { UserError } from "@/lib/system/errors";
import { findEpisode, stepView } from "@/lib/views/compare/episode";

/** Returns false when the episode already has this very note. */
export async function addNote(experiment: Experiment, given: unknown, now: Date): Promise<boolean> {
  const { episode: episodeKey, created_at, ...note } = parseOptions(newNoteSchema, given);
  // Either refuses what is not there. A note that is put back may have outlived its step or its episode.
  if (created_at === undefined) {
    await (note.step === null ? findEpisode(experiment, episodeKey) : stepView(experiment, episodeKey, note.step));
  }
  return (await addNotes(experiment, [{ ...note, episodeKey, createdAt: created_at ?? now.toISOString() }])) > 0;
}

const noteId = (id: unknown): number => parseOptions(z.object({ id: z.coerce.number().pipe(z.int32()) }), { id }).id;

/** What each mask in `shown` stands for in `written`. */
function maskedParts(written: string, shown: string): string[] {
  const [first, ...rest] = shown.split(MASK);
  let at = first!.length;
  return rest.map((after, index) => {
    const end = index === rest.length - 1 ? written.length - after.length : written.indexOf(after, at + 1);
    const part = written.slice(at, end);
    at = end + after.length;
    return part;
  });
}

/** An edit of a note that was read masked, with the author's words back in the place of each mask. */
function unmasked(edited: string, written: string, shown: string): string {
  const pieces = edited.split(MASK);
  if (written === shown || pieces.length <= written.split(MASK).length) return edited;
  const parts = maskedParts(written, shown);
  if (parts.length === pieces.length - 1) return pieces.map((piece, at) => piece + (parts[at] ?? "")).join("");
  throw new UserError(`It is unclear what ${MASK} stands for in this text. Keep every ${MASK} of the note, or none.`);
}

/** An edit of `shown`, which is `written` masked, as it is to be stored. `literal` means any mask in its text. */
export function withMaskedWords(
  edit: NoteContent,
  written: NoteContent,
  shown: NoteContent,
  literal = false,
): NoteContent {
  const writtenAs = (tag: string): string[] =>
    shown.tags.includes(tag) ? written.tags.filter((_, at) => shown.tags[at] === tag) : [tag];
  return parseOptions(noteContentSchema, {
    text: literal ? edit.text : unmasked(edit.text, written.text, shown.text),
    tags: edit.tags.flatMap(writtenAs),
  });
}

export const LABEL_IS_FIXED = "A model's label cannot be edited. Confirm or correct it with a note of the kind review.";

/** Saves nothing when the note no longer says what the edit started from. Returns the note as it then stands. */
export async function editNote(
  experiment: Experiment,
  id: unknown,
  given: unknown,
): Promise<{ saved: boolean; note: StoredNote }> {
  const { previous, text, tags } = parseOptions(noteEditSchema, given);
  return updateNote(experiment, noteId(id), async (written) => {
    if (isModelLabel(written)) throw new UserError(LABEL_IS_FIXED);
    const shown = await masked(written);
    const says = (content: NonNullable<typeof previous>): boolean =>
      [written, shown].some(
        (note) => note.text === content.text && String(note.tags) === String(content.tags ?? note.tags),
      );
    if (previous && !says(previous) && !says({ text, tags })) return null;
    // Someone who started from the words as written means any mask that they type.
    return withMaskedWords({ text, tags }, written, shown, previous?.text === written.text);
  });
}

/** Returns what `addNote` takes to put the note back. */
export async function removeNote(experiment: Experiment, id: unknown): Promise<NewNote> {
  const { id: gone, episodeKey, createdAt, ...note } = await deleteNote(experiment, noteId(id));
  return { episode: episodeKey, ...note, created_at: createdAt };
}
