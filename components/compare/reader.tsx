"use client";

import { useEffect, type ReactElement, type ReactNode } from "react";
import { Code, EmptyState } from "@/components/ui/page";
import { QueryTabs } from "@/components/ui/query-tabs";
import { useUrlQuery } from "@/components/ui/use-url-query";
import type { Alignment } from "@/lib/views/compare/alignment";
import { reasonsOf } from "@/lib/views/compare/reasons";
import { ContextTab } from "./context-tab";
import { useNotes } from "./notes";
import { Results } from "./results";
import { openStep, placeOfHash } from "./step-link";
import { Steps } from "./steps";
import { useKeys } from "./use-keys";

const CONTEXT_TABS = [
  { value: "context", label: "Context" },
  { value: "context-diff", label: "Context diff" },
];

interface Props {
  alignment: Alignment;
  /** The address of these episodes' steps. */
  href: string;
  /** Compare's tab of all the task's cells. With it comes the tab of checks, which an episode's page shows itself. */
  strip?: { label: string; content: ReactNode };
}

/** The steps, the results and the injected context of one or more episodes, as tabs. */
export function Reader({ alignment, href, strip }: Props): ReactElement {
  const { episodes, runs, diff, extras, explanation } = alignment;
  const { query } = useUrlQuery();
  const { write } = useNotes();
  const hasSteps = diff.rows.length > 0;
  const graded = strip && extras.some(({ output, checks }) => output !== null || checks.length > 0);
  const tabs = [
    ...(graded ? [{ value: "results", label: "Checks and output" }] : []),
    ...(hasSteps || !graded ? [{ value: "steps", label: "Steps" }] : []),
    ...CONTEXT_TABS.slice(0, episodes.length),
    ...(strip ? [{ value: "all", label: strip.label }] : []),
  ];
  const opensOnResults =
    graded &&
    !alignment.sought &&
    (explanation.checks.differing.length > 0 || runs.length < episodes.length || !hasSteps);
  const tab = tabs.find(({ value }) => value === query.tab)?.value ?? (opensOnResults ? "results" : "steps");
  const showsSteps = tab === "steps" && hasSteps;

  // The server never sees the part of an address that names a step.
  useEffect(() => {
    if (showsSteps || !hasSteps) return;
    const follow = (event?: Event): void => {
      const linked = placeOfHash(location.hash);
      if (linked && event?.isTrusted !== false) openStep(alignment, href, linked);
    };
    // Next starts to follow the history only in an effect that runs after this one.
    const timer = setTimeout(() => follow());
    addEventListener("hashchange", follow);
    return () => {
      clearTimeout(timer);
      removeEventListener("hashchange", follow);
    };
  }, [alignment, href, hasSteps, showsSteps]);

  const divergence = reasonsOf(alignment).find(({ kind }) => kind === "divergence")?.at;
  const { key: episodeKey, name } = episodes[explanation.worst]!;
  useKeys({
    f: () => void (divergence && openStep(alignment, href, divergence)),
    ...(!showsSteps && { n: () => write?.({ episodeKey, name, step: null }) }),
  });
  const hints = [
    showsSteps && ["j k", runs.length > 1 ? "differences" : "marked steps"],
    diff.firstDivergence !== null && ["f", "first divergence"],
    write && ["n", "note"],
    strip && ["[ ]", "tasks"],
  ].filter((hint) => !!hint);
  return (
    <>
      <QueryTabs
        label="Show"
        current={tab}
        tabs={tabs}
        className="-mt-2 mb-2 md:border-b"
        actions={
          <p className="hidden gap-4 text-xs text-muted md:flex">
            {hints.map(([pressed, does]) => (
              <span key={does} className="flex items-center gap-1">
                {pressed!.split(" ").map((key) => (
                  <kbd key={key} className="rounded border bg-panel px-1 font-mono">
                    {key}
                  </kbd>
                ))}
                {does}
              </span>
            ))}
          </p>
        }
      />
      {tab === "results" ? (
        <Results alignment={alignment} />
      ) : tab === "all" ? (
        strip?.content
      ) : tab !== "steps" ? (
        <ContextTab episodes={episodes} diff={tab === "context-diff"} />
      ) : hasSteps ? (
        <Steps
          key={`${episodes.map((episode) => episode.key).join()} ${diff.rows.length}`}
          alignment={alignment}
          href={href}
        />
      ) : (
        <EmptyState title={runs.length > 0 ? "No step was taken" : "No trajectory was logged"}>
          <p>
            What is above is all that the log holds. To read the steps, add <Code>trajectory</Code> or{" "}
            <Code>messages</Code> to each episode and import again.
          </p>
        </EmptyState>
      )}
    </>
  );
}
