import { sum } from "@/lib/stats/sample";
import {
  compareFactors,
  factorsKey,
  onlyFactors,
  valueOf,
  withoutFactor,
  type Condition,
  type Factors,
} from "@/lib/study/condition";
import { ABSENT, builtInFactor, compareValues } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import type { Metric } from "@/lib/study/metric";
import type { Benchmark, Outcomes, Study } from "@/lib/study/study";
import { soundsLater, supersededBy, VARIANT } from "@/lib/study/variant";
import { groupBy } from "@/lib/system/collections";
import type { Cells } from "./cells";
import { matchesFilters, type Filters } from "./filters";

/** The conditions that differ only in the compared factor, with their baseline. Comparisons happen inside one. */
export interface Block<Member = Cells> {
  /** What its conditions have in common. */
  factors: Factors;
  benchmark: Benchmark;
  /** One for each value of the compared factor, the baseline included, in order. */
  members: Member[];
  baseline: Member | null;
  /** The baselines that fit equally well, when that is why it has none. */
  rivals: Condition[];
}

export interface Comparing {
  compare: string;
  baseline: string;
  filters: Filters;
}

/** The conditions with one value of the compared factor that a block may share: one, none, or several that tie. */
function sharedFinder(study: Study, { compare, filters }: Comparing, value: string): (block: Factors) => Outcomes[] {
  const homeOf = (factors: Factors): string =>
    factorsKey(onlyFactors(factors, (name) => name !== compare && builtInFactor(name)?.always === true));
  const candidates = groupBy(
    study.conditions
      .filter(({ condition }) => valueOf(condition, compare) === value)
      .map((outcomes) => ({ outcomes, stated: Object.entries(withoutFactor(outcomes.condition, compare)) })),
    ({ outcomes }) => homeOf(outcomes.condition),
  );
  const others: Filters = new Map([...filters].filter(([name]) => name !== compare));
  return (block) => {
    const near = candidates.get(homeOf(block)) ?? [];
    const fitting = near.filter(({ stated }) => stated.every(([name, own]) => block[name] === own));
    // A baseline interface is usually run once, whatever else it was labelled with. Along any other factor, a
    // baseline that differs in a second one would confound the two.
    if (fitting.length === 0) return compare === "interface" && near.length === 1 ? [near[0]!.outcomes] : [];
    const most = Math.max(...fitting.map(({ stated }) => stated.length));
    const best = fitting.filter(({ stated }) => stated.length === most).map(({ outcomes }) => outcomes);
    const asked = best.filter(({ condition }) => matchesFilters(condition, others));
    return asked.length === 1 ? asked : best;
  };
}

/** The blocks that the filters select. Under another baseline, `none` stays in each as an ordinary interface. */
export function blocksOf(study: Study, comparing: Comparing): Block<Outcomes>[] {
  const { compare, baseline: baselineValue, filters } = comparing;
  const sharesNone = compare === "interface";
  const baselinesOf = sharedFinder(study, comparing, baselineValue);
  const nonesOf =
    sharesNone && (filters.get(compare)?.includes(NONE) ?? true) ? sharedFinder(study, comparing, NONE) : () => [];
  const only = (found: Outcomes[]): Outcomes | null => (found.length === 1 ? found[0]! : null);
  const valueIn = ({ condition }: Outcomes): string => valueOf(condition, compare);

  const selected = study.conditions.filter(
    ({ condition }) => !(sharesNone && condition.interface === NONE) && matchesFilters(condition, filters),
  );
  return Array.from(
    groupBy(selected, ({ condition }) => factorsKey(withoutFactor(condition, compare))).values(),
    (own): Block<Outcomes> => {
      const factors = withoutFactor(own[0]!.condition, compare);
      const found = baselinesOf(factors);
      const members = [...new Set([...own, only(found), only(nonesOf(factors))])]
        .filter((member) => member !== null)
        .sort((left, right) => compareValues(compare, valueIn(left), valueIn(right)));
      const rivals = found.length > 1 ? found.map(({ condition }) => condition) : [];
      return { factors, benchmark: own[0]!.benchmark, members, baseline: only(found), rivals };
    },
  )
    .filter(({ members, baseline }) => members.length > 1 || (!baseline && valueIn(members[0]!) !== ABSENT))
    .sort((left, right) => compareFactors(left.factors, right.factors));
}

export function episodesIn({ members }: Block): number {
  return sum(members.map(({ score }) => score.length));
}

/**
 * In the order that a page would open them: most episodes first, but runs without skills and a variant's earlier texts
 * last. Equals keep the study's order, except along the user's own factors, where the latest comes first.
 */
export function largestFirst(blocks: readonly Block[]): Block[] {
  const isAside = ({ factors }: Block): number =>
    Number(factors.interface === NONE || !!supersededBy(factors[VARIANT] ?? ""));
  const lateness = ({ factors }: Block): number => soundsLater(factors[VARIANT] ?? "");
  const alike = groupBy(blocks, ({ factors }) => factorsKey(onlyFactors(factors, (name) => !!builtInFactor(name))));
  return [...alike.values()]
    .flatMap((own) => own.toReversed())
    .sort(
      (left, right) =>
        isAside(left) - isAside(right) || episodesIn(right) - episodesIn(left) || lateness(right) - lateness(left),
    );
}

export function largestBlock(blocks: readonly Block[]): Block | null {
  return largestFirst(blocks)[0] ?? null;
}

/** A block's outcome, on its benchmark's scale. */
export function metricOf({ members }: Block): Metric {
  return members[0]!.metric;
}

/** The selected tasks of a block's benchmark. */
export function tasksOf({ members }: Block): readonly number[] {
  return members[0]!.tasks;
}
