import type { ReactElement } from "react";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/tone";
import { UNKNOWN } from "@/lib/study/factor";
import { pageHref } from "@/lib/study/links";
import { counted, shortList } from "@/lib/text/format";
import type { ExperimentListing } from "@/lib/views/experiment/list";
import { ImportTime } from "./import-time";

const some = (names: readonly string[]): string => shortList(names.filter((name) => name !== UNKNOWN));

export function ExperimentList({ experiments }: { experiments: readonly ExperimentListing[] }): ReactElement {
  return (
    <ul aria-label="Experiments" className="panel mb-8 divide-y overflow-hidden">
      {experiments.map(({ name, simulated, episodes, conditions, benchmarks, backends, interfaces, importedAt }) => (
        <li key={name}>
          <Link
            href={pageHref(name, episodes > 0 ? "" : "data")}
            className="grid gap-x-6 gap-y-0.5 px-4 py-3 -outline-offset-2 hover:bg-sunken/50 sm:grid-cols-[minmax(0,1fr)_auto]"
          >
            <span className="font-medium wrap-anywhere text-accent">
              {name}{" "}
              {simulated && (
                <Badge tone="warn" className="ml-1">
                  Simulated data
                </Badge>
              )}
            </span>
            <span className="text-sm tabular-nums sm:text-right">
              {counted(episodes, "episode")} · {counted(conditions, "condition")}
            </span>
            <span className="text-sm wrap-anywhere text-muted">
              {[benchmarks, backends, interfaces].map(some).filter(Boolean).join(" · ")}
            </span>
            <span className="text-sm sm:text-right">{importedAt && <ImportTime iso={importedAt} />}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
