import { ABSENT, builtInFactor, compareValues, FILTER_FACTORS } from "./factor";
import { compareNames } from "./interfaces";

/** A value for each of some factors, by name. A factor without a value has no key. Values are text, numbers too. */
export type Factors = Readonly<Record<string, string>>;

export type Condition = Factors & { readonly benchmark: string; readonly backend: string; readonly interface: string };

export function valueOf(factors: Factors, name: string): string {
  return factors[name] ?? ABSENT;
}

export function onlyFactors(factors: Factors, keeps: (name: string) => boolean): Factors {
  return Object.fromEntries(Object.entries(factors).filter(([name]) => keeps(name)));
}

export function withValues<Kind extends Factors>(factors: Kind, change: (value: string) => string): Kind {
  return Object.fromEntries(Object.entries(factors).map(([name, value]) => [name, change(value)])) as Kind;
}

export function withoutFactor(factors: Factors, name: string): Factors {
  return onlyFactors(factors, (other) => other !== name);
}

const placeOf = (name: string): number =>
  name === "interface" ? Infinity : (FILTER_FACTORS as string[]).indexOf(name) >>> 0;

/** The names that any of these has: the built-in ones in their order, the user's by name, and `interface` last. */
export function factorNames(all: readonly Factors[]): string[] {
  return [...new Set(all.flatMap((factors) => Object.keys(factors)))].sort(
    (left, right) => placeOf(left) - placeOf(right) || compareNames(left, right),
  );
}

/** The names in which these are not all alike, in the same order. */
export function differingFactors(all: readonly Factors[]): string[] {
  return factorNames(all).filter((name) => all.some((factors) => factors[name] !== all[0]![name]));
}

const keys = new WeakMap<Factors, string>();

/** The same text for the same values. An address names a block by it, so its form is fixed. */
export function factorsKey(factors: Factors): string {
  if (!keys.has(factors)) {
    const fixed = FILTER_FACTORS.map((name) => {
      const value = factors[name] ?? null;
      return value !== null && builtInFactor(name)!.counts ? Number(value) : value;
    });
    const others = Object.keys(factors).filter((name) => !(FILTER_FACTORS as string[]).includes(name));
    keys.set(factors, JSON.stringify([...fixed, ...others.sort().flatMap((name) => [name, factors[name]])]));
  }
  return keys.get(factors)!;
}

export function compareFactors(left: Factors, right: Factors): number {
  for (const name of factorNames([left, right])) {
    const order = compareValues(name, valueOf(left, name), valueOf(right, name));
    if (order !== 0) return order;
  }
  return 0;
}

/**
 * The benchmark and backend, less the compared factor. The conditions of one panel are read side by side, as one
 * column of the results table or one panel of the cost chart.
 */
export function panelOf(factors: Factors, compare: string): Factors {
  return onlyFactors(factors, (name) => name !== compare && (name === "benchmark" || name === "backend"));
}

/** What sets a condition's block apart from the other blocks of its panel. */
export function withinPanel(factors: Factors, compare: string): Factors {
  const panel = panelOf(factors, compare);
  return onlyFactors(factors, (name) => name !== compare && panel[name] === undefined);
}
