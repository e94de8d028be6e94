import { BEHAVIOUR_PREFIX, markMetric } from "@/lib/study/behaviour";
import type { Outcomes } from "@/lib/study/study";
import { getOrSet } from "@/lib/system/collections";
import { scoresFrom, type Cells, type Scored } from "../cells";
import type { Position } from "../tasks/episodes";

/** What one condition's trajectories show. Episodes are named by their position in its columns. */
export interface Sightings {
  /** Each episode's number of steps, or -1 without a trajectory. */
  lengths: Int32Array;
  /** For each behaviour, the episodes that show it in rising order, and the step at which each first does. */
  firsts: Map<string, { at: number[]; step: number[] }>;
}

/** Those of each condition that an analysis reads. */
export type Seen = ReadonlyMap<Outcomes, Sightings>;

export function noSightings({ episodeId }: Outcomes): Sightings {
  return { lengths: new Int32Array(episodeId.length).fill(-1), firsts: new Map() };
}

/** Add episodes in rising order. */
export function addSighting({ firsts }: Sightings, behaviour: string, at: number, step: number): void {
  const own = getOrSet(firsts, behaviour, () => ({ at: [], step: [] }));
  own.at.push(at);
  own.step.push(step);
}

/** Per episode: the step at which it first shows the behaviour, or 0. */
export function firstSteps({ lengths, firsts }: Sightings, behaviour: string): Int32Array {
  const steps = new Int32Array(lengths.length);
  const own = firsts.get(behaviour);
  own?.at.forEach((at, index) => (steps[at] = own.step[index]!));
  return steps;
}

/** Per episode: 1 or 0, and unknown without a trajectory. */
export function behaviourColumn({ lengths, firsts }: Sightings, behaviour: string): Float64Array {
  const column = new Float64Array(lengths.length);
  for (let at = 0; at < column.length; at++) if (lengths[at]! < 0) column[at] = NaN;
  for (const at of firsts.get(behaviour)?.at ?? []) column[at] = 1;
  return column;
}

/** A condition scored on a behaviour, as it would be with that as the selection's metric. */
export function behaviourScores(seen: Seen, cells: Cells, behaviour: string): Scored {
  const column = behaviourColumn(seen.get(cells.outcomes)!, behaviour);
  return scoresFrom(cells, column, markMetric(BEHAVIOUR_PREFIX + behaviour)!);
}

export function lengthOf(seen: Seen, { outcomes, at }: Position): number {
  return seen.get(outcomes)!.lengths[at]!;
}
