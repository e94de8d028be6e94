"use client";

import { use, type ReactElement } from "react";
import type { UrlQuery } from "@/components/ui/use-url-query";
import { markMetric } from "@/lib/study/behaviour";
import { ABSENT, labelOf, valueSpelled } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import type { Query } from "@/lib/study/links";
import { findNamed } from "@/lib/study/names";
import { formatFactor } from "@/lib/text/condition";
import { inSentence } from "@/lib/text/metric";
import { comparedIn, PinnedOptions, useExperiment } from "../experiment-context";
import { changeFilters } from "./filters";
import { Part } from "./part";
import type { Scope } from "./scope";

/** What names a value of the compared factor, and so means nothing once another is compared. */
export const ABOUT_COMPARED = "baseline block interface interfaces versus of left right also across".split(" ");

/** What is compared, against what, and on which metric. */
export function Comparison({ query: asked, setQuery, onReward }: UrlQuery & Pick<Scope, "onReward">): ReactElement {
  const summary = useExperiment();
  const { comparisons, metrics, conditions } = summary;
  const pinned: Query = { ...use(PinnedOptions), ...(onReward && { metric: null }) };
  const query = { ...asked, ...pinned };
  const compared = comparedIn(summary, query);
  const usual = comparisons.find(({ factor }) => factor === compared.name)?.baseline ?? NONE;
  const baseline = query.baseline ? (valueSpelled(compared, String(query.baseline)) ?? String(query.baseline)) : usual;
  const lacking = conditions.some((each) => each[compared.name] === undefined);
  const metric = String(query.metric ?? "reward");
  const known = findNamed(metrics, metric) ?? markMetric(metric);
  const compare = (next: string): void =>
    setQuery({
      ...Object.fromEntries(ABOUT_COMPARED.map((name) => [name, null])),
      // A filter on one of its values would leave little to compare.
      ...changeFilters(query, [next]),
      compare: next === comparisons[0]!.factor ? null : next,
    });
  return (
    <>
      <Part
        label="Compare"
        lead="Each"
        current={{ value: compared.name, label: inSentence(compared.label) }}
        choices={
          "compare" in pinned
            ? []
            : comparisons.map(({ factor }) => ({ value: factor, label: inSentence(labelOf(factor)) }))
        }
        onChange={compare}
      />
      <Part
        label="Baseline"
        lead="against"
        current={{ value: baseline, label: `${baseline} (not run)` }}
        choices={[...(lacking ? [ABSENT] : []), ...compared.values].map((value) => ({
          value,
          label: formatFactor(compared.name, value, summary.names),
        }))}
        onChange={(next) =>
          setQuery({
            baseline: next === usual ? null : next,
            ...((compared.name !== "interface" || "compare" in pinned) && { compare: compared.name }),
          })
        }
      />
      <Part
        label="Metric"
        lead="on"
        current={{ value: known?.name ?? metric, label: inSentence(known?.label ?? metric) }}
        choices={
          "metric" in pinned ? [] : metrics.map(({ name, label }) => ({ value: name, label: inSentence(label) }))
        }
        onChange={(next) => setQuery({ metric: next === "reward" ? null : next, effect: null })}
      />
    </>
  );
}
