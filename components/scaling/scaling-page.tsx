import type { ReactElement } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { PageLink } from "@/components/shell/page-link";
import { Answer, Warnings } from "@/components/study/answer";
import { CostSelect } from "@/components/study/cost-select";
import { PlainTable } from "@/components/study/plain-table";
import { TableDownload } from "@/components/study/table-download";
import { Code, EmptyState, PageHeader, Section } from "@/components/ui/page";
import { QuerySelect } from "@/components/ui/query-controls";
import type { ScalingRow } from "@/lib/analysis/scaling";
import { nounOf } from "@/lib/study/factor";
import { commonFactors, distinctTitles } from "@/lib/text/condition";
import { quoted } from "@/lib/text/format";
import { describeChange, metricPhrase } from "@/lib/text/metric";
import { outOf } from "@/lib/text/tally";
import type { ScalingView } from "@/lib/views/scaling/page";

function changeSentence(rows: readonly ScalingRow[], noun: string, axis: string): string {
  const tested = rows.filter(({ delta }) => delta.pHolm !== null);
  if (tested.length === 0) return "Too few tasks were run at both ends to test a change.";
  const clear = tested.filter(({ delta }) => delta.verdict !== "unclear");
  if (clear.length === 0) return `No ${noun} changes significantly from the first ${axis} to the last.`;
  const largest = clear.reduce((most, row) => (Math.abs(row.delta.mean!) > Math.abs(most.delta.mean!) ? row : most));
  const title = distinctTitles(rows.map(({ sweep }) => sweep))[rows.indexOf(largest)];
  const where = title ? ` in ${quoted(title)}` : "";
  return (
    `From the first ${axis} to the last, ${outOf(clear.length, tested.length, "line")} ` +
    `${clear.length === 1 ? "changes" : "change"} significantly. The ${["", "larger "][clear.length - 1] ?? "largest "}change is ` +
    `${describeChange(largest.delta.mean, largest.metric)}, for ${quoted(largest.compared)}${where}.`
  );
}

export function ScalingPage({ view }: { view: ScalingView }): ReactElement {
  const { chart, rows, cost, costs, x, axes, metric, compare, filtered } = view;
  const axis = x ? nounOf(x.name) : "library size";
  const along = x && axes.length > 1 && (
    <QuerySelect
      label="Along"
      name="x"
      value={x.name}
      choices={axes.map(({ name, label }) => ({ value: name, label }))}
    />
  );
  if (!chart || !x) {
    return (
      <>
        <PageHeader title="Scaling" actions={along}>
          How the outcome and its cost change along a factor, such as the size of the skill library.
        </PageHeader>
        <EmptyState
          title={`Nothing was scored at two values of ${x ? axis : "an ordered factor"}${filtered ? " under these filters" : ""}`}
        >
          <p>
            {filtered ? "Reset the filters, or run" : "Run"} the same tasks at several values. Give each episode a{" "}
            <Code>library_size</Code>, or make another field a factor on the{" "}
            <PageLink page="data" className="link">
              Data page
            </PageLink>
            .
          </p>
        </EmptyState>
      </>
    );
  }
  const noun = nounOf(compare.name);
  const place = commonFactors(view.sweeps).join(" · ");
  return (
    <>
      <PageHeader
        title="Scaling"
        actions={
          <>
            {along}
            <CostSelect cost={cost} costs={costs} />
          </>
        }
      >
        <Answer
          lead={changeSentence(rows, noun, axis)}
          support={`${metric.label}${chart.cost && cost ? ` and ${metricPhrase(cost)}` : ""} at each ${axis}${place && `, in ${quoted(place)}`}.`}
        />
      </PageHeader>
      <Warnings findings={view.caveats} page="scaling" />
      <ChartView
        chart={chart}
        label={`${metric.label} against ${axis}`}
        exportQuery={{ cost: cost?.name, x: x.name }}
        className="mb-8"
      />
      {rows.length > 0 && (
        <Section
          title={`From the first ${axis} to the last`}
          note="Paired by task. Each p is adjusted among the lines of its panel."
          actions={<TableDownload table="scaling" query={{ x: x.name }} />}
        >
          <PlainTable label={`Change along ${axis}`} table={view.table} />
        </Section>
      )}
    </>
  );
}
