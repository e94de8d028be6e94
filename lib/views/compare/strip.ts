import type { Block } from "@/lib/analysis/blocks";
import type { Cells } from "@/lib/analysis/cells";
import { cellPlaces, idOf, known, scoreAt, stepsOf, type Place } from "@/lib/analysis/tasks/episodes";
import { pickEpisode } from "@/lib/analysis/tasks/sides";
import { readTrajectories } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { ERROR_CODE } from "@/lib/study/error-kinds";
import type { EpisodeScore } from "@/lib/text/score";
import { sharedPrefix } from "@/lib/trajectory/action";

/** Its metric is the view's. */
export interface RepeatChoice extends Omit<EpisodeScore, "metric"> {
  repeat: number;
  error: boolean;
}

const MOST_REPEATS = 200;

export function repeatsOf(cells: Cells, task: number): RepeatChoice[] {
  return cellPlaces(cells, task)
    .slice(0, MOST_REPEATS)
    .map(({ outcomes, at }) => {
      const { metric, ...score } = scoreAt(cells, at);
      return { repeat: outcomes.repeat[at]!, ...score, error: outcomes.error[at] !== ERROR_CODE.none };
    });
}

/** One member of a block on one task. Its steps are those of one episode: the one on show, or else a typical one. */
export interface StripRow {
  compared: string;
  /** Its cell's mean of the outcome. */
  reward: number | null;
  repeats: RepeatChoice[];
  repeat: number;
  steps: number | null;
  /** The steps that it takes in common with the reference before they diverge; null without both trajectories. */
  shared: number | null;
  parts: boolean;
}

export interface Strip {
  /** The baseline, or without one the first member. */
  reference: string | null;
  rows: StripRow[];
}

export async function stripOf(
  experiment: Experiment,
  block: Block,
  task: number,
  shown: readonly Place[],
): Promise<Strip> {
  const places = block.members.flatMap(
    (member) => shown.find(({ cells }) => cells === member) ?? pickEpisode(member, task, "typical") ?? [],
  );
  const trajectories = await readTrajectories(experiment, places.map(idOf));
  const reference = places.find(({ cells }) => cells === block.baseline) ?? places[0];
  const theirs = reference && trajectories.get(idOf(reference));
  const rows = places.map((place): StripRow => {
    const { cells, outcomes, at } = place;
    const own = trajectories.get(idOf(place));
    const shared = own && theirs ? sharedPrefix(own, theirs) : null;
    return {
      compared: cells.compared,
      reward: known(cells.mean[task]),
      repeats: repeatsOf(cells, task),
      repeat: outcomes.repeat[at]!,
      steps: own?.length ?? stepsOf(place),
      shared,
      parts: shared !== null && shared < Math.max(own!.length, theirs!.length),
    };
  });
  return { reference: reference?.cells.compared ?? null, rows };
}
