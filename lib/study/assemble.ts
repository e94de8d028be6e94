import { groupBy } from "@/lib/system/collections";
import { compareFactors, factorNames } from "./condition";
import { ABSENT, BUILT_IN_FACTOR_NAMES, facetOf, type Attribute } from "./factor";
import { compareNames } from "./interfaces";
import { COSTS, ownMetric, PERCENT, rewardMetric, type Metric, type MetricSettings, type Range } from "./metric";
import type { Benchmark, Outcomes, Study } from "./study";

function survey(columns: readonly Float64Array[]): { range: Range | null; binary: boolean } {
  let [min, max, binary] = [Infinity, -Infinity, true];
  for (const column of columns) {
    for (let at = 0; at < column.length; at++) {
      const value = column[at]!;
      if (value < min) min = value;
      if (value > max) max = value;
      if (value > 0 && value < 1) binary = false;
    }
  }
  return { range: min <= max ? { min, max } : null, binary: binary && min >= 0 && max <= 1 };
}

function metricsOf(conditions: readonly Outcomes[], settings: ReadonlyMap<string, MetricSettings>): Metric[] {
  const surveyOf = (name: string): ReturnType<typeof survey> =>
    survey(conditions.flatMap(({ metrics }) => metrics.get(name) ?? []));
  const own = [...new Set(conditions.flatMap(({ metrics }) => [...metrics.keys()]))]
    .filter((name) => !Object.hasOwn(COSTS, name))
    .sort(compareNames)
    .map((name) => {
      const { range, binary } = surveyOf(name);
      return ownMetric(name, range, binary, settings.get(name));
    });
  // The zero context of `none` is not cost data.
  const costs = Object.values(COSTS).filter(({ name }) => surveyOf(name).range?.max);
  return [PERCENT, ...costs, ...own.filter(({ range }) => range !== null)];
}

function attributesOf(benchmarks: Iterable<Benchmark>): Attribute[] {
  const values = new Map<string, Set<string>>();
  for (const { tasks } of benchmarks) {
    for (const { attributes } of tasks) {
      for (const name in attributes) {
        (values.get(name) ?? values.set(name, new Set()).get(name)!).add(attributes[name]!);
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
    benchmark.reward = rewardMetric(survey(own.map(({ reward }) => reward)).range);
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
