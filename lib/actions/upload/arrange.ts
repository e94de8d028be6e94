import { createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { LOG_NAME } from "@/lib/import/discover";
import type { Labelling } from "@/lib/import/labels/labelling";
import { tablesIn } from "@/lib/import/labels/shape-options";
import { openZip, streamEntry } from "@/lib/import/files/zip";
import { CONFIG_NAME } from "@/lib/import/labels/config";
import { inMegabytes, MAX_UNPACKED_BYTES } from "@/lib/import/limits";
import { UNKNOWN } from "@/lib/study/factor";
import { compareNames } from "@/lib/study/interfaces";
import { isClutter } from "@/lib/system/clutter";
import { UserError } from "@/lib/system/errors";
import { makeFolder } from "@/lib/system/make-folder";
import { placeIn, receivedIn, storageFailure } from "./receive";

/** One thing that was dropped. It becomes one import, which the next upload of its name replaces. */
export interface UploadItem {
  name: string;
  path: string;
}

const ZIP = /\.zip$/i;

/** Every entry becomes a plain file, a link included, so that nothing unpacked leads outside `target`. */
async function unpack(archive: string, target: string, allowed: number): Promise<number> {
  const zip = await openZip(archive);
  try {
    const wanted = [...zip.entries].filter(([name]) => !name.split("/").some(isClutter));
    const size = wanted.reduce((sum, [, entry]) => sum + entry.uncompressedSize, 0);
    if (size > allowed) {
      throw new Error(`the upload unpacks to more than the limit of ${inMegabytes(MAX_UNPACKED_BYTES)}`);
    }
    makeFolder(target);
    for (const [name, entry] of wanted) {
      await pipeline(streamEntry(zip, entry), createWriteStream(placeIn(target, name), { flags: "wx" }));
    }
    return size;
  } finally {
    zip.file.close();
  }
}

/** Each zip becomes a folder: the one that it wraps, so that a folder and its zip are one upload, or else its stem. */
async function unpackZips(received: string, scratch: string): Promise<void> {
  let allowed = MAX_UNPACKED_BYTES;
  for (const name of readdirSync(received).filter(
    (each) => ZIP.test(each) && statSync(path.join(received, each)).isFile(),
  )) {
    try {
      allowed -= await unpack(path.join(received, name), scratch, allowed);
      const inner = readdirSync(scratch, { withFileTypes: true });
      const wrapped = inner.length === 1 && inner[0]!.isDirectory() ? inner[0]!.name : "";
      const target = [wrapped, name.replace(ZIP, "")].find((each) => each && !existsSync(path.join(received, each)));
      if (!target) throw new Error("the upload already has a folder of its name");
      renameSync(path.join(scratch, target === wrapped ? wrapped : ""), path.join(received, target));
      rmSync(path.join(received, name));
    } catch (error) {
      throw new UserError(`${name} cannot be unpacked: ${storageFailure(error).replace(/\.$/, "")}.`);
    } finally {
      rmSync(scratch, { recursive: true, force: true });
    }
  }
}

function groupName(names: readonly string[]): string {
  return names.length === 1 ? names[0]! : `${names[0]} and ${names.length - 1} more`;
}

/** Readers take labels from the folders above a log, and here those say nothing. */
export const topOf = (folder: string): string => path.join(folder, UNKNOWN, UNKNOWN);

/** Unpacks an upload and says what it holds. Calling it again changes nothing. */
export async function arrangeUpload(folder: string, { join, pattern }: Labelling): Promise<UploadItem[]> {
  const top = topOf(folder);
  if (existsSync(receivedIn(folder))) {
    await unpackZips(receivedIn(folder), path.join(folder, "unpacking"));
    mkdirSync(path.dirname(top));
    renameSync(receivedIn(folder), top);
  }
  const entries = readdirSync(top, { withFileTypes: true }).filter((entry) => !isClutter(entry.name));
  const names = entries.map((entry) => entry.name).sort(compareNames);
  const folders = new Set(entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name));
  // A skillalign.yaml describes the files beside it, and loose .json files may be one episode each of one run.
  // So do loose files that are parts of episodes, or that a table beside them is joined to.
  const linked = join
    ? tablesIn(join).some((table) => names.includes(table.split("/")[0]!))
    : folders.size === 0 && /\{part\}/i.test(pattern.join());
  const together =
    (linked && names.length > 1) ||
    names.includes(CONFIG_NAME) ||
    names.filter((name) => !folders.has(name) && /\.json$/i.test(name)).length > 1;
  const logs = names.filter((name) => folders.has(name) || LOG_NAME.test(name));
  if (together || logs.length === 0) return [{ name: groupName(logs.length > 0 ? logs : names), path: top }];
  return logs.map((name) => ({ name, path: path.join(top, name) }));
}
