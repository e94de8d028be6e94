"use client";

import { clsx } from "clsx";
import { usePathname } from "next/navigation";
import { useEffect, type ReactElement, type ReactNode } from "react";
import { queryString, type Query } from "@/lib/study/links";
import { Link } from "./link";
import { useUrlQuery } from "./use-url-query";

export interface Tab {
  /** An address whose fragment is this also opens the tab. */
  id: string;
  label: string;
  /** What opening it changes in the address. */
  query: Query;
}

interface Props {
  label: string;
  /** The id of the open tab, as the server resolved it. */
  current: string;
  tabs: readonly Tab[];
  /** Controls at the right of the tabs. */
  actions?: ReactNode;
  className?: string;
}

/** Tabs that are links, so that the open one is in the address. */
export function QueryTabs({ label, current, tabs, actions, className }: Props): ReactElement {
  const pathname = usePathname();
  const { query, setQuery } = useUrlQuery();
  useEffect(() => {
    const named = tabs.find(({ id }) => location.hash === `#${id}` && id !== current);
    if (!named) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    setQuery(named.query, { replace: true });
  });
  return (
    <div className={clsx("flex flex-wrap items-center justify-between gap-x-6 gap-y-1", className)}>
      <div role="group" aria-label={label} className="flex flex-wrap gap-x-3.5 sm:gap-x-5">
        {tabs.map((tab) => (
          <Link
            key={tab.id}
            href={pathname + queryString({ ...query, page: null, ...tab.query })}
            scroll={false}
            aria-current={tab.id === current || undefined}
            className={clsx(
              "-mb-px border-b-2 py-2 font-medium whitespace-nowrap",
              tab.id === current ? "border-accent" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {tab.label}
          </Link>
        ))}
      </div>
      {actions && <div className="flex min-w-0 flex-wrap items-center gap-x-1 gap-y-1 py-1 sm:gap-x-3">{actions}</div>}
    </div>
  );
}
