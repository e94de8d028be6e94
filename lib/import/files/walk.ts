import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { isClutter } from "@/lib/system/clutter";
import type { Problem } from "@/lib/study/problem";

export function isInside(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** The path itself, and the folders above it. */
export function* placesAbove(origin: string): Generator<string> {
  for (let place = origin; place.length > 1; place = path.dirname(place)) {
    yield place;
    if (path.dirname(place) === place) return;
  }
}

/** Not so for what lies in clutter, such as the files that git-annex keeps under `.git`. */
export const isListedIn = (folder: string, file: string): boolean =>
  isInside(folder, file) && !path.relative(folder, file).split(path.sep).some(isClutter);

const linkless = new WeakSet<readonly string[]>();

/** Whether a list is one of `filesBelow` that met no link. Looking for links again takes a call for each name in a path. */
export const hasNoLinks = (files: readonly string[]): boolean => linkless.has(files);

/** Every file below a folder, sorted. A link is followed unless it leads to something that is listed anyway. */
export function filesBelow(root: string, report: (problem: Problem) => void): string[] {
  const files: string[] = [];
  const links: string[] = [];
  const visit = (folder: string): void => {
    try {
      for (const entry of readdirSync(folder, { withFileTypes: true })) {
        if (isClutter(entry.name)) continue;
        // `+` would keep the pieces of each path as well as the whole.
        const child = [folder, entry.name].join(path.sep);
        if (entry.isDirectory()) visit(child);
        else if (entry.isFile()) files.push(child);
        else if (entry.isSymbolicLink()) links.push(child);
      }
    } catch (error) {
      report({
        severity: "error",
        file: folder,
        line: null,
        message: `the folder cannot be read (${(error as NodeJS.ErrnoException).code})`,
      });
    }
  };
  visit(root);
  const covered = [realpathSync(root)];
  for (const link of links) {
    const target = realPathOf(link);
    if (target === null || covered.some((known) => isListedIn(known, target) || isInside(target, known))) continue;
    // A store that keeps files by content, such as Hugging Face's cache, links all files that look alike to one target.
    if (statSync(target).isFile()) files.push(link);
    else if (statSync(target).isDirectory()) {
      covered.push(target);
      visit(link);
    }
  }
  if (links.length === 0) linkless.add(files);
  return files.sort();
}

export const isFolder = (file: string): boolean => existsSync(file) && statSync(file).isDirectory();

/** Null for a path that leads nowhere. */
export function realPathOf(file: string): string | null {
  try {
    return realpathSync(file);
  } catch {
    return null;
  }
}

function firstFrom(sorted: readonly string[], start: string): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle]! < start) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** -1 for a file that is not listed. */
function positionIn(sorted: readonly string[], file: string): number {
  const at = firstFrom(sorted, file);
  return sorted[at] === file ? at : -1;
}

export const isListed = (sorted: readonly string[], file: string): boolean => positionIn(sorted, file) !== -1;

/** The list's own text of a path, which costs nothing more to keep. Undefined when it is not listed. */
export function asListed(sorted: readonly string[], file: string): string | undefined {
  const at = positionIn(sorted, file);
  return at === -1 ? undefined : sorted[at];
}

/** Some of the files of a sorted list, at a byte for each. */
export class FileMarks {
  private readonly marks: Uint8Array;

  constructor(private readonly sorted: readonly string[]) {
    this.marks = new Uint8Array(sorted.length);
  }

  add(file: string): void {
    this.marks[positionIn(this.sorted, file)] = 1;
  }

  has(file: string): boolean {
    return this.marks[positionIn(this.sorted, file)] === 1;
  }
}

/** The part of a sorted list that lies in a folder or below it. */
export function sliceBelow(sorted: readonly string[], folder: string): string[] {
  const prefix = folder + path.sep;
  const low = firstFrom(sorted, prefix);
  let high = low;
  while (sorted[high]?.startsWith(prefix)) high++;
  return sorted.slice(low, high);
}
