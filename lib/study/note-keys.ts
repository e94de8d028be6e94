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

/** The same without the apostrophe that keeps a spreadsheet from running a text as a formula. */
export function plainCell(text: string): string {
  return plainText(text).replace(/^[' ]+(?=[=+\-@])/, "");
}

/** Tags as they come back from the one cell that holds them. */
export function tagsCell(tags: readonly string[]): string {
  return [...new Set(tags.flatMap((tag) => tag.split(",")).map(plainCell))].filter(Boolean).join(",");
}

export type Revised = Pick<Note, "episodeKey" | "step" | "tags" | "text" | "author" | "kind">;

/** A checksum of a note as it was exported, which later shows whether the file's copy was edited, or the stored one. */
export function revisionOf({ episodeKey, step, tags, text, author, kind }: Revised): string {
  return digest(
    JSON.stringify([episodeKey, step, kind, tagsCell(tags), plainCell(text), plainCell(author ?? "")]),
  ).slice(0, 6);
}
