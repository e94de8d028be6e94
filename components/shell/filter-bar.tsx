"use client";

import { clsx } from "clsx";
import type { ReactElement, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { QueryCheckbox } from "@/components/ui/query-controls";
import { Select, type Choice } from "@/components/ui/select";
import { useUrlQuery, type UrlQuery } from "@/components/ui/use-url-query";
import { markMetric } from "@/lib/study/behaviour";
import { ABSENT, labelOf, nounOf, valueSpelled } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import { findNamed } from "@/lib/study/names";
import { SELECTION_OPTIONS, splitAssignment } from "@/lib/study/options";
import { formatFactor } from "@/lib/text/condition";
import { comparedIn, useExperiment } from "./experiment-context";
import { assignmentsIn, changeFilters, filterChoices, filterIn } from "./filters";

const UNSCORED: Choice[] = [
  { value: "exclude", label: "Left out" },
  { value: "zero", label: "Score 0" },
];

/** The address may name several values, or one that the data lacks: the control still shows what is in force. */
function including(current: string, choices: Choice[]): Choice[] {
  return choices.some(({ value }) => value === current)
    ? choices
    : [...choices, { value: current, label: markMetric(current)?.label ?? current }];
}

function choicesOf(name: string, values: readonly string[]): Choice[] {
  return values.map((value) => ({ value, label: formatFactor(name, value) }));
}

/** What names a value of the compared factor, and so means nothing once another is compared. */
const ABOUT_COMPARED = [
  "baseline",
  "block",
  "interface",
  "interfaces",
  "versus",
  "of",
  "left",
  "right",
  "also",
  "across",
];

function ComparisonControls({ query, setQuery }: UrlQuery): ReactElement {
  const summary = useExperiment();
  const { comparisons, metrics, conditions } = summary;
  const compared = comparedIn(summary, query);
  const usual = comparisons.find(({ factor }) => factor === compared.name)?.baseline ?? NONE;
  const baseline = query.baseline ? (valueSpelled(compared, String(query.baseline)) ?? String(query.baseline)) : usual;
  const values = conditions.some((each) => each[compared.name] === undefined)
    ? [ABSENT, ...compared.values]
    : compared.values;
  const metric = query.metric ? (findNamed(metrics, String(query.metric))?.name ?? String(query.metric)) : "reward";
  const compare = (next: string): void =>
    setQuery({
      ...Object.fromEntries(ABOUT_COMPARED.map((name) => [name, null])),
      // A filter on one of its values would leave little to compare.
      ...changeFilters(query, [next]),
      compare: next === comparisons[0]!.factor ? null : next,
    });
  return (
    <>
      {(comparisons.length > 1 || query.compare) && (
        <Select
          label="Compare"
          value={compared.name}
          choices={including(
            compared.name,
            comparisons.map(({ factor }) => ({ value: factor, label: labelOf(factor) })),
          )}
          onChange={compare}
        />
      )}
      <Select
        label="Baseline"
        value={baseline}
        choices={[
          ...choicesOf(compared.name, values),
          ...(values.includes(baseline) ? [] : [{ value: baseline, label: `${baseline} (no episodes)` }]),
        ]}
        onChange={(next) =>
          setQuery({
            baseline: next === usual ? null : next,
            ...(compared.name !== "interface" && { compare: compared.name }),
          })
        }
      />
      {(metrics.length > 1 || query.metric) && (
        <Select
          label="Metric"
          value={metric}
          choices={including(
            metric,
            metrics.map(({ name, label }) => ({ value: name, label })),
          )}
          onChange={(next) => setQuery({ metric: next === "reward" ? null : next, effect: null })}
        />
      )}
    </>
  );
}

function FactorFilters({ query, setQuery }: UrlQuery): ReactNode {
  const summary = useExperiment();
  const comparesInterfaces = comparedIn(summary, query).name === "interface";
  return summary.factors.map((factor) => {
    const values = filterChoices(factor, summary.conditions);
    const current = filterIn(query, factor.name).join(", ");
    const idle = values.length < 2 || (factor.name === "interface" && comparesInterfaces);
    if (idle && (current === "" || (values.length < 2 && current === (values[0] ?? ABSENT)))) return null;
    return (
      <Select
        key={factor.name}
        label={factor.label}
        value={current}
        choices={including(current, [{ value: "", label: "All" }, ...choicesOf(factor.name, values)])}
        onChange={(next) => setQuery(changeFilters(query, [factor.name], next ? { [factor.name]: next } : {}))}
      />
    );
  });
}

/** One list for every attribute, of which a study may have many. */
function TaskFilter({ query, setQuery }: UrlQuery): ReactNode {
  const { attributes, factors } = useExperiment();
  const chosen = assignmentsIn(query).filter(([name]) => !findNamed(factors, name));
  if (attributes.length + chosen.length === 0) return null;
  const choices = attributes.flatMap(({ name, values }) =>
    values.map((value) => ({
      value: `${name}=${value}`,
      label: attributes.length > 1 ? `${nounOf(name)}: ${value}` : value,
    })),
  );
  const current = chosen.map((parts) => parts.join("=")).join(", ");
  const choose = (next: string): void => {
    const parts = splitAssignment(next);
    setQuery(
      changeFilters(
        query,
        chosen.map(([name]) => name),
        parts ? { [parts[0]]: parts[1] } : {},
      ),
    );
  };
  return (
    <Select
      label="Tasks"
      value={current}
      choices={including(current, [{ value: "", label: "All" }, ...choices])}
      onChange={choose}
    />
  );
}

/** The bar wraps, so what sticks below it has to know its height. */
function publishHeight(bar: HTMLElement): () => void {
  const observer = new ResizeObserver(() =>
    document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`),
  );
  observer.observe(bar);
  return () => observer.disconnect();
}

const GROUP = "flex min-w-0 flex-wrap items-center gap-x-4 gap-y-1.5 [&_select]:max-w-44";
/** On a phone the controls fill their lines. */
const CONTROLS = clsx(GROUP, "max-sm:w-full max-sm:[&_select]:max-w-full max-sm:[&_select]:grow max-sm:[&>span]:grow");

export function FilterBar(): ReactElement {
  const address = useUrlQuery();
  const { query, setQuery, pending } = address;
  const names = Object.keys(SELECTION_OPTIONS);
  return (
    <aside
      ref={publishHeight}
      aria-label="Filter bar"
      className="z-20 flex min-h-12 items-center border-b bg-page px-4 py-2 lg:sticky lg:top-0 lg:px-7"
    >
      <div role="group" aria-label="Filters" aria-busy={pending} className={clsx(GROUP, "flex-1")}>
        <div className={CONTROLS}>
          <ComparisonControls {...address} />
          <Select
            label="Unscored"
            value={String(query.unscored || "exclude")}
            choices={UNSCORED}
            onChange={(next) => setQuery({ unscored: next === "zero" ? next : null })}
          />
          <QueryCheckbox name="shared_tasks">Shared tasks only</QueryCheckbox>
        </div>
        <div className={clsx(CONTROLS, "empty:hidden")}>
          <FactorFilters {...address} />
          <TaskFilter {...address} />
          {names.some((name) => name !== "block" && name in query) && (
            <Button
              look="quiet"
              onClick={() =>
                setQuery(
                  Object.fromEntries([...names, ...(query.compare ? ABOUT_COMPARED : [])].map((name) => [name, null])),
                )
              }
            >
              Reset
            </Button>
          )}
        </div>
      </div>
    </aside>
  );
}
