"use client";

import { clsx } from "clsx";
import { Image as FigureIcon, Table2, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useApi } from "@/components/shell/experiment-context";
import { Notice } from "@/components/ui/tone";
import { selectionIn } from "@/lib/study/links";
import { formatList, quoted } from "@/lib/text/format";
import { plainRefusal } from "@/lib/views/figures/plain-refusal";
import type { SavedLink, SavedStatus } from "@/lib/views/figures/saved";
import { useSetup } from "./setup";

/** Opens a saved figure or table, and says which of them today's data can no longer make. */
export function SavedList({ saved }: { saved: SavedLink[] }): ReactNode {
  const { query, open } = useSetup();
  const { data = [] } = useApi<SavedStatus[]>("figures/saved", selectionIn({}), { enabled: saved.length > 0 });
  if (saved.length === 0) return null;
  const broken = data.filter(({ name, problem }) => problem !== null && saved.some((each) => each.name === name));
  return (
    <div className="mb-3 space-y-2">
      <div role="group" aria-label="Saved" className="flex gap-2">
        <span className="w-10.5 shrink-0 text-xs leading-7 text-muted">Saved</span>
        <div className="flex max-h-26 min-w-0 flex-wrap gap-1.5 overflow-y-auto">
          {saved.map((each) => {
            const isBroken = broken.some(({ name }) => name === each.name);
            const Icon = isBroken ? TriangleAlert : each.query.table ? Table2 : FigureIcon;
            return (
              <button
                key={each.name}
                type="button"
                aria-pressed={each.name === query.saved}
                onClick={() => open(each.query)}
                className={clsx(
                  "flex min-h-7 items-center gap-1.5 rounded-md border px-2.5 text-left text-sm wrap-anywhere -outline-offset-2",
                  each.name === query.saved ? "border-accent bg-accent-soft text-accent" : "bg-panel hover:bg-sunken",
                )}
              >
                <Icon aria-hidden className={clsx("size-3.5 shrink-0", isBroken ? "text-warn" : "opacity-70")} />
                {each.name}
              </button>
            );
          })}
        </div>
      </div>
      {broken.length > 0 && (
        <Notice tone="warn">
          {formatList(broken.map(({ name }) => quoted(name)))} can no longer be made as saved, so downloading all leaves{" "}
          {broken.length > 1 ? "them out. Open one to see why." : `it out. ${plainRefusal(broken[0]!.problem!)}`}
        </Notice>
      )}
    </div>
  );
}
