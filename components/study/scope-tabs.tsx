"use client";

import { useEffect, type ReactElement } from "react";
import { QueryTabs } from "@/components/ui/query-tabs";
import { useUrlQuery } from "@/components/ui/use-url-query";

const TABS = [
  { value: "block", label: "This block", query: { scope: null, across: null } },
  { value: "blocks", label: "All blocks", query: { scope: "all", tab: null, by: null } },
];

/** Whether a page shows the chosen block or all the selected ones. `across` is the factor that it averages over. */
export function ScopeTabs({ all, across }: { all: boolean; across?: string | null }): ReactElement {
  const { query, setQuery } = useUrlQuery();
  // A factor alone also opens all blocks. The rest of the page goes by the address, so that has to say it too.
  useEffect(() => {
    if (across && query.scope !== "all" && (query.across ?? query.by)) {
      setQuery({ scope: "all", across, by: null }, { replace: true });
    }
  });
  return <QueryTabs label="Scope" current={all ? "blocks" : "block"} tabs={TABS} className="-mt-1.5 xl:-mb-1.5" />;
}
