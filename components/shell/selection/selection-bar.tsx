"use client";

import type { ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { SELECTION_OPTIONS } from "@/lib/study/options";
import { ABOUT_COMPARED, Comparison } from "./comparison";
import { Place } from "./place";
import type { Scope } from "./scope";
import { TasksMenu } from "./tasks-menu";

/** The bar wraps, so what sticks below it has to know its height. */
function publishHeight(bar: HTMLElement): () => void {
  const observer = new ResizeObserver(() =>
    document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`),
  );
  observer.observe(bar);
  return () => observer.disconnect();
}

const NAMES = Object.keys(SELECTION_OPTIONS);

/** Reads as a sentence: each interface against none on reward in kitchen, sim-heron, on all tasks. */
export function SelectionBar({ scope }: { scope: Scope }): ReactElement {
  const address = useUrlQuery();
  const { query, setQuery, pending } = address;
  const reset = (): void =>
    setQuery(Object.fromEntries([...NAMES, ...(query.compare ? ABOUT_COMPARED : [])].map((name) => [name, null])));
  return (
    <aside
      ref={publishHeight}
      aria-label="Selection"
      aria-busy={pending}
      className="z-20 flex min-h-12 flex-wrap items-center gap-1.5 border-b bg-page px-4 py-2 text-sm lg:sticky lg:top-0 lg:px-7"
    >
      <Comparison {...address} onReward={scope.onReward} />
      <Place scope={scope} address={address} />
      <span className="flex items-center gap-1.5 max-sm:basis-full">
        <TasksMenu {...address} />
        {NAMES.some((name) => name !== "block" && name in query) && (
          <Button look="quiet" onClick={reset}>
            Reset
          </Button>
        )}
      </span>
    </aside>
  );
}
