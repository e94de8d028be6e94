import { addSighting, noSightings, type Seen, type Sightings } from "@/lib/analysis/behaviours/sightings";
import type { Cells } from "@/lib/analysis/cells";
import { stoppedByLimit } from "@/lib/analysis/tasks/step-limit";
import { readTrajectories } from "@/lib/db/episodes";
import { hasTrajectories, readOutlines, unindexedEpisodes } from "@/lib/db/trajectory-index";
import type { Step } from "@/lib/study/episode";
import type { Outcomes, Study } from "@/lib/study/study";
import { getOrSet } from "@/lib/system/collections";
import { perProcess } from "@/lib/system/per-process";
import { giveWay } from "@/lib/system/turns";
import { behavioursIn, outlineOf, stepCount, type Outline } from "@/lib/trajectory/outline";
import { clean, readableSteps } from "@/lib/trajectory/readable";
import { stepMatcher } from "@/lib/trajectory/step-pattern";
import { cached } from "./cache";
import type { Experiment } from "./open";

// Each is a few milliseconds of work, after which other requests have their turn.
const OUTLINES_AT_ONCE = 500;
const TRAJECTORIES_AT_ONCE = 25;

export function anyTrajectory(experiment: Experiment): Promise<boolean> {
  return cached(experiment, ["any-trajectory"], () => hasTrajectories(experiment));
}

/** The row ids of the trajectories that the index does not cover yet. */
export function unindexed(experiment: Experiment): Promise<Set<number>> {
  return cached(experiment, ["unindexed"], async () => new Set(await unindexedEpisodes(experiment)));
}

async function* trajectoriesOf(experiment: Experiment, ids: readonly number[]): AsyncGenerator<[number, Step[]]> {
  for (let start = 0; start < ids.length; start += TRAJECTORIES_AT_ONCE) {
    const some = ids.slice(start, start + TRAJECTORIES_AT_ONCE);
    const read = await readTrajectories(experiment, some);
    for (const id of some) if (read.has(id)) yield [id, read.get(id)!];
    await giveWay();
  }
}

/** By row id. What the index lacks is made here, so that no count depends on how far it has got. */
export async function outlinesOf(experiment: Experiment, ids: readonly number[]): Promise<Map<number, Outline>> {
  const waiting = await unindexed(experiment);
  const outlines = new Map<number, Outline>();
  for (let start = 0; start < ids.length; start += OUTLINES_AT_ONCE) {
    const some = await readOutlines(experiment, ids.slice(start, start + OUTLINES_AT_ONCE));
    for (const [id, outline] of some) outlines.set(id, outline);
    await giveWay();
  }
  const lacking = ids.filter((id) => waiting.has(id) && !outlines.has(id));
  for await (const [id, steps] of trajectoriesOf(experiment, lacking)) {
    outlines.set(id, outlineOf(await readableSteps(steps)));
  }
  return outlines;
}

async function minedIn(experiment: Experiment, study: Study, outcomes: Outcomes): Promise<Sightings> {
  const sightings = noSightings(outcomes);
  if (!(await anyTrajectory(experiment))) return sightings;
  let task = 0;
  for (let start = 0; start < outcomes.episodeId.length; start += OUTLINES_AT_ONCE) {
    const ids = [...outcomes.episodeId.subarray(start, start + OUTLINES_AT_ONCE)];
    const outlines = await outlinesOf(experiment, ids);
    ids.forEach((id, index) => {
      const [outline, at] = [outlines.get(id), start + index];
      if (!outline) return;
      while (outcomes.offsets[task + 1]! <= at) task++;
      const length = (sightings.lengths[at] = stepCount(outline));
      for (const [name, step] of behavioursIn(outline)) addSighting(sightings, name, at, step);
      if (stoppedByLimit(study, { outcomes, task, at })) addSighting(sightings, "step-limit", at, Math.max(1, length));
    });
  }
  return sightings;
}

const cleaned = ({ action, observation, thought }: Step): Step => ({
  action: clean(action),
  observation: observation && clean(observation),
  thought: thought && clean(thought),
});

/** Patterns are matched as they are asked for, so changing one rebuilds nothing. */
async function withOwn(experiment: Experiment, study: Study, outcomes: Outcomes, mined: Sightings): Promise<Sightings> {
  const matchers = study.ownBehaviours.map(({ name, pattern }) => ({ name, matches: stepMatcher(pattern) }));
  const sightings = { ...mined, firsts: new Map(mined.firsts) };
  const positions = new Map<number, number>();
  mined.lengths.forEach((length, at) => length > 0 && positions.set(outcomes.episodeId[at]!, at));
  for await (const [id, logged] of trajectoriesOf(experiment, [...positions.keys()])) {
    const steps = logged.map(cleaned);
    for (const { name, matches } of matchers) {
      for (const [index, step] of steps.entries()) {
        // Masking is slow, so only a match pays for it. Without it, a pattern could spell out a secret.
        if (!matches(step) || !matches((await readableSteps([step]))[0]!)) continue;
        addSighting(sightings, name, positions.get(id)!, index + 1);
        break;
      }
    }
  }
  return sightings;
}

/** `mined` leaves out the user's own behaviours, for which every trajectory has to be read. */
export type Depth = "mined" | "all";

// By a condition's column of ids, which lasts as long as its study, and which a study with further metrics shares.
const known = perProcess("sightings", () => new WeakMap<Float64Array, Map<Depth, Promise<Sightings>>>());

function sightingsOf(experiment: Experiment, study: Study, outcomes: Outcomes, depth: Depth): Promise<Sightings> {
  const own = known.get(outcomes.episodeId) ?? known.set(outcomes.episodeId, new Map()).get(outcomes.episodeId)!;
  const needed = study.ownBehaviours.length > 0 ? depth : "mined";
  return getOrSet(own, needed, () => {
    const reading =
      needed === "mined"
        ? minedIn(experiment, study, outcomes)
        : sightingsOf(experiment, study, outcomes, "mined").then((mined) =>
            withOwn(experiment, study, outcomes, mined),
          );
    reading.catch(() => own.delete(needed));
    return reading;
  });
}

export async function loadSeen(
  experiment: Experiment,
  study: Study,
  conditions: readonly Pick<Cells, "outcomes">[],
  depth: Depth,
): Promise<Seen> {
  const seen = new Map<Outcomes, Sightings>();
  for (const { outcomes } of conditions) seen.set(outcomes, await sightingsOf(experiment, study, outcomes, depth));
  return seen;
}
