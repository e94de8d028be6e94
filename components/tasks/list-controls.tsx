"use client";

import { Search } from "lucide-react";
import type { ReactElement } from "react";
import { useNames } from "@/components/study/names";
import { Button } from "@/components/ui/button";
import { Select, type Choice } from "@/components/ui/select";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { behaviourLabel } from "@/lib/study/behaviour";
import { labelOf } from "@/lib/study/factor";
import type { Metric } from "@/lib/study/metric";
import {
  EPISODE_MARKERS,
  isMove,
  LIST_NAMES,
  MARKER_NAMES,
  PARTINGS,
  PATTERNS,
  type Pattern,
} from "@/lib/study/task-list";
import { formatFactor } from "@/lib/text/condition";
import { movementWords } from "@/lib/text/verdict";
import type { TasksView } from "@/lib/views/tasks/page";

function patternName(pattern: Pattern, metric: Metric): string {
  return labelOf(isMove(pattern) ? movementWords(metric)[pattern] : pattern.replace("-", " "));
}

const named = (values: readonly string[]): Choice[] => values.map((value) => ({ value, label: value }));

export function ListControls({ view }: { view: TasksView }): ReactElement {
  const { list, choices, compare, attribute } = view;
  const names = useNames();
  const valuesOf = (facet: string, values: readonly string[]): Choice[] =>
    values.map((value) => ({ value, label: formatFactor(facet, value, names) }));
  const compared = valuesOf(compare, view.values);
  const { query, setQuery, pending } = useUrlQuery();
  const filter = (name: (typeof LIST_NAMES)[number], label: string, own: Choice[]): ReactElement | null => {
    const value = String((pending ? query[name] : list[name]) ?? "");
    if (own.length === 0 && value === "") return null;
    const unlisted = value === "" || own.some((choice) => choice.value === value) ? [] : named([value]);
    return (
      <Select
        label={label}
        value={value}
        choices={[{ value: "", label: "Any" }, ...own, ...unlisted]}
        onChange={(next) =>
          setQuery({
            ...(name === "pattern" && { versus: null }),
            ...(name !== "of" && name !== "category" && { within: null }),
            [name]: next || null,
          })
        }
      />
    );
  };
  const opposite = { fails: "Passes under", passes: "Fails under" }[String(list.pattern)];
  return (
    <div
      role="group"
      aria-label="Task filters"
      aria-busy={pending}
      className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-2 [&_select]:field-sizing-content [&_select]:max-w-44"
    >
      <form
        role="search"
        className="relative w-full sm:w-72"
        onSubmit={(event) => {
          event.preventDefault();
          setQuery({ q: String(new FormData(event.currentTarget).get("q")).trim() || null, view: null });
        }}
      >
        <Search aria-hidden className="pointer-events-none absolute top-1.75 left-2 size-3.5 text-muted" />
        <input
          key={list.q}
          type="search"
          name="q"
          defaultValue={list.q}
          maxLength={500}
          aria-label="Search trajectories and tasks"
          placeholder="Search trajectories and tasks"
          className="field w-full pl-7"
        />
      </form>
      {filter(
        "pattern",
        "Pattern",
        PATTERNS.map((value) => ({ value, label: patternName(value, view.metric) })),
      )}
      {filter("interface", labelOf(compare), compared)}
      {opposite &&
        filter(
          "versus",
          opposite,
          compared.filter(({ value }) => value !== list.interface),
        )}
      {filter("category", labelOf(attribute), valuesOf(attribute, choices.categories))}
      {filter("skill", "Skill", named(choices.skills))}
      {filter(
        "marker",
        "Marker",
        EPISODE_MARKERS.map((value) => ({ value, label: MARKER_NAMES[value] })),
      )}
      {list.behaviour &&
        filter("behaviour", "Behaviour", [{ value: list.behaviour, label: behaviourLabel(list.behaviour) }])}
      {filter("tag", "Tag", named(choices.tags))}
      {list.parts && filter("parts", "Divergence", named(PARTINGS))}
      {list.of && filter("of", "Episodes of", compared)}

      {LIST_NAMES.some((name) => name !== "sort" && list[name] !== undefined) && (
        <Button look="quiet" onClick={() => setQuery(Object.fromEntries(LIST_NAMES.map((name) => [name, null])))}>
          Clear
        </Button>
      )}
    </div>
  );
}
