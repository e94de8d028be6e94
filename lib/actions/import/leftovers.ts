// The files under a path that gave no episodes, of which those that hold data are named and proposed for.
import path from "node:path";
import type { Found } from "@/lib/import/discover";
import { isInside, placesAbove } from "@/lib/import/files/walk";
import { relativePath } from "@/lib/import/labels/labelling";
import type { Problem } from "@/lib/study/problem";
import { counted, shortList } from "@/lib/text/format";
import { shellWord } from "@/lib/text/shell";

export interface Leftovers {
  /** The real path of what was asked for. */
  root: string;
  /** Files of records that gave no episode. */
  unread: Found[];
  /** Those that are not named like logs, and belong to none. */
  others: Found[];
  /** The logs that have episodes. */
  logs: Found[];
  /** The data files that no problem names. */
  unnamed: string[];
}

const CONFIG =
  /(?:^|[\W_])(?:configs?|cfg|settings|h?params|args|options|meta(?:data)?|manifest|lock|package|tsconfig|schema|info)(?:[\W_]\w*)?\.json$/i;
const SUMMARY = /^(?:summary|stats|benchmark|evals|feedback|history|logs|eval-set|listing)(?:[\W_].*)?\.json$/i;
const DATA_NAME =
  /\.(?:xls[mb]?|ods|numbers|pkl|pickle|joblib|np[yz]|h5|hdf5|feather|arrow|orc|avro|sqlite3?|rds|rdata|mat|sav|dta|traj|zip|tar|tgz|7z|(?:jsonl?|[ct]sv)\.(?:zst|bz2|xz))(?:\.gz)?$/i;
const RESULTS_NAME = /(?:result|score|grade|episode|outcome|reward)[^.]*\.(?:ya?ml|xml|toml)$/i;

/** Whether a file of a kind that we read is a config or a summary, by its name. */
export const isAside = (file: string): boolean => [CONFIG, SUMMARY].some((name) => name.test(path.basename(file)));

/** Whether a file of a kind that we do not read seems to hold data. */
export const isOtherData = (file: string): boolean => DATA_NAME.test(file) || RESULTS_NAME.test(path.basename(file));

/** Tells the files that a harness wrote around its trials: any in a trial's folder, and JSON in a job's. */
export function harnessFiles(trials: readonly string[]): (file: string) => boolean {
  // Most imports never ask.
  let [folders, jobs]: (Set<string> | undefined)[] = [];
  return (file) => {
    folders ??= new Set(trials.map((each) => path.dirname(each)));
    jobs ??= new Set([...folders].map((folder) => path.dirname(folder)));
    return (
      (/^results?\.json$/.test(path.basename(file)) && jobs.has(path.dirname(file))) ||
      [...placesAbove(file)].some((place) => folders!.has(place))
    );
  };
}

/** The folder of SWE-agent's trajectories among some files, as `trajectory_file` names it from a lone log. */
export function sessionFolder(logs: readonly Pick<Found, "path">[], files: readonly string[]): string | null {
  const session = files.find((file) => file.endsWith(".traj"));
  const from = logs.length === 1 && path.dirname(logs[0]!.path);
  if (!session || !from || !isInside(from, session)) return null;
  const folder = path.dirname(session);
  const isOwn = folder !== from && path.basename(folder) === path.basename(session, ".traj");
  return relativePath(from, isOwn ? path.dirname(folder) : folder) || ".";
}

export function passedOverProblem({ root, unnamed, logs }: Leftovers, origin: string): Problem | null {
  if (unnamed.length === 0) return null;
  const names = shortList(unnamed.map((file) => relativePath(root, file) || path.basename(file)));
  const sessions = sessionFolder(logs, unnamed);
  const fix = sessions ? `; read the trajectories with --set ${shellWord(`trajectory_file=${sessions}`)}` : "";
  const message = `passed over ${counted(unnamed.length, "data file")} with no episodes that can be read: ${names}${fix}`;
  return { severity: "warning", file: origin, line: null, message };
}
