// What only the other runs of a workspace can say about a run.
import path from "node:path";
import { sliceBelow } from "@/lib/import/files/walk";
import { valueAt } from "@/lib/import/labels/field-names";
import { NONE, normaliseInterface } from "@/lib/study/interfaces";
import { foldName } from "@/lib/study/names";
import { groupBy, memoized } from "@/lib/system/collections";
import { digest } from "@/lib/system/digest";
import { warning } from "../harness-log";
import type { LogEntry } from "../importer";
import { checkKeys, firstOf, gradeOf } from "./grading";
import { GRADING, layoutOf, listedIn, type RunFolder } from "./layout";
import { EVAL_NUMBER } from "./place";
import { Opener } from "./run-files";

const isGraded = (run: RunFolder): boolean => path.basename(run.anchor) === GRADING;
const isNumbered = (run: RunFolder): boolean => /^eval-\d+$/.test(run.task);
const keyOf = (run: RunFolder, grading: unknown): string => digest(run.configuration + JSON.stringify(grading));
/** A neighbour's faults are reported when it is read itself. */
const gradingOf = (run: RunFolder): Promise<unknown> => new Opener(run).json(run.anchor, "");

const namedByGrading = memoized(async (runs: RunFolder[]): Promise<Map<string, RunFolder>> => {
  const named = new Map<string, RunFolder>();
  for (const run of runs) if (isGraded(run) && !isNumbered(run)) named.set(keyOf(run, await gradingOf(run)), run);
  return named;
});

/**
 * skill-creator's script reads only folders called `eval-N`, so agents copy the gradings of named tasks into such
 * folders. Gradings with evidence are never equal by chance.
 */
export async function originalOf(
  run: RunFolder,
  grading: unknown,
  files: readonly string[],
): Promise<RunFolder | undefined> {
  if (!isNumbered(run) || !gradeOf(grading).checks.some((check) => check.evidence)) return undefined;
  return (await namedByGrading(layoutOf(files).rounds.get(run.round)!)).get(keyOf(run, grading));
}

/** A grading beside `run-1` never counts. This says so when it is no copy of any of the runs' own. */
export async function unusedGrading(run: RunFolder, files: readonly string[], open: Opener): Promise<LogEntry | null> {
  const file = run.around && listedIn(files, run.around.folder, GRADING);
  if (!file || (run.around!.alone && !isGraded(run))) return null;
  const grading = await open.json(file, "it is not read");
  const verdicts = (each: unknown): string => {
    const { checks, reward } = gradeOf(each);
    return JSON.stringify([checks.map(({ passed }) => passed), reward]);
  };
  const { checks, reward } = gradeOf(grading);
  if (checks.length === 0 && reward === null) return null;
  for (const beside of sliceBelow(files, run.around!.folder)) {
    const other = layoutOf(files).runs.get(beside);
    if (other && isGraded(other) && verdicts(await gradingOf(other)) === verdicts(grading)) return null;
  }
  const own = path.basename(run.folder);
  const fix = "if it is a run of its own, move it with its outputs into a run folder with a new number";
  return warning(`not counted: it differs from the gradings of the runs beside it, such as ${own}; ${fix}`, file);
}

const taskKey = ({ round, task }: RunFolder): string => path.join(round.workspace, task);
const isBaseline = ({ configuration }: RunFolder): boolean =>
  normaliseInterface(configuration) === NONE || /^(?:old.?skill|baseline)$/i.test(configuration);
const baselinesByTask = memoized((files: readonly string[]) =>
  groupBy(
    [...layoutOf(files).runs.values()].filter((run) => isGraded(run) && isBaseline(run)),
    taskKey,
  ),
);

/** How a run's checks differ from those of the baseline that it will be compared with, if they do. */
export async function changeOfChecks(
  run: RunFolder,
  grading: unknown,
  files: readonly string[],
): Promise<string | null> {
  const baselines = isBaseline(run) ? [] : (baselinesByTask(files).get(taskKey(run)) ?? []);
  const baseline = baselines.find(({ round }) => round === run.round) ?? baselines[0];
  if (!baseline) return null;
  const both = [grading, await gradingOf(baseline)].map(checkKeys);
  const [own, other] = both.map(({ ids, names }) => new Set(both.every((keys) => keys.ids) ? ids : names)) as [
    Set<string>,
    Set<string>,
  ];
  const shared = [...own].filter((key) => other.has(key)).length;
  if (own.size === 0 || other.size === 0 || (shared === own.size && shared === other.size)) return null;
  const where = path.relative(run.round.workspace, baseline.folder);
  return `its checks differ from the baseline's: ${own.size} here, ${other.size} in ${where}, ${shared} in both`;
}

/** The entries of evals.json or benchmark.json that are about a task: those with its name, or else its number. */
export function entriesAbout(task: string, entries: unknown, id: unknown): unknown[] {
  const all: unknown[] = Array.isArray(entries) ? entries : [];
  const bare = (name: unknown): string => foldName(String(name).replace(/^eval[-_ ]?(?:\d+[-_ ])?/i, ""));
  const named = all.filter((entry) => bare(firstOf(entry, ["eval_name", "name"]) ?? "") === (bare(task) || task));
  if (named.length > 0 || id === undefined) return named;
  return all.filter((entry) => String(firstOf(entry, ["eval_id", "id"])) === String(id));
}

const countsFromZero = memoized((runs: RunFolder[]) =>
  runs.some(({ task }) => Number(EVAL_NUMBER.exec(task)?.[1]) === 0),
);

/** A task's prompt in the skill's evals.json. Folders that count from 0 say nothing about ids that count from 1. */
export function listedPrompt(run: RunFolder, list: unknown, files: readonly string[]): unknown {
  const evals = valueAt(list, "evals") ?? list;
  const shifted =
    countsFromZero(layoutOf(files).rounds.get(run.round)!) && entriesAbout("eval-0", evals, 0).length === 0;
  const id = shifted ? undefined : (EVAL_NUMBER.exec(run.task)?.[1] ?? run.task.replace(/^eval-/, ""));
  return valueAt(entriesAbout(run.task, evals, id)[0], "prompt");
}
