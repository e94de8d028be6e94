import { idOf, positionsOf, type Position } from "@/lib/analysis/tasks/episodes";
import { readEpisodes, readEpisodesByKey } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import type { NoteRow } from "@/lib/import/formats/notes/reader";
import { builtInFactor, valueSpelled } from "@/lib/study/factor";
import { foldName } from "@/lib/study/names";
import { shownName, type Benchmark, type Study } from "@/lib/study/study";
import { memoized } from "@/lib/system/collections";
import { loadStudy } from "@/lib/views/experiment/study";

/** An episode's key, or why the row names no one episode. */
export type Found = { episodeKey: string } | { problem: string };

const taskIndex = memoized(({ tasks }: Benchmark) => new Map(tasks.map(({ id }, task) => [id, task])));

/** The episodes that have the row's task, and whichever factors and repeat it gives. */
function described(study: Study, { taskId, repeat, cells }: NoteRow): Position[] {
  if (taskId === null) return [];
  const stated = study.factors.flatMap((factor) => {
    const names = [
      `factors.${factor.name}`,
      ...(builtInFactor(factor.name) || !cells.has("notekey") ? [factor.name] : []),
    ];
    const cell = names.map((name) => cells.get(foldName(name))).find(Boolean);
    return cell ? [[factor.name, valueSpelled(factor, shownName(study, cell)) ?? cell] as const] : [];
  });
  return study.conditions
    .filter(({ condition }) => stated.every(([name, value]) => condition[name] === value))
    .flatMap((outcomes) => {
      const task = taskIndex(outcomes.benchmark).get(shownName(study, taskId));
      if (task === undefined) return [];
      const [first, end] = [outcomes.offsets[task]!, outcomes.offsets[task + 1]!];
      return Array.from({ length: end - first }, (_, at) => ({ outcomes, task, at: first + at }));
    })
    .filter(({ outcomes, at }) => repeat === null || outcomes.repeat[at] === repeat);
}

/** About one key in 700 reads as a number, which a spreadsheet saves as `1.16E+14`. */
const isRounded = (cell: string, key: string): boolean =>
  Math.abs(Number(cell.replace(",", ".")) / Number(key) - 1) < 0.01;

/** Each row's episode: by its key, or without one by its task, factors and repeat. A note never goes to a guess. */
export async function findRowEpisodes(experiment: Experiment, rows: readonly NoteRow[]): Promise<Map<NoteRow, Found>> {
  const study = await loadStudy(experiment);
  const keyed = await readEpisodesByKey(experiment, [...new Set(rows.flatMap((row) => row.episodeKey ?? []))]);
  const keys = new Map(keyed.map(({ id, key }) => [id, key]));
  const byKey = new Map(positionsOf(study, new Set(keys.keys())).map((each) => [keys.get(idOf(each))!, each]));
  const fitting = rows.map((row) => described(study, row));
  const unkeyed = fitting.flatMap((own, at) =>
    own.length === 1 && !byKey.has(rows[at]!.episodeKey!) ? idOf(own[0]!) : [],
  );
  const details = await readEpisodes(experiment, unkeyed);

  function find({ episodeKey, taskId }: NoteRow, own: Position[]): Found {
    const only = own.length === 1 && details.get(idOf(own[0]!));
    if (only && (episodeKey === null || isRounded(episodeKey, only.key))) return { episodeKey: only.key };
    if (episodeKey !== null) {
      const position = byKey.get(episodeKey);
      if (!position) {
        return {
          problem: `no episode has the key "${episodeKey}"; import its log, or empty episode_key to find it by its task`,
        };
      }
      // Cells that fit no episode have been relabelled since, or made into dates.
      const isOther =
        own.length > 0 && !own.some((each) => each.outcomes === position.outcomes && each.task === position.task);
      return isOther
        ? { problem: "episode_key is of another task or condition than the row names; empty it" }
        : { episodeKey };
    }
    if (taskId === null) return { problem: "the row needs an episode_key or a task_id" };
    if (own.length > 1) {
      return {
        problem: `${own.length} episodes of "${taskId}" fit; give the interface, the other factors and the repeat`,
      };
    }
    return { problem: `no episode has the task "${taskId}" with the row's factors and repeat` };
  }
  return new Map(rows.map((row, at) => [row, find(row, fitting[at]!)]));
}
