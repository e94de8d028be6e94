"use client";

import { clsx } from "clsx";
import type { ReactElement } from "react";
import type { Query } from "@/lib/study/links";
import type { OutputKind } from "@/lib/views/figures/output-kinds";
import { useSetup } from "./setup";

/** What would mean something else to the next output. The rest carries over, and is passed on where it applies. */
const CLEARED: Query = Object.fromEntries(
  ["figure", "table", "saved", "all_sizes", "height", "intervals", "x_min", "x_max", "y_min", "y_max"].map((name) => [
    name,
    null,
  ]),
);

interface Props {
  current: OutputKind;
  figures: string[];
  tables: string[];
}

export function OutputPicker({ current, figures, tables }: Props): ReactElement {
  const { setQuery } = useSetup();
  const groups = [
    { key: "figure", label: "Figures", names: figures },
    { key: "table", label: "Tables", names: tables },
  ] as const;
  return (
    <div className="mb-4 flex flex-wrap gap-x-6 gap-y-2">
      {groups.map(({ key, label, names }) => (
        <div key={key} role="group" aria-label={label} className="flex items-baseline gap-2">
          <span className="shrink-0 text-xs max-sm:w-10.5 text-muted">{label}</span>
          <div className="inline-flex flex-wrap rounded-md bg-sunken p-0.5">
            {names.map((name) => (
              <button
                key={name}
                type="button"
                aria-pressed={current[key] === name}
                onClick={() => setQuery({ ...CLEARED, [key]: name })}
                className={clsx(
                  "h-6 rounded px-2.5 text-sm capitalize",
                  current[key] === name ? "bg-panel font-medium ring-1 ring-line" : "text-muted hover:text-ink",
                )}
              >
                {name}
              </button>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}
