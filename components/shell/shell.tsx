import type { ReactElement, ReactNode } from "react";
import { Badge } from "@/components/ui/tone";
import { counted } from "@/lib/text/format";
import type { ExperimentSummary } from "@/lib/views/experiment/summary";
import { Brand } from "./brand";
import { ExperimentProvider } from "./experiment-context";
import { Navigation } from "./navigation";
import { ThemeToggle } from "./theme-toggle";

/** The sidebar beside every page of an experiment. */
export function Shell({ summary, children }: { summary: ExperimentSummary; children: ReactNode }): ReactElement {
  return (
    <ExperimentProvider summary={summary}>
      <div className="lg:grid lg:min-h-screen lg:grid-cols-[12.5rem_minmax(0,1fr)]">
        <header className="border-b bg-panel lg:border-r lg:border-b-0">
          <div className="lg:sticky lg:top-0 lg:max-h-screen lg:overflow-y-auto">
            <a href="#content" className="link sr-only bg-panel focus:not-sr-only focus:absolute focus:z-30 focus:p-3">
              Skip to content
            </a>
            <div className="flex h-12 items-center justify-between pr-2 pl-4">
              <Brand />
              <ThemeToggle />
            </div>
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 lg:block lg:space-y-1 lg:pt-2 lg:pb-2">
              <p className="font-medium wrap-anywhere">{summary.name}</p>
              <p className="text-xs text-muted">{counted(summary.episodes, "episode")}</p>
              {summary.simulated && <Badge tone="warn">Simulated data</Badge>}
            </div>
            <Navigation />
          </div>
        </header>
        <div className="group min-w-0">{children}</div>
      </div>
    </ExperimentProvider>
  );
}
