"use client";

import type { ReactElement } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { useApi } from "@/components/shell/experiment-context";
import { PlainTable } from "@/components/study/plain-table";
import { TableDownload } from "@/components/study/table-download";
import { Section } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import { factorsKey } from "@/lib/study/condition";
import { metricPhrase } from "@/lib/text/metric";
import type { CostView } from "@/lib/views/cost/page";

/** The scatter and its table. The bootstrap's shares follow the page. */
export function CostResults({ view }: { view: CostView }): ReactElement {
  const { ranked, others, moreOthers } = view;
  const asked = { cost: view.cost!.name, all_sizes: view.allSizes, block: view.block && factorsKey(view.block) };
  const drawn = useApi<CostView>("cost", { ...asked, bootstrap: 1 });
  // Until the new draws arrive, the query still holds those of the last filters.
  const { chart, table } = (drawn.isPlaceholderData ? undefined : drawn.data) ?? view;
  const label = `${view.metric.label} against ${metricPhrase(view.cost!)}`;
  return (
    <>
      <ChartView chart={chart!} label={label} exportQuery={view.query} className="mb-6" />
      {others && (
        <Section
          title="Elsewhere in the study"
          note={`Choose one to see it large.${moreOthers > 0 ? ` The control at the top has ${moreOthers} more.` : ""}`}
        >
          <ChartView chart={others} label={`${label}, elsewhere`} noExport />
        </Section>
      )}
      <Section
        title={ranked ? "How firm the frontier is" : "Each condition"}
        note={`Cheapest first.${ranked ? " The last column is how often a condition is on the frontier when the tasks are drawn again, 2,000 times." : ""}`}
        actions={<TableDownload table="cost" query={view.query} />}
      >
        {drawn.error && (
          <Notice tone="bad" className="mb-2">
            The bootstrap failed: {drawn.error.message}
          </Notice>
        )}
        <PlainTable label="Cost and outcome of each condition" table={table!} />
      </Section>
    </>
  );
}
