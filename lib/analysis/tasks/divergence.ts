import { mean } from "@/lib/stats/sample";
import type { PartingTime } from "@/lib/study/task-list";
import { partingStep, type Outline } from "@/lib/trajectory/outline";
import type { Cells } from "../cells";
import { cellPlaces, idOf } from "./episodes";

/** How early a condition's runs diverge from the baseline's. The baseline's own row is of its reruns. */
export interface Divergence {
  compared: string;
  /** Pairs of episodes, of one task each, that both have a trajectory. */
  pairs: number;
  counts: Record<PartingTime, number>;
  /** Over the pairs that part. */
  medianStep: number | null;
}

function median(values: readonly number[]): number | null {
  const sorted = Float64Array.from(values).sort();
  return sorted.length === 0 ? null : mean(sorted.subarray((sorted.length - 1) >> 1, (sorted.length >> 1) + 1));
}

/**
 * The step at which each episode parts from the baseline, by row id. An episode meets one baseline episode of its task,
 * in turn, so the work grows only with the episodes. The baseline's own meet the repeat before.
 */
export function partingSteps(
  cells: Cells,
  baseline: Cells,
  tasks: Iterable<number>,
  outlines: ReadonlyMap<number, Outline>,
): Map<number, number | null> {
  const steps = new Map<number, number | null>();
  for (const task of tasks) {
    const idsIn = (of: Cells): number[] =>
      cellPlaces(of, task)
        .map(idOf)
        .filter((id) => outlines.has(id));
    const others = idsIn(baseline);
    idsIn(cells).forEach((id, index) => {
      const other = others[cells === baseline ? index - 1 : index % others.length];
      if (other !== undefined) steps.set(id, partingStep(outlines.get(id)!, outlines.get(other)!));
    });
  }
  return steps;
}

export function partingTime(step: number | null): PartingTime {
  return step === null ? "never" : step === 1 ? "first" : "later";
}

export function divergenceOf(cells: Cells, baseline: Cells, outlines: ReadonlyMap<number, Outline>): Divergence {
  const steps = [...partingSteps(cells, baseline, cells.tasks, outlines).values()];
  const parting = (time: PartingTime): number => steps.filter((step) => partingTime(step) === time).length;
  return {
    compared: cells.compared,
    pairs: steps.length,
    counts: { first: parting("first"), later: parting("later"), never: parting("never") },
    medianStep: median(steps.filter((step) => step !== null)),
  };
}
