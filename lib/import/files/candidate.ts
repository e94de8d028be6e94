import { createHash, type Hash } from "node:crypto";
import { statSync, type Stats } from "node:fs";
import path from "node:path";
import { getOrSet } from "@/lib/system/collections";
import { digest } from "@/lib/system/digest";
import type { Candidate } from "../formats/importer";
import { parseJson } from "./json";
import { bytesOf, readText } from "./text";
import { sliceBelow } from "./walk";

/** How long a growing table must be left alone before a last row without a line break counts as whole. */
const QUIET_MS = 2000;

function statOf(file: string): Stats | undefined {
  try {
    return statSync(file);
  } catch {
    return undefined;
  }
}

/** Reads a file whole only when it may be one JSON object: a large array is streamed by the episode format instead. */
async function objectIn(file: string): Promise<unknown> {
  if (!/\.json(?:\.gz)?$/i.test(file)) return undefined;
  try {
    return parseJson(await readText(file, undefined, /^\s*\{/));
  } catch {
    return undefined;
  }
}

class FileCandidate implements Candidate {
  private parsed: Promise<unknown> | undefined;
  private bytes: number | undefined;

  constructor(
    readonly path: string,
    readonly listed: readonly string[],
    readonly growing: boolean,
  ) {}

  get size(): number {
    return (this.bytes ??= statOf(this.path)?.size ?? 0);
  }

  get quiet(): boolean {
    return Math.abs(Date.now() - (statOf(this.path)?.mtimeMs ?? 0)) >= QUIET_MS;
  }

  below(): readonly string[] {
    return sliceBelow(this.listed, path.dirname(this.path));
  }

  json(): Promise<unknown> {
    return (this.parsed ??= objectIn(this.path));
  }
}

export const candidateAt = (file: string, everyFile: readonly string[], growing: boolean): Candidate =>
  new FileCandidate(file, everyFile, growing);

/** Changes whenever one of the files is written, without reading any. */
export function fingerprintOf(files: readonly string[]): string {
  if (files.length === 0) return "";
  return digest(
    files
      .map(statOf)
      .map((stats) => `${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`)
      .join(),
  );
}

export interface Content {
  /** Of the files' bytes, whatever their names, and the same for a log as for its gzipped copy. */
  hash: string;
  /** Zero for several files. */
  size: number;
  /** The hashes that the file had when it was shorter, the shortest first. */
  starts: string[];
}

const LINE_FEED = 10;
const RETURN = 13;

/** `starts` are taken at each end of a line, before and after its break, for whose size `isCut` holds. */
export async function contentOf(files: readonly string[], isCut?: (size: number) => boolean): Promise<Content> {
  const hash = createHash("sha256");
  const text = (state: Hash): string => state.digest("hex").slice(0, 32);
  const content: Content = { hash: "", size: 0, starts: [] };
  for (const file of files) {
    try {
      for await (const bytes of bytesOf(file)) {
        let done = 0;
        let at = isCut && files.length === 1 ? bytes.indexOf(LINE_FEED) : -1;
        for (; at !== -1; at = bytes.indexOf(LINE_FEED, at + 1)) {
          for (const cut of [bytes[at - 1] === RETURN ? at - 1 : at, at + 1]) {
            if (!isCut!(content.size + cut)) continue;
            content.starts.push(
              text(
                hash
                  .update(bytes.subarray(done, (done = cut)))
                  .copy()
                  .update("\0"),
              ),
            );
          }
        }
        hash.update(bytes.subarray(done));
        content.size += bytes.length;
      }
    } catch {
      // Reading the log reports why.
    }
    hash.update("\0");
  }
  return { ...content, hash: text(hash), size: files.length === 1 ? content.size : 0 };
}

export async function contentHashOf(files: readonly string[]): Promise<string> {
  return files.length === 0 ? "" : (await contentOf(files)).hash;
}

/** A `contentHashOf` for files that many logs share, which reads them again only when they have been written. */
export function sharedContentHash(): (files: readonly string[]) => Promise<string> {
  const hashes = new Map<string, Promise<string>>();
  return (files) => {
    if (files.length === 0) return Promise.resolve("");
    const key = JSON.stringify(files) + fingerprintOf(files);
    return getOrSet(hashes, key, () => contentHashOf(files));
  };
}
