import type { Condition, Factors } from "@/lib/study/condition";
import { ABSENT, FILTER_FACTORS, type Factor } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import { filtersFor, type Query } from "@/lib/study/links";
import { foldName } from "@/lib/study/names";
import { splitAssignment } from "@/lib/study/options";

/** The values that a query selects of one factor or attribute, by its own option or by `where`. */
export function filterIn(query: Query, name: string): string[] {
  const own = (FILTER_FACTORS as string[]).includes(name) ? [query[name] ?? []].flat().map(String) : [];
  const assigned = assignmentsIn(query).filter(([other]) => foldName(other) === foldName(name));
  return [...own, ...assigned.map(([, value]) => value)].filter(Boolean);
}

export function assignmentsIn(query: Query): [name: string, value: string][] {
  return [query.where ?? []].flat().flatMap((each) => {
    const parts = splitAssignment(String(each));
    return parts ? [parts] : [];
  });
}

/** The change to a query that drops its filters on `names`, and sets `values`. */
export function changeFilters(query: Query, names: readonly string[], values: Factors = {}): Query {
  const kept = assignmentsIn(query).filter(([other]) => !names.some((name) => foldName(name) === foldName(other)));
  const { where, ...own } = filtersFor(values);
  return {
    ...Object.fromEntries(FILTER_FACTORS.filter((name) => names.includes(name)).map((name) => [name, null])),
    ...own,
    where: [...kept.map((parts) => parts.join("=")), ...(where as string[])],
  };
}

/** A shared baseline may lack a factor, and is never filtered out, so only other conditions make `ABSENT` a choice. */
export function filterChoices({ name, values }: Factor, conditions: readonly Condition[]): string[] {
  const lacking = conditions.some((condition) => condition[name] === undefined && condition.interface !== NONE);
  return lacking ? [ABSENT, ...values] : values;
}
