"use client";

import type { ReactElement } from "react";
import { Menu } from "@/components/ui/menu";
import { QueryCheckbox } from "@/components/ui/query-controls";
import { Select, type Choice } from "@/components/ui/select";
import type { UrlQuery } from "@/components/ui/use-url-query";
import { nounOf } from "@/lib/study/factor";
import { isOn } from "@/lib/study/links";
import { findNamed } from "@/lib/study/names";
import { splitAssignment } from "@/lib/study/options";
import { useExperiment } from "../experiment-context";
import { assignmentsIn, changeFilters } from "./filters";

const UNSCORED: Choice[] = [
  { value: "exclude", label: "Left out" },
  { value: "zero", label: "Score 0" },
];

/** Which tasks and episodes count. Its button names whatever is not as usual. */
export function TasksMenu({ query, setQuery }: UrlQuery): ReactElement {
  const { attributes, factors } = useExperiment();
  const chosen = assignmentsIn(query).filter(([name]) => !findNamed(factors, name));
  const words = ([name, value]: readonly string[]): string => `${nounOf(name!)} ${value}`;
  const current = chosen.map((parts) => parts.join("=")).join(", ");
  const choices = [
    { value: "", label: "All" },
    ...attributes.flatMap(({ name, values }) =>
      values.map((value) => ({ value: `${name}=${value}`, label: words([name, value]) })),
    ),
  ];
  if (!choices.some(({ value }) => value === current)) {
    choices.push({ value: current, label: chosen.map(words).join(", ") });
  }
  const choose = (next: string): void => {
    const parts = splitAssignment(next);
    const names = chosen.map(([name]) => name);
    setQuery(changeFilters(query, names, parts ? { [parts[0]]: parts[1] } : {}));
  };
  const tasks = `${isOn(query.shared_tasks) ? "shared" : "all"} tasks${chosen.length > 0 ? ` of ${chosen.map(words).join(", ")}` : ""}`;
  return (
    <Menu label={`${tasks}${query.unscored === "zero" ? ", unscored as 0" : ""}`}>
      <div className="grid justify-items-start gap-1.5 p-2">
        {choices.length > 1 && <Select label="Tasks" value={current} choices={choices} onChange={choose} />}
        <Select
          label="Unscored"
          value={String(query.unscored || "exclude")}
          choices={UNSCORED}
          onChange={(next) => setQuery({ unscored: next === "zero" ? next : null })}
        />
        <QueryCheckbox name="shared_tasks">Shared tasks only</QueryCheckbox>
      </div>
    </Menu>
  );
}
