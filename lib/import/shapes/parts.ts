// `{part}` in a pattern: several files are one episode.
import { systemCodeOf } from "@/lib/system/errors";
import { causeOf, parseJson } from "../files/json";
import { readText } from "../files/text";
import type { Part } from "../labels/labelling";
import { inMegabytes, MAX_RECORD_CHARS } from "../limits";

export interface PartFault {
  file: string;
  message: string;
  /** It may only be half written. */
  unfinished: boolean;
}

/** Undefined for a picture or another file that is no text. */
function valueOf(file: string, text: string): unknown {
  if (/\.json(?:\.gz)?$/i.test(file)) return parseJson(text);
  if (/\.(?:jsonl|ndjson)(?:\.gz)?$/i.test(file)) {
    return text.split("\n").flatMap((line) => (line.trim() ? [parseJson(line)] : []));
  }
  return text.includes("\0") ? undefined : text;
}

/** One record, with a field for each part. A part that cannot be read is left out. Throws when two have one name. */
export async function readParts(
  parts: readonly Part[],
): Promise<{ value: Record<string, unknown>; faults: PartFault[] }> {
  const fields = new Map<string, unknown>();
  const faults: PartFault[] = [];
  let size = 0;
  for (const { name, file } of parts) {
    if (fields.has(name)) {
      throw new Error(
        `two files are the part "${name}" of one episode; tell them apart with a placeholder such as {repeat}`,
      );
    }
    fields.set(name, undefined);
    try {
      const text = await readText(file, MAX_RECORD_CHARS);
      const value = valueOf(file, text);
      if (value === undefined) continue;
      if (size + text.length > MAX_RECORD_CHARS) {
        throw new Error(`the episode is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}`);
      }
      size += text.length;
      fields.set(name, value);
    } catch (error) {
      const message = systemCodeOf(error) ?? causeOf(error);
      faults.push({ file, message, unfinished: error instanceof SyntaxError });
    }
  }
  return { value: Object.fromEntries([...fields].filter(([, value]) => value !== undefined)), faults };
}
