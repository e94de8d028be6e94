import { compareInterfaces, compareNames, normaliseInterface } from "./interfaces";

/** Stands for no value of a factor or attribute, in options, addresses and lists of values. */
export const ABSENT = "-";
/** The value of a benchmark or backend that the logs do not name. */
export const UNKNOWN = "unknown";

interface BuiltInFactor {
  label: string;
  /** Every condition has a value of it. */
  always?: true;
  /** What its whole numbers count. */
  counts?: string;
}

/** In the order in which conditions are sorted. The user's own factors come before `interface`. */
const BUILT_IN_FACTORS = {
  benchmark: { label: "Benchmark", always: true },
  backend: { label: "Backend", always: true },
  source: { label: "Source" },
  library_size: { label: "Library size", counts: "skill" },
  interface: { label: "Interface", always: true },
} as const satisfies Record<string, BuiltInFactor>;

export type BuiltInFactorName = keyof typeof BUILT_IN_FACTORS;
export const BUILT_IN_FACTOR_NAMES = Object.keys(BUILT_IN_FACTORS) as BuiltInFactorName[];

/** Those with an option of their own, such as `--backend`, and a key in every row. */
export const FILTER_FACTORS = BUILT_IN_FACTOR_NAMES.filter((name) => name !== "interface");

export function builtInFactor(name: string): BuiltInFactor | undefined {
  return Object.hasOwn(BUILT_IN_FACTORS, name) ? BUILT_IN_FACTORS[name as BuiltInFactorName] : undefined;
}

/** A setting that the experimenter chose, or a property of a task. Either can be selected by its values. */
export interface Facet {
  /** As the episode format, options and JSON spell it. */
  name: string;
  label: string;
  /** Those that the study has, in order, without `ABSENT`. */
  values: string[];
  /** Whether each value is a different number. JSON then gives them as numbers. */
  numeric: boolean;
}
export type Factor = Facet;
export type Attribute = Facet;

/** `invalid_actions` is `Invalid actions`. */
export function labelOf(name: string): string {
  return builtInFactor(name)?.label ?? name.replaceAll("_", " ").replace(/^./u, (letter) => letter.toUpperCase());
}

/** A factor's or attribute's name in a sentence: `library size`. */
export function nounOf(name: string): string {
  return name.replaceAll("_", " ");
}

const NUMERAL = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:e[+-]?\d{1,2})?$/i;

/** NaN unless the value is a plain numeral. `007` is a name. */
export function numberIn(value: string): number {
  return NUMERAL.test(value) ? Number(value) : NaN;
}

/** `ABSENT` first, then numbers by size and names in natural order. Interfaces have their own order. */
export function compareValues(name: string, left: string, right: string): number {
  if (left === right) return 0;
  if (left === ABSENT || right === ABSENT) return left === ABSENT ? -1 : 1;
  if (name === "interface") return compareInterfaces(left, right);
  return numberIn(left) - numberIn(right) || compareNames(left, right);
}

export function facetOf(name: string, given: Iterable<string>): Facet {
  const values = [...new Set(given)].sort((left, right) => compareValues(name, left, right));
  const numbers = new Set(values.map(numberIn));
  const mayBeNumeric = builtInFactor(name) === undefined || builtInFactor(name)!.counts !== undefined;
  return {
    name,
    label: labelOf(name),
    values,
    numeric: mayBeNumeric && !numbers.has(NaN) && numbers.size === values.length,
  };
}

/** A value as JSON and CSV give it. */
export function plainValue({ numeric }: Facet, value: string | undefined): string | number | null {
  return value === undefined || value === ABSENT ? null : numeric ? Number(value) : value;
}

/** The facet's own spelling of a value that a person typed, which may differ in case or as `0.70` does from `0.7`. */
export function valueSpelled({ name, values, numeric }: Facet, typed: string): string | undefined {
  const wanted = name === "interface" ? normaliseInterface(typed) : typed.trim();
  if (wanted === ABSENT || values.includes(wanted)) return wanted;
  return values.find((value) =>
    numeric ? wanted !== "" && Number(value) === Number(wanted) : value.toLowerCase() === wanted.toLowerCase(),
  );
}
