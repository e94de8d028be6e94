// Which metrics a request shows beside its outcome.
import { NONE } from "@/lib/study/interfaces";
import { COSTS, type Metric } from "@/lib/study/metric";
import { metricsListed } from "@/lib/study/metric-list";
import { findNamed, requireNamed } from "@/lib/study/names";
import type { Study } from "@/lib/study/study";
import { meanOf } from "./means";
import type { Selection } from "./selection";

/** Those, other than the outcome, that a selected condition has. The zero context of `none` is not cost data. */
export function reportedMetrics({ study, conditions, metric: outcome }: Selection): Metric[] {
  return study.metrics.filter(
    (metric) =>
      metric.name !== outcome.name &&
      conditions.some((cells) => (metric.kind === "cost" ? meanOf(cells.on(metric)).mean : meanOf(cells.on(metric)).n)),
  );
}

/** As a log's own `config.iteration` does, beside the factor that its folders give. */
function repeatsFactor({ factors, conditions }: Study, metric: string): boolean {
  const equals = (factor: string): boolean =>
    conditions.every(
      ({ condition, metrics }) =>
        metrics.get(metric)?.every((value) => Number.isNaN(value) || value === Number(condition[factor])) ?? true,
    );
  return factors.some(({ name, numeric }) => numeric && equals(name));
}

/** What can stand for cost: the costs in order of preference, then any amount of the user's. */
export function costChoices(selection: Selection): Metric[] {
  return reportedMetrics(selection).filter(
    ({ name, kind, percent, direction, range }) =>
      kind === "cost" ||
      (kind === "own" &&
        !percent &&
        direction !== "higher" &&
        range!.min >= 0 &&
        !repeatsFactor(selection.study, name)),
  );
}

/** The first reported cost that most conditions with skills have, or else the first. Null when there is none. */
export function defaultCost({ study, conditions, metric: outcome }: Selection): Metric | null {
  const withSkills = conditions.filter(({ condition }) => condition.interface !== NONE);
  let first: Metric | null = null;
  for (const metric of study.metrics.filter(({ kind, name }) => kind === "cost" && name !== outcome.name)) {
    if (!conditions.some((cells) => meanOf(cells.on(metric)).mean)) continue;
    if (2 * withSkills.filter((cells) => meanOf(cells.on(metric)).n > 0).length > withSkills.length) return metric;
    first ??= metric;
  }
  return first;
}

/** The cost that the option `cost` names, or the best that the logs report. */
export function chooseCost(selection: Selection, name: string | undefined): Metric | null {
  return name === undefined
    ? defaultCost(selection)
    : requireNamed("cost in the selected episodes named", costChoices(selection), name);
}

/** A page keeps its address while the filters change, so it falls back where a command would refuse. */
export function costForPage(selection: Selection, name: string | undefined): Metric | null {
  if (name === undefined) return defaultCost(selection);
  requireNamed(
    "metric",
    [...new Map([...Object.values(COSTS), ...selection.study.metrics].map((each) => [each.name, each])).values()],
    name,
  );
  return findNamed(costChoices(selection), name) ?? defaultCost(selection);
}

/** The metrics that the option `columns` names, in its order, or undefined when it names none. */
export function namedColumns({ study, metric: outcome }: Selection, columns: readonly string[]): Metric[] | undefined {
  const names = metricsListed(study.metrics, columns);
  if (names.length === 0) return undefined;
  return [...new Set(names.map((name) => requireNamed("metric", study.metrics, name)))].filter(
    ({ name }) => name !== outcome.name,
  );
}
