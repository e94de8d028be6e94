import { mean } from "@/lib/stats/sample";
import { valueOf } from "@/lib/study/condition";
import type { Estimate } from "@/lib/study/estimate";
import { groupBy } from "@/lib/system/collections";
import { scoredTasks, type Cells } from "./cells";
import { meanOf } from "./means";

/** A condition's mean on the scored tasks of each value of an attribute. A value with no such task has no entry. */
export function meansByAttribute(cells: Cells, attribute: string): Map<string, Estimate> {
  const { tasks } = cells.outcomes.benchmark;
  const groups = groupBy(scoredTasks([cells]), (task) => valueOf(tasks[task]!.attributes, attribute));
  return new Map(Array.from(groups, ([value, own]) => [value, meanOf(cells, own)]));
}

/** Weighs each of `values` equally. Null if one has no mean, since skipping a hard one would flatter the condition. */
export function macroAverage(means: ReadonlyMap<string, Estimate>, values: readonly string[]): number | null {
  return values.length > 0 && values.every((value) => means.has(value))
    ? mean(values.map((value) => means.get(value)!.mean!))
    : null;
}
