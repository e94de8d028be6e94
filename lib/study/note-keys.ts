// How a note is known again when it comes back from an export.
import { digest } from "@/lib/system/digest";
import { inert } from "@/lib/text/inert";
import type { Note } from "./note";

// The letter keeps a spreadsheet from reading a key as a number.
const keyOf = (parts: unknown[]): string => `n${digest(JSON.stringify(parts)).slice(0, 16)}`;

/** It holds nothing of the note's words, which may be secret. */
export function newKey({ createdAt, episodeKey, step, author, kind }: Omit<Note, "key">): string {
  return keyOf([createdAt, episodeKey, step, author, kind]);
}

/** For a note from a release that gave none. */
export function earlierKey(createdAt: string, step: number | null): string {
  return keyOf([createdAt, step]);
}

/** A text without what writing a CSV file, or saving one again, may change in it. */
export function plainText(text: string): string {
  return inert(text).replace(/\s+/g, " ").trim();
}

export type Revised = Pick<Note, "episodeKey" | "step" | "tags" | "text" | "author" | "kind">;

/** A checksum of a note as it was exported, which later shows whether the file's copy was edited, or the stored one. */
export function revisionOf({ episodeKey, step, tags, text, author, kind }: Revised): string {
  const texts = [tags.join(","), text, author ?? ""].map(plainText);
  return digest(JSON.stringify([episodeKey, step, kind, texts[0]!.replace(/ ?, ?/g, ","), ...texts.slice(1)])).slice(
    0,
    6,
  );
}
