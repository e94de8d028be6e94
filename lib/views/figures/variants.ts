import { acrossFactor } from "@/lib/analysis/across";
import { episodesIn, largestFirst } from "@/lib/analysis/blocks";
import { withoutFilter } from "@/lib/analysis/filters";
import type { Selection } from "@/lib/analysis/selection";
import { sum } from "@/lib/stats/sample";
import { factorsKey, onlyFactors, valueOf, type Factors } from "@/lib/study/condition";
import { ABSENT, builtInFactor } from "@/lib/study/factor";
import { filtersFor } from "@/lib/study/links";
import type { SelectionOptions } from "@/lib/study/options";
import { groupBy } from "@/lib/system/collections";
import { describeFactor } from "@/lib/text/condition";
import { traitsOf } from "./output-kinds";
import type { OutputSpec } from "./output-spec";

/** Some of the selected blocks, for an output that reads better, or only, with one value of a factor at a time. */
export interface Variant {
  label: string;
  /** The values that set it apart, with `ABSENT` for none. */
  values: Factors;
  /** What it adds to a file's name. */
  slug: string;
  /** Its blocks and conditions, on the tasks of the whole selection. */
  selection: Selection;
}

/** These give an output its panels and sections. */
const isAlways = (name: string): boolean => builtInFactor(name)?.always === true;

function slugOf(name: string, value: string): string {
  const words = `${builtInFactor(name) ? "" : `${name}-`}${value === ABSENT ? "unlabelled" : value}`;
  return words.replace(/[^A-Za-z0-9]+/g, "-");
}

/** Those with most episodes first. Empty when there is nothing to choose. */
export function variantsOf(selection: Selection, spec: OutputSpec): Variant[] {
  const { study, blocks, conditions } = selection;
  const { split } = traitsOf(spec);
  const across = spec.across === undefined ? null : acrossFactor(selection, spec.across);
  const homes = [...groupBy(blocks, ({ factors }) => factorsKey(onlyFactors(factors, isAlways))).values()];
  const varying = study.factors
    .filter((factor) => factor !== across && (split === "numbers" ? factor.numeric : split !== undefined))
    .map(({ name }) => name)
    .filter((name) => homes.some((own) => own.some(({ factors }) => factors[name] !== own[0]!.factors[name])));
  if (varying.length === 0) return [];
  const valuesIn = (factors: Factors): Factors =>
    Object.fromEntries(varying.map((name) => [name, valueOf(factors, name)]));
  const keyOf = (factors: Factors): string => JSON.stringify(valuesIn(factors));
  const episodes = ({ selection: own }: Variant): number => sum(own.blocks.map(episodesIn));
  // Among equals, the one that other pages open on.
  const ranked = largestFirst(blocks).map(({ factors }) => keyOf(factors));
  const rank = ({ values }: Variant): number => ranked.indexOf(JSON.stringify(values));
  return Array.from(
    groupBy(blocks, ({ factors }) => keyOf(factors)),
    ([key, own]): Variant => {
      const values = valuesIn(own[0]!.factors);
      const members = new Set(own.flatMap((block) => block.members));
      const kept = conditions.filter((cells) => members.has(cells) || keyOf(cells.condition) === key);
      return {
        values,
        label: varying.map((name) => describeFactor(name, values[name]!)).join(" · "),
        slug: varying.map((name) => slugOf(name, values[name]!)).join("-"),
        selection: { ...selection, blocks: own, conditions: kept },
      };
    },
  ).sort((one, other) => episodes(other) - episodes(one) || rank(one) - rank(other));
}

/** The filters that select a variant, in place of any that `options` has on the same factors. */
export function variantFilters(options: SelectionOptions, { values }: Variant): Partial<SelectionOptions> {
  const { where, ...own } = filtersFor(values);
  const others = Object.keys(values).reduce((rest, name) => withoutFilter(rest, name), options).where;
  const lists = Object.fromEntries(Object.entries(own).map(([name, value]) => [name, [value]]));
  return { ...lists, where: [...others, ...(where as string[])] };
}
