import { differingFactors, factorNames, valueOf, withoutFactor, type Factors } from "@/lib/study/condition";
import { ABSENT, builtInFactor, nounOf, UNKNOWN } from "@/lib/study/factor";
import { counted, formatNumber } from "./format";

/** What is shown for a value or a policy, by its name in lower case. */
export type DisplayNames = Readonly<Record<string, string>>;

export function displayName(names: DisplayNames, name: string): string {
  const key = name.toLowerCase();
  return Object.hasOwn(names, key) ? names[key]! : name;
}

/** A title such as `alfworld · glm-5`, with each value under its display name. */
export function namedTitle(names: DisplayNames, title: string): string {
  return title
    .split(" · ")
    .map((part) => displayName(names, part))
    .join(" · ");
}

/** A sentence with each `quoted` value or title under the display names. */
export function namedSentence(names: DisplayNames, sentence: string): string {
  return sentence.replace(/(?<=“)[^“”]*(?=”)/g, (title) => namedTitle(names, title));
}

/** A value under its factor's heading: `glm-5`, `1,000`, `0.2`. */
export function formatFactor(name: string, value: string, names: DisplayNames = {}): string {
  if (value === ABSENT) return displayName(names, "Not given");
  return builtInFactor(name)?.counts ? formatNumber(Number(value)) : displayName(names, value);
}

/** A value that has to explain itself: `glm-5`, `1,000 skills`, `temperature 0.2`, `no source`. */
export function describeFactor(name: string, value: string, names: DisplayNames = {}): string {
  if (value === ABSENT) return `no ${nounOf(name)}`;
  const builtIn = builtInFactor(name);
  if (builtIn?.counts) return counted(Number(value), builtIn.counts);
  const shown = displayName(names, value);
  return builtIn || shown !== value ? shown : `${nounOf(name)} ${value}`;
}

function describeEach(factors: Factors, which: readonly string[], names: DisplayNames): string[] {
  return which.flatMap((name) => (factors[name] === undefined ? [] : describeFactor(name, factors[name], names)));
}

/** The known values that all of these have in common, which their titles leave to the caption. */
export function commonFactors(all: readonly Factors[], names: DisplayNames = {}): string[] {
  const same = factorNames(all).filter((name) => all.every((each) => each[name] === all[0]![name]));
  return describeEach(
    all[0] ?? {},
    same.filter((name) => all[0]![name] !== UNKNOWN),
    names,
  );
}

/** For each of these, the values that set it apart from the others: `alfworld · glm-5`. Empty when there is one. */
export function distinctTitles(all: readonly Factors[], names: DisplayNames = {}): string[] {
  const differing = differingFactors(all);
  return all.map((factors) => describeEach(factors, differing, names).join(" · "));
}

/** A block's name for people, such as `alfworld · glm-5 · vector-topk · 1,000 skills`. */
export function describeFactors(factors: Factors, otherwise = "All episodes"): string {
  return commonFactors([factors]).join(" · ") || otherwise;
}

/** Such as `full (alfworld · glm-5)`, or just `full` when nothing else is known. */
export function describeCondition(condition: Factors, compare = "interface"): string {
  const rest = describeFactors(withoutFactor(condition, compare), "");
  return describeFactor(compare, valueOf(condition, compare)) + (rest && ` (${rest})`);
}
