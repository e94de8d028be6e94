import type { Problem } from "./problem";

/** A `review` is a person's verdict on a model's label. Its tags are what the label should have been. */
export const NOTE_KINDS = ["note", "model-labelled", "review"] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

export const MAX_AUTHOR_LENGTH = 200;
export const MAX_QUOTE_LENGTH = 1000;
/** The most episodes that are tagged at once. */
export const MAX_BULK_EPISODES = 10_000;
export const MAX_NOTES_IMPORTED = 100_000;

export interface NoteContent {
  tags: string[];
  text: string;
}

export interface Signature {
  /** A person's name, or a model's. */
  author: string | null;
  kind: NoteKind;
  /** For a model's label: the words of the log that it cites. A label without a tag records that it has none. */
  quote: string | null;
  /** For a model's label: the metric and the baseline of the harm that it explains. */
  comparison: string | null;
}

export const UNSIGNED: Signature = { author: null, kind: "note", quote: null, comparison: null };

export const isModelLabel = ({ kind }: Pick<Signature, "kind">): boolean => kind === "model-labelled";

export interface Note extends NoteContent, Signature {
  /** What exports know it by, however it is edited and wherever its episode goes. */
  key: string;
  /** The episode's key, which importing again keeps. */
  episodeKey: string;
  /** From 1, or null for the whole episode. */
  step: number | null;
  /** In ISO 8601. */
  createdAt: string;
}

/** A note that gets its key when it is stored. */
export type WrittenNote = Omit<Note, "key" | keyof Signature> & Partial<Note>;

export interface StoredNote extends Note {
  id: number;
}

/** What became of the rows of a file of notes. */
export interface NotesImport {
  added: number;
  updated: number;
  unchanged: number;
  rejected: number;
  /** The first few. */
  problems: Problem[];
}

/** What a note's episode held, by which the note finds it again after its log has changed. */
export interface Anchor {
  taskId: string;
  content: number | null;
  /** Its number of steps, or `bare`, and a hash of what the agent did. */
  gist: string;
  /** These are of its log. */
  seed: string;
  run: string;
  distinctive: boolean;
  contentHash: string;
  witnesses?: number[];
}

/** Starts the key of a note whose episode is no longer in its log. */
export const DETACHED = "detached-";
