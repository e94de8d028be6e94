import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { filesBelow, hasNoLinks, isInside, sliceBelow } from "../files/walk";
import { warning } from "./harness-log";
import type { Candidate, LogEntry } from "./importer";

// Far quicker than Node's own. It may spell a path differently, so its results are only compared with each other.
const realPath = realpathSync.native;

/**
 * The files of one trial. The agent can write to its folder, so a link that leads out of it is not followed, except
 * into the store to which the trial's result is linked too, as in Hugging Face's cache.
 */
export class TrialFiles {
  readonly folder: string;
  /** What has been found wrong with the files so far. */
  readonly warnings: LogEntry[] = [];
  private readonly listed: readonly string[];
  private readonly isLinkless: boolean;
  private realFolder: string | undefined;

  constructor(private readonly result: Candidate) {
    this.folder = path.dirname(result.path);
    // A result that is imported by its own name comes with no list of its folder.
    const below = result.below();
    this.listed = below.length > 1 ? below : filesBelow(this.folder, () => {});
    this.isLinkless = hasNoLinks(below.length > 1 ? result.listed : this.listed);
  }

  readonly warn = (entry: LogEntry): void => void this.warnings.push(entry);

  private isOwn(file: string): boolean {
    if (this.isLinkless) return true;
    let real: string;
    try {
      real = realPath(file);
    } catch {
      return false;
    }
    if (isInside((this.realFolder ??= realPath(this.folder)), real)) return true;
    if (isInside(path.dirname(realPath(this.result.path)), real)) return true;
    this.warn(warning("it is a link that leads out of the trial's folder, so it is not read", file));
    return false;
  }

  at(file: string): string | undefined {
    // A link to a file that is listed anyway is not listed itself.
    const isThere = this.isLinkless ? this.listed.includes(file) : existsSync(file);
    return isThere && this.isOwn(file) ? file : undefined;
  }

  /** Those whose path below `folder` matches. */
  below(folder: string, pattern: RegExp): string[] {
    return sliceBelow(this.listed, folder).filter(
      (file) => pattern.test(file.slice(folder.length + 1).replaceAll(path.sep, "/")) && this.isOwn(file),
    );
  }
}
