"use client";

import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { buttonClass } from "@/components/ui/button";
import type { Query } from "@/lib/study/links";
import type { TableName } from "@/lib/tables/list";

interface Props {
  table: TableName;
  query?: Query;
  /** Tells two downloads of one section apart. */
  label?: string;
}

/** Saves a table, whole and unrounded, under the current filters and then `query`. */
export function TableDownload({ table, query, label = "CSV" }: Props): ReactElement {
  const href = useLinks().api(`tables/${table}`, { ...query, format: "csv" });
  return (
    <a href={href} download aria-label={`${label} of the ${table} table`} className={buttonClass("quiet")}>
      <Download aria-hidden />
      {label}
    </a>
  );
}
