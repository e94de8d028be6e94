// Inspect's .eval logs: a zip archive with a header and a member for each sample.
import { z } from "zod";
import { causeOf, parseJson } from "@/lib/import/files/json";
import { openZip, readEntry, type Zip } from "@/lib/import/files/zip";
import { inMegabytes, MAX_DOCUMENT_CHARS } from "@/lib/import/limits";
import { compareNames } from "@/lib/study/interfaces";
import { getOrSet } from "@/lib/system/collections";
import { validated } from "../harness-log";
import type { LogEntry } from "../importer";
import { inspectHeader, logOf } from "./header";
import { sampleEntries } from "./record";

const SAMPLE = /^samples\/(.+?_epoch_\d+)(?:\.json$|\/)/;
const list = z.array(z.unknown());
const summaries = z.array(z.looseObject({ id: z.union([z.string(), z.number()]), epoch: z.number() }));
const shell = z.looseObject({ message_refs: z.array(z.tuple([z.number(), z.number()])).nullish() });

async function member(zip: Zip, name: string): Promise<unknown> {
  return parseJson((await readEntry(zip, zip.entries.get(name)!)).toString());
}

/** The thin row of each sample, by the name of its members. A log that is still running has them only in its journal. */
async function readSummaries(zip: Zip): Promise<Map<string, object>> {
  const journal = [...zip.entries.keys()].filter((name) => name.startsWith("_journal/summaries/")).sort(compareNames);
  const rows = new Map<string, object>();
  for (const name of zip.entries.has("summaries.json") ? ["summaries.json"] : journal) {
    for (const row of validated(summaries, await member(zip, name))) rows.set(`${row.id}_epoch_${row.epoch}`, row);
  }
  return rows;
}

/** A long sample is a folder, in which each list is cut into members named by the index of their first item. */
async function readChunked(zip: Zip, folder: string, names: readonly string[], summary?: object): Promise<unknown> {
  const optional = async (name: string): Promise<unknown> =>
    zip.entries.has(folder + name) ? member(zip, folder + name) : undefined;
  async function whole(kind: string): Promise<unknown[]> {
    const chunks = names.filter((name) => name.startsWith(`${folder}${kind}/`)).sort(compareNames);
    if (chunks.reduce((size, name) => size + zip.entries.get(name)!.uncompressedSize, 0) > MAX_DOCUMENT_CHARS) {
      throw new Error(`its ${kind} unpack to more than the limit of ${inMegabytes(MAX_DOCUMENT_CHARS)}`);
    }
    const items: unknown[][] = [];
    for (const name of chunks) items.push(validated(list, await member(zip, name)));
    return items.flat();
  }

  const { message_refs: ranges, ...sample } = validated(shell, {
    ...summary,
    ...((await optional("sample.json")) as object),
  });
  const pool = await whole("messages");
  return {
    ...sample,
    metadata: (await optional("metadata.json")) ?? sample.metadata,
    messages: ranges?.flatMap(([start, end]) => pool.slice(start, end)),
    attachments: { ...(await whole("attachments")) },
  };
}

export async function* readEvalLog(file: string): AsyncGenerator<LogEntry> {
  const zip = await openZip(file);
  try {
    const headerName = ["header.json", "_journal/start.json"].find((name) => zip.entries.has(name));
    if (!headerName) throw new Error("it has neither header.json nor _journal/start.json, so it is not an Inspect log");
    const log = await member(zip, headerName)
      .then((value) => logOf(file, validated(inspectHeader, value)))
      .catch((error: unknown) => Promise.reject(new Error(`${headerName}: ${causeOf(error)}`)));

    const samples = new Map<string, string[]>();
    for (const name of zip.entries.keys()) {
      const sample = SAMPLE.exec(name)?.[1];
      if (sample !== undefined) getOrSet(samples, sample, () => []).push(name);
    }
    let rows: Promise<Map<string, object>> | undefined;
    // Members are in the order in which they finished; repeats should be in the order of their epochs.
    for (const [sample, names] of [...samples].sort(([left], [right]) => compareNames(left, right))) {
      const single = `samples/${sample}.json`;
      const place = `samples/${sample}: `;
      try {
        const body = zip.entries.has(single)
          ? await member(zip, single)
          : await readChunked(zip, `samples/${sample}/`, names, (await (rows ??= readSummaries(zip))).get(sample));
        yield* sampleEntries(log, body, { line: null, place });
      } catch (error) {
        yield { kind: "problem", severity: "error", line: null, message: place + causeOf(error) };
      }
    }
  } finally {
    zip.file.close();
  }
}
