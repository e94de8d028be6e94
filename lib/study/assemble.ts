import { getOrSet, groupBy } from "@/lib/system/collections";
import { compareFactors, factorNames } from "./condition";
import { isOutage } from "./error-kinds";
import { ABSENT, BUILT_IN_FACTOR_NAMES, facetOf, type Attribute } from "./factor";
import { compareNames } from "./interfaces";
import { COSTS, ownMetric, PERCENT, rewardMetric, type Metric, type MetricSettings, type Range } from "./metric";
import type { Benchmark, Outcomes, Study } from "./study";

interface Survey {
  range: Range | null;
  binary: boolean;
}

function surveyAmong(conditions: readonly Outcomes[], name: string, counts: (error: number) => boolean): Survey {
  let [min, max, binary] = [Infinity, -Infinity, true];
  for (const { reward, metrics, error } of conditions) {
    const column = (name === "reward" ? reward : metrics.get(name)) ?? [];
    for (let at = 0; at < column.length; at++) {
      if (!counts(error[at]!)) continue;
      const value = column[at]!;
      if (value < min) min = value;
      if (value > max) max = value;
      if (value > 0 && value < 1) binary = false;
    }
  }
  return { range: min <= max ? { min, max } : null, binary: binary && min >= 0 && max <= 1 };
}

/** The scale decides which test is used, so what an outage left, such as a −1, sets it only when nothing else can. */
function survey(conditions: readonly Outcomes[], name: string): Survey {
  const scored = surveyAmong(conditions, name, (error) => !isOutage(error));
  return scored.range ? scored : surveyAmong(conditions, name, isOutage);
}

function metricsOf(conditions: readonly Outcomes[], settings: ReadonlyMap<string, MetricSettings>): Metric[] {
  const own = [...new Set(conditions.flatMap(({ metrics }) => [...metrics.keys()]))]
    .filter((name) => !Object.hasOwn(COSTS, name))
    .sort(compareNames)
    .map((name) => {
      const { range, binary } = survey(conditions, name);
      return ownMetric(name, range, binary, settings.get(name));
    });
  // The zero context of `none` is not cost data.
  const costs = Object.values(COSTS).filter(({ name }) => surveyAmong(conditions, name, () => true).range?.max);
  return [PERCENT, ...costs, ...own.filter(({ range }) => range !== null)];
}

function attributesOf(benchmarks: Iterable<Benchmark>): Attribute[] {
  const values = new Map<string, Set<string>>();
  for (const { tasks } of benchmarks) {
    for (const { attributes } of tasks) {
      for (const name in attributes) {
        getOrSet(values, name, () => new Set()).add(attributes[name]!);
      }
    }
  }
  return Array.from(values, ([name, own]) => facetOf(name, own)).sort(
    (left, right) =>
      Number(right.name === "category") - Number(left.name === "category") || compareNames(left.name, right.name),
  );
}

/** Sorts the conditions, sets each benchmark's reward scale, and derives the lists of factors, metrics and attributes. */
export function assembleStudy(
  given: Pick<Study, "conditions" | "skillSets" | "simulated">,
  settings: ReadonlyMap<string, MetricSettings> = new Map(),
): Study {
  const conditions = given.conditions.toSorted((left, right) => compareFactors(left.condition, right.condition));
  const byBenchmark = groupBy(conditions, ({ benchmark }) => benchmark);
  for (const [benchmark, own] of byBenchmark) {
    benchmark.reward = rewardMetric(survey(own, "reward").range);
  }
  const all = conditions.map(({ condition }) => condition);
  const builtIn = Object.fromEntries(BUILT_IN_FACTOR_NAMES.map((name) => [name, ABSENT]));
  return {
    maskedNames: new Map(),
    rejected: 0,
    strayTexts: [],
    ownBehaviours: [],
    ...given,
    conditions,
    factors: factorNames([builtIn, ...all]).map((name) =>
      facetOf(
        name,
        all.flatMap((condition) => condition[name] ?? []),
      ),
    ),
    metrics: metricsOf(conditions, settings),
    attributes: attributesOf(byBenchmark.keys()),
  };
}
