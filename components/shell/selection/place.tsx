"use client";

import { use, type ComponentProps, type ReactNode } from "react";
import type { Choice } from "@/components/ui/select";
import type { UrlQuery } from "@/components/ui/use-url-query";
import { factorsKey, valueOf } from "@/lib/study/condition";
import { ABSENT, nounOf, UNKNOWN, type Factor } from "@/lib/study/factor";
import { describeFactor, displayName } from "@/lib/text/condition";
import { comparedIn, PinnedOptions, useExperiment } from "../experiment-context";
import { changeFilters, filterChoices, filterIn } from "./filters";
import { Part } from "./part";
import { blockWith, type Scope } from "./scope";

type PartProps = ComponentProps<typeof Part>;

const choiceOf = ({ name }: Factor, value: string): Choice => ({ value, label: describeFactor(name, value) });

// Not "all", which is also the name of a source.
const every = ({ name }: Factor): Choice => ({ value: "", label: `every ${nounOf(name)}` });

/** For a factor of which the page shows every selected value: a filter. */
function filtering(factor: Factor, values: string[], scope: Scope, { query, setQuery }: UrlQuery): PartProps {
  const held = scope.narrows && Object.hasOwn(scope.narrows, factor.name) ? scope.narrows[factor.name] : undefined;
  const chosen = held ?? filterIn(query, factor.name);
  const widened = scope.widens?.factor === factor.name && chosen.length === 0;
  return {
    label: factor.label,
    current: { value: chosen.join(", "), label: chosen.map((value) => choiceOf(factor, value).label).join(" or ") },
    choices: [
      ...((values.length > 1 || chosen.length > 0) && !held ? [every(factor)] : []),
      ...values.map((value) => choiceOf(factor, value)),
    ],
    onChange: (next) =>
      setQuery(
        widened
          ? { [scope.widens!.option]: null, block: blockWith(scope, factor.name, next) }
          : changeFilters(query, [factor.name], next ? { [factor.name]: next } : {}),
      ),
  };
}

/** For a factor of which it shows one: the block. A filter on it moves along, and otherwise none is set. */
function picking(factor: Factor, values: string[], scope: Scope, { query, setQuery, pending }: UrlQuery): PartProps {
  const { name } = factor;
  const { block, blocks = [], widens } = scope;
  const filtered = filterIn(query, name).length > 0;
  const open = new Set(blocks.map((each) => valueOf(each, name)));
  const shown = (pending && blocks.find((each) => factorsKey(each) === query.block)) || block!;
  return {
    label: factor.label,
    current: choiceOf(factor, valueOf(shown, name)),
    choices: [
      ...(widens?.factor === name ? [every(factor)] : []),
      ...(filtered ? values : [ABSENT, ...factor.values].filter((value) => open.has(value))).map((value) =>
        choiceOf(factor, value),
      ),
    ],
    onChange: (next) =>
      setQuery({
        ...(filtered && changeFilters(query, [name], next ? { [name]: next } : {})),
        ...(next ? { block: blockWith(scope, name, next) } : { [widens!.option]: 1 }),
      }),
  };
}

/** Where the comparison is made: a part for each other factor that says anything. */
export function Place({ scope, address }: { scope: Scope; address: UrlQuery }): ReactNode {
  const summary = useExperiment();
  const compared = comparedIn(summary, { ...address.query, ...use(PinnedOptions) });
  const parts = summary.factors.flatMap((factor) => {
    const values = filterChoices(factor, summary.conditions);
    const isFiltered = filterIn(address.query, factor.name).length > 0;
    const isIdle = factor === compared || values.every((value) => value === UNKNOWN || value === ABSENT);
    if (factor.name === scope.axis || (isIdle && !isFiltered)) return [];
    if (scope.block && factor !== compared && !scope.spans?.includes(factor.name)) {
      return picking(factor, values, scope, address);
    }
    if (values.length > 1 || isFiltered) return filtering(factor, values, scope, address);
    return { label: factor.label, current: choiceOf(factor, values[0]!), choices: [], onChange() {} };
  });
  const named = ({ value, label }: Choice): Choice => ({
    value,
    label: displayName(summary.names, value) === value ? label : displayName(summary.names, value),
  });
  return parts.map((part, at) => (
    <Part
      key={part.label}
      lead={at === 0 ? "in" : undefined}
      {...part}
      current={named(part.current)}
      choices={part.choices.map(named)}
    />
  ));
}
