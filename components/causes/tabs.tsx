"use client";

import type { ReactElement, ReactNode } from "react";
import { QueryTabs } from "@/components/ui/query-tabs";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { selectionIn } from "@/lib/study/links";
import { movementWords } from "@/lib/text/verdict";
import type { CausesView } from "@/lib/views/causes/page";
import { tabLink } from "./tab-link";

export function Tabs({ view, actions }: { view: CausesView; actions: ReactNode }): ReactElement {
  const { query } = useUrlQuery();
  const labels = { causes: "Causes", tasks: `${movementWords(view.metric).Hurt} tasks`, tags: "Tags", notes: "Notes" };
  const cleared = Object.fromEntries(Object.keys(query).map((name) => [name, null]));
  const tabs = Object.entries(labels).map(([value, label]) => ({
    value,
    label,
    query: { ...cleared, ...selectionIn(query), ...tabLink(view, value).query },
  }));
  return <QueryTabs label="Views of causes" current={view.content.tab} tabs={tabs} actions={actions} />;
}
