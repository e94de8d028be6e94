// Inspect's .json logs: one object that may hold gigabytes, so its samples are streamed.
import { causeOf, parseJson } from "@/lib/import/files/json";
import { valuesOf } from "@/lib/import/files/json-pieces";
import { peek, textChunks } from "@/lib/import/files/text";
import { inMegabytes, MAX_RECORD_CHARS } from "@/lib/import/limits";
import { putBack } from "@/lib/system/collections";
import { validated } from "../harness-log";
import type { LogEntry } from "../importer";
import { inspectHeader, logOf } from "./header";
import { sampleEntries } from "./record";

const SAMPLES_KEY = /"samples"\s*:\s*\[/g;
/** Task arguments and metadata may have lists of this name too, and each costs a parse of the header. */
const MAX_SAMPLES_KEYS = 100;

interface Split {
  header: unknown;
  /** The lines before the samples. */
  lines: number;
  /** The start of the list of samples, or null when the log has none. */
  rest: string | null;
}

/** The log's own `samples` is the first at which closing one object gives whole JSON. */
async function splitAtSamples(chunks: AsyncIterator<string>): Promise<Split> {
  let text = "";
  let [searched, tried] = [0, 0];
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
    text += next.value;
    if (text.length > MAX_RECORD_CHARS) {
      throw new Error(`its header is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`);
    }
    SAMPLES_KEY.lastIndex = searched;
    for (const match of text.matchAll(SAMPLES_KEY)) {
      searched = match.index + match[0].length;
      const before = text.slice(0, searched - 1);
      try {
        return {
          header: parseJson(`${before}null}`),
          lines: before.split("\n").length - 1,
          rest: text.slice(searched - 1),
        };
      } catch (error) {
        if (++tried === MAX_SAMPLES_KEYS) throw error;
      }
    }
  }
  return { header: parseJson(text), lines: 0, rest: null };
}

export async function isJsonLog(file: string): Promise<boolean> {
  const source = textChunks(file);
  try {
    const [head, chunks] = await peek(source);
    // The way Inspect itself starts a log, which is enough to report a damaged one.
    if (/^\s*\{\s*"version"\s*:\s*\d+,\s*"status"\s*:\s*"\w+",\s*"eval"\s*:/.test(head)) return true;
    if (!/^\s*\{/.test(head) || !/"eval"\s*:\s*\{/.test(head)) return false;
    return inspectHeader.safeParse((await splitAtSamples(chunks)).header).success;
  } catch {
    return false;
  } finally {
    await source.return(undefined);
  }
}

export async function* readJsonLog(file: string, growing: boolean): AsyncGenerator<LogEntry> {
  const chunks = textChunks(file);
  try {
    const { lines, rest, ...split } = await splitAtSamples(chunks);
    const log = logOf(file, validated(inspectHeader, split.header));
    if (rest === null) return;

    for await (const pieces of valuesOf(putBack([rest], chunks))) {
      for (const { text, unfinished, ...piece } of pieces) {
        // What follows the list is another key of the log, or its end.
        if (text !== null && /^(?:\}|"\w+"\s*:)/.test(text)) return;
        if (unfinished && growing) return yield { kind: "waiting" };
        const line = lines + piece.line;
        try {
          if (text === null) throw new Error(`the sample is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`);
          yield* sampleEntries(log, parseJson(text), { line });
        } catch (error) {
          yield { kind: "problem", severity: "error", line, message: causeOf(error) };
        }
        if (unfinished) return;
      }
    }
    throw new Error("the log is cut short after its last whole sample");
  } finally {
    await chunks.return(undefined);
  }
}
