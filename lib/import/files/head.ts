import { memoized } from "@/lib/system/collections";
import type { Candidate } from "../formats/importer";
import { textChunks } from "./text";

async function firstChunk(file: string): Promise<string> {
  try {
    for await (const chunk of textChunks(file)) return chunk;
  } catch {
    // The episode format reports a file that cannot be read.
  }
  return "";
}

/** The start of a JSON or JSON Lines file, read once however many formats look at it. Empty for any other file. */
export const headOf: (candidate: Candidate) => Promise<string> = memoized(async ({ path }) =>
  /\.(?:jsonl?|ndjson)(?:\.gz)?$/i.test(path) ? firstChunk(path) : "",
);
