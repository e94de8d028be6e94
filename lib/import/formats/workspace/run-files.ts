// Which files describe a run, and reading them without leaving the workspace.
import { realpathSync } from "node:fs";
import path from "node:path";
import { causeOf, parseJson } from "@/lib/import/files/json";
import { readText } from "@/lib/import/files/text";
import { isInside, sliceBelow } from "@/lib/import/files/walk";
import { MAX_RECORD_CHARS } from "@/lib/import/limits";
import { memoized } from "@/lib/system/collections";
import { warning } from "../harness-log";
import type { LogEntry } from "../importer";
import { BENCHMARK_NAME, GRADING, listedIn, METADATA, TIMING, type RunFolder } from "./layout";
import { workIn, type Work } from "./outputs";
import { skillOf, type Round } from "./place";

export interface RunFiles extends Work {
  grading: string | undefined;
  /** The task's own grading.json, which may hold a grading for each configuration. */
  taskGrading: string | undefined;
  timing: string | undefined;
  /** The nearest first. */
  metadata: string[];
  /** The skill's list of tasks. */
  evals: string | undefined;
}

const evalsFolders = memoized(({ workspace }: Round): string[] => [
  workspace,
  path.join(workspace, "evals"),
  path.join(workspace, "..", skillOf(workspace) ?? "", "evals"),
]);

const realFolderOf = memoized(({ folder }: Round): string => realpathSync.native(folder));

export function filesOf(run: RunFolder, files: readonly string[]): RunFiles {
  const { folder, around, round } = run;
  const listed = (folders: string[], name: string): string[] =>
    folders.flatMap((each) => listedIn(files, each, name) ?? []);
  // Agents copy only the grading into `run-1`, which skill-creator's script demands, and leave the rest beside it.
  const own = around?.alone ? [folder, around.folder] : [folder];
  const above: string[] = [];
  for (let each = folder; each.length > round.folder.length; each = path.dirname(each)) above.push(each);
  const [grading] = listed(own, GRADING);
  const works = own.map((each) => workIn(files, each));
  const { outputs, unlisted, sessions } =
    works.find((work) => work.outputs.length + work.sessions.length > 0) ?? works[0]!;
  return {
    outputs,
    unlisted,
    sessions,
    grading,
    taskGrading: grading || run.repeat !== null ? undefined : listed(above.slice(1), GRADING)[0],
    timing: listed([...own, `${folder}${path.sep}outputs`], TIMING)[0],
    metadata: listed(above, METADATA),
    evals: listed(evalsFolders(round), "evals.json")[0],
  };
}

/** The files that sum up the runs of a folder. */
export function benchmarksIn(files: readonly string[], folder: string): string[] {
  return sliceBelow(files, folder).filter(
    (file) => !file.includes(path.sep, folder.length + 1) && BENCHMARK_NAME.test(file),
  );
}

/** Opens the files of one run, and gathers what was wrong with them. */
export class Opener {
  readonly warnings: LogEntry[] = [];

  constructor(private readonly run: RunFolder) {}

  /** An agent can leave a link to any file of the machine. */
  isSafe(file: string): boolean {
    const { round } = this.run;
    try {
      const home = isInside(round.folder, file) ? realFolderOf(round) : realpathSync.native(path.dirname(file));
      if (isInside(home, realpathSync.native(file))) return true;
      this.warnings.push(warning("not read: it is a link that leads out of the workspace", file));
    } catch (error) {
      this.warnings.push(warning(`cannot be read (${(error as NodeJS.ErrnoException).code})`, file));
    }
    return false;
  }

  /** Undefined for a file that is missing or damaged. `loss` says what the run then lacks. */
  async json(file: string | undefined, loss: string): Promise<unknown> {
    if (file === undefined || !this.isSafe(file)) return undefined;
    try {
      const text = await readText(file, MAX_RECORD_CHARS);
      return parseJson(text.replace(/^\s*```(?:json)?\s(.*)```\s*$/s, "$1"));
    } catch (error) {
      this.warnings.push(warning(`${loss}: ${causeOf(error)}`, file));
      return undefined;
    }
  }
}
