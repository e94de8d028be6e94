import type { Choosing, Selection } from "@/lib/analysis/selection";
import { idOf } from "@/lib/analysis/tasks/episodes";
import type { Experiment } from "@/lib/db/experiments";
import type { Factors } from "@/lib/study/condition";
import type { Factor } from "@/lib/study/factor";
import { SIDES, type CompareOptions, type Side } from "@/lib/study/task-list";
import { UserError } from "@/lib/system/errors";
import { factorColumns } from "@/lib/tables/columns";
import { tableRecords } from "@/lib/tables/formats";
import { comparingNamed } from "../tasks/options";
import { alignEpisodes, type Alignment, type Showing } from "./alignment";
import { chooseEpisodes, chooseSides } from "./choose-sides";

export interface DiffView extends Alignment {
  block: Factors;
  /** The study's. */
  factors: Factor[];
  simulated: boolean;
}

interface Manner extends Pick<Showing, "whole" | "names"> {
  choosing?: Choosing;
}

/** Two episodes of a task, aligned by action. Without a task, the one on which the sides differ most. */
export async function diffView(
  experiment: Experiment,
  given: Selection,
  asked: CompareOptions,
  { choosing = "one", ...showing }: Manner = {},
): Promise<DiffView> {
  const selection = comparingNamed(given, [asked.left, asked.right]);
  const sides = chooseSides(selection, asked, choosing);
  const { block, conditions, task } = sides;
  const { id } = block.benchmark.tasks[task]!;
  const places = chooseEpisodes(sides, asked).map((place, index) => {
    if (place) return place;
    throw new UserError(`"${conditions[index]!.compared}" has no episode of the task "${id}".`, 404);
  });
  if (asked.right === undefined && idOf(places[0]!) === idOf(places[1]!)) {
    throw new UserError(`The task "${id}" has no second episode to compare with.`, 404);
  }
  const { factors, simulated } = selection.study;
  return {
    block: block.factors,
    factors,
    simulated,
    ...(await alignEpisodes(experiment, selection, places, showing)),
  };
}

/** What `diff --format json` prints. With a trajectory missing there is nothing to align, and so no rows. */
export function diffRecord(view: DiffView): Record<string, unknown> {
  const { task, factors, episodes, runs, diff, sentence, explanation, extras } = view;
  const columns = factorColumns(factors, episodes, ({ condition }) => condition);
  const conditions = tableRecords({ rows: episodes, columns, nested: ["factors"] });
  const [left, right] = episodes.map((episode, index) => ({
    ...conditions[index],
    repeat: episode.repeat,
    metric: episode.metric.name,
    reward: episode.reward,
    unscored: episode.unscored,
    steps: episode.steps,
    error: episode.error,
    has_trajectory: episode.hasTrajectory,
    episode_key: episode.key,
    output: extras[index]!.output,
  }));
  const rows = runs.length < 2 ? [] : diff.rows.map(({ steps, kind }) => ({ left: steps[0], right: steps[1], kind }));
  const sideOf = (run: number): Side => SIDES[runs[run]!.episode]!;
  return {
    first_divergence: diff.firstDivergence,
    rows,
    task_id: task.id,
    summary: sentence,
    outcomes: explanation.outcomes,
    clues: explanation.clues.map(({ kind, text, at }) => ({
      kind,
      text,
      side: at && sideOf(at.run),
      step: at && at.step,
    })),
    checks: explanation.checks.differing.map(({ name, results }) => ({ name, left: results[0], right: results[1] })),
    copied: explanation.copies.map(({ run, passage, loadedAt, ...copy }) => ({
      side: sideOf(run),
      ...copy,
      passage: passage.map(({ text }) => text).join(""),
      loaded_at: loadedAt,
    })),
    left,
    right,
  };
}
