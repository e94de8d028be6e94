"use client";

import { clsx } from "clsx";
import { usePathname } from "next/navigation";
import { useEffect, type ReactElement, type ReactNode } from "react";
import { queryString, type Query } from "@/lib/study/links";
import { Link } from "./link";
import type { Choice } from "./select";
import { useUrlQuery } from "./use-url-query";

/** An address whose fragment is its value also opens it. */
interface Tab extends Choice {
  /** What opening it changes in the address, if that is not just `name`. */
  query?: Query;
}

interface Props {
  /** The name in the address. */
  name?: string;
  label: string;
  /** The value of the open tab, as the server resolved it. */
  current: string;
  tabs: readonly Tab[];
  /** Controls at the right of the tabs. */
  actions?: ReactNode;
  /** In place of the rule and the gap under them. */
  className?: string;
}

/** Tabs that are links, so that the open one is in the address. */
export function QueryTabs({
  name = "tab",
  label,
  current,
  tabs,
  actions,
  className = "mb-3 md:border-b",
}: Props): ReactElement {
  const pathname = usePathname();
  const { query, setQuery } = useUrlQuery();
  const changeOf = (tab: Tab): Query => tab.query ?? { [name]: tab.value };
  useEffect(() => {
    const named = tabs.find(({ value }) => location.hash === `#${value}` && value !== current);
    if (!named) return;
    history.replaceState(history.state, "", location.pathname + location.search);
    setQuery(changeOf(named), { replace: true });
  });
  return (
    <div className={clsx("flex flex-wrap items-center justify-between gap-x-6 gap-y-1", className)}>
      <div role="group" aria-label={label} className="flex flex-wrap gap-x-3.5 sm:gap-x-5">
        {tabs.map((tab) => (
          <Link
            key={tab.value}
            href={pathname + queryString({ ...query, page: null, ...changeOf(tab) })}
            scroll={false}
            aria-current={tab.value === current || undefined}
            className={clsx(
              "-mb-px border-b-2 py-2 font-medium whitespace-nowrap",
              tab.value === current ? "border-accent" : "border-transparent text-muted hover:text-ink",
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
