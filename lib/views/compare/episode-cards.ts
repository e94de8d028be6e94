import type { Selection } from "@/lib/analysis/selection";
import { idOf, onReward, scoreAt, stepsOf, type Place, type Position } from "@/lib/analysis/tasks/episodes";
import { stoppedByLimit } from "@/lib/analysis/tasks/step-limit";
import { readContext, readEpisodes, readTrajectories } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { masked } from "@/lib/secrets/mask";
import { clamp } from "@/lib/stats/sample";
import type { Condition } from "@/lib/study/condition";
import type { Step } from "@/lib/study/episode";
import { displayPath } from "@/lib/system/display-path";
import { UserError } from "@/lib/system/errors";
import { mapInTurns } from "@/lib/system/turns";
import type { EpisodeScore } from "@/lib/text/score";
import { shorten, withoutMiddle } from "@/lib/trajectory/cut";
import { markStep, type MarkedStep } from "@/lib/trajectory/markers";
import { readableSteps, readableTexts } from "@/lib/trajectory/readable";
import { STEP_FIELDS } from "@/lib/trajectory/terms";

/** An episode's outcome, as pages and commands show it. Its `reward` is its value of the selection's metric. */
export interface EpisodeCard extends EpisodeScore {
  key: string;
  condition: Condition;
  compared: string;
  taskId: string;
  repeat: number;
  /** Its reward, whatever the metric. */
  earned: EpisodeScore;
  /** The costs and the user's metrics that it has, as logged. */
  metrics: Record<string, number>;
  steps: number | null;
  error: string | null;
  stoppedByLimit: boolean;
  hasContext: boolean;
  contextId: number | null;
  origin: string;
}

const ERROR_LENGTH = 2000;

export async function readCards(
  experiment: Experiment,
  { study }: Selection,
  places: readonly Place[],
): Promise<EpisodeCard[]> {
  const details = await readEpisodes(experiment, places.map(idOf));
  const errors = await readableTexts(places.map((place) => details.get(idOf(place))?.error ?? null));
  const origins = await masked(places.map((place) => displayPath(details.get(idOf(place))?.origin ?? "")));
  return places.map((place, index) => {
    const { cells, outcomes, task, at } = place;
    const row = details.get(idOf(place));
    if (!row) throw new UserError("These episodes have just been imported again. Try once more.", 409);
    const error = errors[index] ?? null;
    const logged = Array.from(outcomes.metrics, ([name, column]) => [name, column[at]!] as const);
    return {
      key: row.key,
      condition: cells.condition,
      compared: cells.compared,
      taskId: outcomes.benchmark.tasks[task]!.id,
      repeat: outcomes.repeat[at]!,
      ...scoreAt(cells, at),
      earned: scoreAt(onReward(cells), at),
      metrics: Object.fromEntries(logged.filter(([, value]) => !Number.isNaN(value))),
      steps: stepsOf(place),
      error: error && shorten(displayPath(error), ERROR_LENGTH),
      stoppedByLimit: stoppedByLimit(study, place),
      hasContext: row.contextId !== null,
      contextId: row.contextId,
      origin: row.line === null ? origins[index]! : `${origins[index]}:${row.line}`,
    };
  });
}

/** Each episode's steps, fit to show; null for one without a trajectory. */
export async function readSteps(experiment: Experiment, places: readonly Position[]): Promise<(Step[] | null)[]> {
  const trajectories = await readTrajectories(experiment, places.map(idOf));
  return mapInTurns(places, (place) => {
    const steps = trajectories.get(idOf(place));
    return steps ? readableSteps(steps) : null;
  });
}

/** Masked whole, since a secret may lie across the edge of any part that is shown. */
export async function readableContext(experiment: Experiment, id: number | null): Promise<string | null> {
  return id === null ? null : (await readableTexts([await readContext(experiment, id)]))[0]!;
}

export interface ShownStep extends MarkedStep {
  /** Set when the middle of a text was left out. The step's own route has all of it. */
  clipped?: true;
}

const CHARACTERS_PER_VIEW = 1_200_000;

/** How much of each text a view of this many steps can carry and still open at once. */
export function clipLength(steps: number): number {
  return clamp(Math.floor(CHARACTERS_PER_VIEW / STEP_FIELDS.length / steps), 300, 3000);
}

export function showStep(step: Step, length: number): ShownStep {
  const shown: ShownStep = markStep(step);
  for (const field of STEP_FIELDS) {
    const text = step[field];
    if (text !== undefined && text.length > length) {
      Object.assign(shown, { [field]: withoutMiddle(text, length), clipped: true });
    }
  }
  return shown;
}
