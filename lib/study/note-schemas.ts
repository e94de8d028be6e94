// Apart from note.ts, which pages load, so that they load no validator.
import { z } from "zod";
import { MAX_AUTHOR_LENGTH, MAX_QUOTE_LENGTH, NOTE_KINDS, type NoteContent, type Signature } from "./note";

export const MAX_NOTE_LENGTH = 10_000;
export const MAX_TAGS = 20;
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
