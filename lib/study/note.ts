import { z } from "zod";
import type { Problem } from "./problem";

export const MAX_NOTE_LENGTH = 10_000;
const MAX_TAGS = 20;
const MAX_TAG_LENGTH = 60;

// SQLite cuts text at a NUL, and PostgreSQL refuses it.
const storable = z.string().refine((text) => !text.includes("\0"), "must not hold a NUL character");

/** Tags are trimmed and compared without case, like interface names. */
export const tagSchema = storable.trim().toLowerCase().min(1).max(MAX_TAG_LENGTH);

const content = {
  tags: z
    .array(tagSchema)
    .max(MAX_TAGS)
    .transform((tags) => [...new Set(tags)])
    .default([]),
  text: storable.trim().max(MAX_NOTE_LENGTH).default(""),
};

const saysSomething = [
  (note: NoteContent) => note.tags.length > 0 || note.text !== "",
  "A note needs a tag or some text",
] as const;

export const noteContentSchema = z.object(content).refine(...saysSomething);

/** `previous` is what the note said when the edit began. */
export const noteEditSchema = z
  .object({ ...content, previous: z.object({ text: z.string(), tags: z.array(z.string()).optional() }).optional() })
  .refine(...saysSomething);

/** A `review` is a person's verdict on a model's label. Its tags are what the label should have been. */
export const NOTE_KINDS = ["note", "model-labelled", "review"] as const;
export type NoteKind = (typeof NOTE_KINDS)[number];

export const MAX_AUTHOR_LENGTH = 200;
export const MAX_QUOTE_LENGTH = 1000;
/** The most episodes that are tagged at once. */
export const MAX_BULK_EPISODES = 10_000;
export const MAX_NOTES_IMPORTED = 100_000;

const optionalText = (length: number): z.ZodType<string | null, string | null | undefined> =>
  storable
    .trim()
    .max(length)
    .nullish()
    .transform((text) => text || null);

export const authorSchema = optionalText(MAX_AUTHOR_LENGTH);

const LABEL_NEEDS = "A model's label needs its author and comparison, and at most one tag, with a quote";

function isWholeLabel({ author, comparison, tags, quote }: Signature & NoteContent): boolean {
  return author !== null && comparison !== null && tags.length <= (quote === null ? 0 : 1);
}

/** What a note says and who said it, under the names that routes and exports use. */
export const signedNoteSchema = z
  .object({
    step: z.int32().min(1).nullable().default(null),
    ...content,
    author: authorSchema,
    kind: z.enum(NOTE_KINDS).default("note"),
    quote: optionalText(MAX_QUOTE_LENGTH),
    comparison: optionalText(2000),
  })
  .refine(...saysSomething)
  .refine((note) => note.kind !== "model-labelled" || isWholeLabel(note), LABEL_NEEDS);

export const noteKeySchema = z.string().regex(/^n[\da-f]{16}$/, "expected the key that an export gave it");

/** A note as a person writes it: `episode` is the episode's key. One that is put back has its `created_at` and `key`. */
export const newNoteSchema = signedNoteSchema
  .safeExtend({
    episode: storable.min(1).max(200),
    created_at: z.iso.datetime().optional(),
    key: noteKeySchema.optional(),
  })
  .refine(({ kind, key }) => kind !== "model-labelled" || key !== undefined, "Only annotate writes a model's label");

export type NewNote = z.output<typeof newNoteSchema>;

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
