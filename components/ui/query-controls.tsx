"use client";

import { clsx } from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import { formatNumber } from "@/lib/text/format";
import { isOn } from "@/lib/study/links";
import { Button } from "./button";
import { Select, type Choice } from "./select";
import { useUrlQuery } from "./use-url-query";

interface ChoiceProps {
  label: string;
  /** The name in the address. The choice `""` removes it. */
  name: string;
  /** The choice in force, as the server resolved it. */
  value: string;
  choices: readonly Choice[];
}

function useChoice({ name, value }: ChoiceProps): [string, (next: string) => void] {
  const { query, setQuery, pending } = useUrlQuery();
  return [pending ? String(query[name] ?? "") : value, (next) => setQuery({ [name]: next || null })];
}

export function QuerySelect(props: ChoiceProps): ReactElement {
  const [value, choose] = useChoice(props);
  return <Select label={props.label} value={value} choices={props.choices} onChange={choose} />;
}

/** A few choices side by side, such as tabs. */
export function QuerySegments(props: ChoiceProps): ReactElement {
  const [value, choose] = useChoice(props);
  return (
    <div role="group" aria-label={props.label} className="inline-flex flex-wrap rounded-md bg-sunken p-0.5">
      {props.choices.map((choice) => (
        <button
          key={choice.value}
          type="button"
          aria-pressed={choice.value === value}
          onClick={() => choose(choice.value)}
          className={clsx(
            "h-6 rounded px-2.5 text-sm whitespace-nowrap",
            choice.value === value ? "bg-panel font-medium ring-1 ring-line" : "text-muted hover:text-ink",
          )}
        >
          {choice.label}
        </button>
      ))}
    </div>
  );
}

export function QueryCheckbox({ name, children }: { name: string; children: ReactNode }): ReactElement {
  const { query, setQuery } = useUrlQuery();
  return (
    <label className="inline-flex h-7 items-center gap-1.5 text-xs whitespace-nowrap text-muted">
      <input
        type="checkbox"
        checked={isOn(query[name])}
        onChange={(event) => setQuery({ [name]: event.target.checked ? 1 : null })}
      />
      {children}
    </label>
  );
}

interface PagerProps {
  page: number;
  pageSize: number;
  total: number;
  /** The name in the address, for a page with two lists. */
  name?: string;
}

/** Steps through a long list by `page` in the address, counted from 1. */
export function Pager({ page, pageSize, total, name = "page" }: PagerProps): ReactNode {
  const { setQuery } = useUrlQuery();
  if (total <= pageSize) return null;
  return (
    <div className="mt-2 flex items-center justify-end gap-2 text-sm text-muted tabular-nums">
      {formatNumber((page - 1) * pageSize + 1)}–{formatNumber(Math.min(page * pageSize, total))} of{" "}
      {formatNumber(total)}
      <Button aria-label="Previous page" disabled={page <= 1} onClick={() => setQuery({ [name]: page - 1 })}>
        <ChevronLeft aria-hidden />
      </Button>
      <Button aria-label="Next page" disabled={page * pageSize >= total} onClick={() => setQuery({ [name]: page + 1 })}>
        <ChevronRight aria-hidden />
      </Button>
    </div>
  );
}
