// Finds the runs of workspaces in a list of files, by names alone.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { asListed, isListed, sliceBelow } from "@/lib/import/files/walk";
import { getOrSet, groupBy, memoized } from "@/lib/system/collections";
import { isPlausible, placeOf, type Place, type Round } from "./place";

export const [GRADING, TIMING, METADATA] = ["grading.json", "timing.json", "eval_metadata.json"];
export const BENCHMARK_NAME = /benchmark[^\\/]*\.json$/i;

/** What follows a run's folder in a path. A run that crashed may have left only a transcript, or anything in `run-N`. */
const MARK = new RegExp(
  [
    String.raw`[\\/](?:outputs?(?=[\\/])|(?:grading|timing)\.json$)`,
    String.raw`(?<![\\/](?:sessions?|logs?|agent))[\\/](?:transcript|response|session)\.(?:md|txt|jsonl?)$`,
    String.raw`(?<=[\\/]run[-_]?\d+)[\\/][^\\/]+$`,
  ].join("|"),
  "g",
);

export interface RunFolder extends Place {
  folder: string;
  /** The file that stands for the run in an import. */
  anchor: string;
  /** Its configuration's folder, when that has files of its own beside `run-1` and this is the first run in it. */
  around: { folder: string; alone: boolean } | undefined;
}

export interface Layout {
  /** By anchor. */
  runs: Map<string, RunFolder>;
  rounds: Map<Round, RunFolder[]>;
  /** Whether a file is among what a run read or made, so that it is no log whatever it holds. */
  isWork(file: string): boolean;
}

export const listedIn = (files: readonly string[], folder: string, name: string): string | undefined =>
  asListed(files, folder + path.sep + name);

function enclosing(folders: { has(folder: string): boolean }, inner: string): string | undefined {
  for (let end = inner.indexOf(path.sep, 1); end !== -1; end = inner.indexOf(path.sep, end + 1)) {
    if (folders.has(inner.slice(0, end))) return inner.slice(0, end);
  }
  return undefined;
}

/** Spelled out, because a spread object takes several times the memory. The anchor is found last. */
function runIn(folder: string, round: Round, { task, configuration, repeat, usual }: Place): RunFolder {
  return { round, task, configuration, repeat, usual, folder, anchor: "", around: undefined };
}

/** Other tools write `with_skill/outputs` too, so some file must show that the folders are a workspace's. */
function placesIn(files: readonly string[]): Map<string, RunFolder> {
  const places = new Map<string, RunFolder>();
  const rounds = new Map<string, Round>();
  const [shown, graded] = [new Set<string>(), new Set<string>()];
  const kindOf = ({ round, configuration }: Place): string => path.join(round.workspace, configuration);
  for (const file of files) {
    for (const { index } of file.matchAll(MARK)) {
      const folder = file.slice(0, index);
      const place = places.has(folder) ? null : placeOf(folder);
      if (!place || !isPlausible(place)) continue;
      const round = getOrSet(rounds, place.round.folder, () => place.round);
      places.set(folder, runIn(folder, round, place));
      const has = (...names: string[]): boolean => isListed(files, path.join(folder, ...names));
      if (!place.usual && has(GRADING)) graded.add(kindOf(place));
      const isShown =
        shown.has(round.workspace) ||
        [".", "..", "outputs"].some((near) => has(near, GRADING) || has(near, METADATA)) ||
        (place.repeat !== null && has("..", "..", METADATA)) ||
        (place.round.iteration !== null && has(TIMING));
      if (isShown) shown.add(place.round.workspace);
    }
  }
  for (const [folder, place] of places) {
    if (!shown.has(place.round.workspace) || !(place.usual || graded.has(kindOf(place)))) places.delete(folder);
  }
  return places;
}

/** Of a run's folder in another, only the outer one is a run, unless the inner is its `run-1` or has the better name. */
function outermost(places: Map<string, RunFolder>): Map<string, RunFolder> {
  const runs = new Map<string, RunFolder>();
  const holders = new Map<string, RunFolder[]>();
  for (const folder of [...places.keys()].sort()) {
    const run = places.get(folder)!;
    const outer = enclosing(runs, folder);
    const parent = path.dirname(folder);
    const held = places.get(parent);
    const isRepeat = held?.repeat === null && held.task === run.task && held.configuration === run.configuration;
    if (isRepeat && (outer === parent || holders.has(parent))) getOrSet(holders, parent, () => []).push(run);
    else if (outer && (runs.get(outer)!.usual || /[\\/]outputs?[\\/]/.test(folder.slice(outer.length)))) continue;
    else if (!outer && enclosing(holders, folder)) continue;
    if (outer) runs.delete(outer);
    runs.set(folder, run);
  }
  for (const [folder, own] of holders) {
    // Where the numbers start at 2, the first run was made before anyone thought of repeating it.
    if (own.every(({ repeat }) => repeat! > 1)) runs.set(folder, Object.assign(places.get(folder)!, { repeat: 1 }));
    else own[0]!.around = { folder, alone: own.length === 1 };
  }
  return runs;
}

/** Worked out once for each list, which must be sorted. */
export const layoutOf = memoized((files: readonly string[]): Layout => {
  const folders = outermost(placesIn(files));
  const runs = new Map<string, RunFolder>();
  const isInRepeat = ({ folder }: { folder: string }, file: string): boolean =>
    folders.has(path.join(folder, file.slice(folder.length + 1).split(path.sep)[0]!));
  const arounds = new Set<string>();
  const worked = { has: (folder: string): boolean => folders.has(folder) || arounds.has(folder) };
  for (const run of folders.values()) {
    const own = listedIn(files, run.folder, GRADING) ?? listedIn(files, run.folder, TIMING);
    const below = own ? [] : sliceBelow(files, run.folder).filter((file) => !isInRepeat(run, file));
    const anchor = own ?? below.find((file) => !/\.(?:json|yaml)$/.test(file)) ?? below[0]!;
    runs.set(anchor, Object.assign(run, { anchor }));
    if (run.around) arounds.add(run.around.folder);
  }
  return {
    runs,
    rounds: groupBy(runs.values(), (run) => run.round),
    isWork: (file) =>
      folders.size > 0 &&
      enclosing(worked, file) !== undefined &&
      !(worked.has(path.dirname(file)) && [GRADING, TIMING].includes(path.basename(file))),
  };
});

/** Whether a file is a benchmark.json that repeats the graded runs beside it. This looks at the disk, two folders deep. */
export function repeatsRunsBeside(file: string): boolean {
  if (!BENCHMARK_NAME.test(file)) return false;
  const holders = [path.dirname(file), path.join(path.dirname(file), "runs")].filter(existsSync);
  const gradings = ["with_skill", "without_skill", "new_skill"].flatMap((name) => [
    path.join(name, GRADING),
    path.join(name, "run-1", GRADING),
  ]);
  try {
    return holders.some((holder) =>
      readdirSync(holder).some((task) => gradings.some((grading) => existsSync(path.join(holder, task, grading)))),
    );
  } catch {
    return false;
  }
}
