"use client";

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

export function QuerySelect({ label, name, value, choices }: ChoiceProps): ReactElement {
  const { query, setQuery, pending } = useUrlQuery();
  return (
    <Select
      label={label}
      value={pending ? String(query[name] ?? "") : value}
      choices={choices}
      onChange={(next) => setQuery({ [name]: next || null })}
    />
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
