// What the notes on one episode say of it.
import { isModelLabel, type StoredNote } from "@/lib/study/note";

/** By the episode's row id, with secrets masked. */
export type NotesByEpisode = ReadonlyMap<number, readonly StoredNote[]>;

/** Everyone's tags taken together, as against one model's labels. */
export const PEOPLE = "people";

export function tagsOf(notes: readonly StoredNote[]): string[] {
  return [...new Set(notes.flatMap((note) => note.tags))];
}

export const reviewsIn = (notes: readonly StoredNote[]): StoredNote[] => notes.filter(({ kind }) => kind === "review");

/** Nobody has reviewed a label that came after the review, as a second model's may. */
export const reviewsOf = (label: StoredNote, notes: readonly StoredNote[]): StoredNote[] =>
  reviewsIn(notes).filter(({ id, episodeKey }) => id > label.id && episodeKey === label.episodeKey);

export function confirms(review: StoredNote, label: StoredNote): boolean {
  return review.tags.length === 1 && review.tags[0] === label.tags[0];
}

/** People's tags, and those of models that nobody has reviewed. */
export function tagsInForce(notes: readonly StoredNote[]): string[] {
  return tagsOf(notes.filter((note) => !isModelLabel(note) || reviewsOf(note, notes).length === 0));
}

/** A model's verified label, if it gave one. */
export function labelIn(notes: readonly StoredNote[], model: string, comparison: string): StoredNote | undefined {
  return notes.find(
    (note) => isModelLabel(note) && note.author === model && note.comparison === comparison && note.tags.length > 0,
  );
}

/** The notes whose tags are the causes according to `source`. Reviews take the place of the label that they are of. */
export function countedNotes(notes: readonly StoredNote[], source: string, comparison: string): StoredNote[] {
  if (source === PEOPLE) return notes.filter((note) => !isModelLabel(note));
  const label = labelIn(notes, source, comparison);
  if (!label) return [];
  const reviews = reviewsOf(label, notes);
  return reviews.length > 0 ? reviews : [label];
}
