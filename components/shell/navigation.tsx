"use client";

import { clsx } from "clsx";
import {
  ArrowUpDown,
  BookOpen,
  ChartLine,
  ChartScatter,
  Columns2,
  Database,
  Footprints,
  Grid3x3,
  Image,
  ListChecks,
  Route,
  Table2,
  Tags,
} from "lucide-react";
import { useSelectedLayoutSegment } from "next/navigation";
import type { ReactElement } from "react";
import { useExperiment } from "./experiment-context";
import { PageLink } from "./page-link";

/** In the order of the path from logs to a paper: how much, why, and what to do with it. */
const GROUPS = [
  [
    { page: "", title: "Overview", Icon: Table2 },
    { page: "cost", title: "Cost", Icon: ChartScatter },
    { page: "scaling", title: "Scaling", Icon: ChartLine },
    { page: "transfer", title: "Transfer", Icon: ArrowUpDown },
  ],
  [
    { page: "tasks", title: "Tasks", Icon: Grid3x3 },
    { page: "compare", title: "Compare", Icon: Columns2 },
    { page: "checks", title: "Checks", Icon: ListChecks },
    { page: "behaviours", title: "Behaviours", Icon: Footprints },
    { page: "causes", title: "Causes", Icon: Tags },
  ],
  [
    { page: "policy", title: "Policy", Icon: Route },
    { page: "skills", title: "Skills", Icon: BookOpen },
    { page: "figures", title: "Figures", Icon: Image },
    { page: "data", title: "Data", Icon: Database },
  ],
];

export function Navigation(): ReactElement {
  const current = useSelectedLayoutSegment() ?? "";
  const { lacking } = useExperiment();
  return (
    <nav aria-label="Pages" className="grid grid-cols-5 gap-0.5 p-2 sm:grid-cols-7 lg:grid-cols-1">
      {GROUPS.flatMap((pages, group) =>
        pages.map(({ page, title, Icon }, at) => (
          <PageLink
            key={page}
            page={page}
            aria-current={page === current ? "page" : undefined}
            title={lacking[page]}
            className={clsx(
              "flex h-8 items-center justify-center gap-2.5 rounded-md text-sm lg:justify-start lg:px-2.5",
              group > 0 && at === 0 && "lg:mt-3",
              page === current ? "bg-accent-soft font-medium text-accent" : "hover:bg-sunken",
              page !== current && lacking[page] && "font-light text-muted [&>svg]:opacity-35",
            )}
          >
            <Icon aria-hidden className="hidden size-4 lg:block" strokeWidth={1.75} />
            {title}
          </PageLink>
        )),
      )}
    </nav>
  );
}
