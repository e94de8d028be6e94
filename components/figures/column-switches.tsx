"use client";

import type { ReactNode } from "react";
import { metricsListed } from "@/lib/study/metric-list";
import type { Named } from "@/lib/views/figures/page";
import { Fieldset } from "./fields";
import { useSetup } from "./setup";

export function ColumnSwitches({ metrics }: { metrics: Named[] }): ReactNode {
  const { query, setQuery } = useSetup();
  if (metrics.length === 0) return null;
  const chosen = metricsListed(metrics, [query.columns ?? []].flat());
  return (
    <Fieldset legend="Metrics, in place of the usual cost">
      <div className="-mx-1 max-h-52 overflow-y-auto px-1">
        {metrics.map(({ name, label }) => (
          <label key={name} className="flex min-h-6 items-center gap-2 text-sm wrap-anywhere">
            <input
              type="checkbox"
              checked={chosen.includes(name)}
              onChange={({ target }) =>
                setQuery({ columns: target.checked ? [...chosen, name] : chosen.filter((each) => each !== name) })
              }
            />
            {label}
          </label>
        ))}
      </div>
    </Fieldset>
  );
}
