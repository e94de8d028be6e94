import { factorsKey, panelOf } from "@/lib/study/condition";
import type { Outcomes, Study } from "@/lib/study/study";
import { groupBy, memoized } from "@/lib/system/collections";
import { passes, type Position } from "./episodes";

const FEWEST_AT_LIMIT = 3;
const LENGTHS_BELOW = 3;

/** For each length in steps, how many episodes have it and how many of those are unsolved. */
type Lengths = Map<number, { all: number; unsolved: number }>;

function countLengths(conditions: readonly Outcomes[], tasks: Iterable<number>): Lengths {
  const lengths: Lengths = new Map();
  for (const task of tasks) {
    for (const { offsets, metrics, reward, benchmark } of conditions) {
      const column = metrics.get("steps");
      for (let at = offsets[task]!; at < offsets[task + 1]!; at++) {
        const steps = column?.[at] ?? NaN;
        if (Number.isNaN(steps)) continue;
        const count = lengths.get(steps) ?? lengths.set(steps, { all: 0, unsolved: 0 }).get(steps)!;
        count.all++;
        if (!passes(benchmark, reward[at]!)) count.unsolved++;
      }
    }
  }
  return lengths;
}

/**
 * Logs do not state their step limit, but it shows: unsolved episodes pile up at the greatest length, more than twice
 * as many as end at any of the lengths just below it.
 */
function inferLimit(lengths: Lengths): number | null {
  if (lengths.size < 2) return null;
  const longest = [...lengths.keys()].reduce((most, steps) => Math.max(most, steps));
  const { all, unsolved } = lengths.get(longest)!;
  const below = Array.from({ length: LENGTHS_BELOW }, (_, at) => lengths.get(longest - at - 1)?.all ?? 0);
  return unsolved >= FEWEST_AT_LIMIT && 2 * unsolved > all && unsolved > 2 * Math.max(...below) ? longest : null;
}

/** Some benchmarks allow each kind of task its own number of steps. */
function inferLimits(conditions: readonly Outcomes[]): Float64Array {
  const { tasks } = conditions[0]!.benchmark;
  const overall = inferLimit(countLengths(conditions, tasks.keys()));
  const limits = new Float64Array(tasks.length).fill(overall ?? NaN);
  for (const [category, own] of groupBy(tasks.keys(), (task) => tasks[task]!.attributes.category)) {
    const limit = category === undefined ? null : inferLimit(countLengths(conditions, own));
    if (limit !== null) for (const task of own) limits[task] = limit;
  }
  return limits;
}

const panelKey = ({ condition }: Outcomes): string => factorsKey(panelOf(condition, "interface"));
const panelsIn = memoized(({ conditions }: Study) => groupBy(conditions, panelKey));
const inferred = new WeakMap<Outcomes, Float64Array>();

/** Per task, the step limit that a condition's benchmark and backend show, or NaN. */
export function stepLimitsOf(study: Study, outcomes: Outcomes): Float64Array {
  if (!inferred.has(outcomes)) {
    const peers = panelsIn(study).get(panelKey(outcomes))!;
    const limits = inferLimits(peers);
    for (const peer of peers) inferred.set(peer, limits);
  }
  return inferred.get(outcomes)!;
}

/** An episode that solved its task on the last step allowed was not stopped. */
export function stoppedByLimit(study: Study, { outcomes, task, at }: Position): boolean {
  const atLimit = outcomes.metrics.get("steps")?.[at] === stepLimitsOf(study, outcomes)[task];
  return atLimit && !passes(outcomes.benchmark, outcomes.reward[at]!);
}
