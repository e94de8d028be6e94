import { clsx } from "clsx";
import type { ReactElement } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { Answer, Warnings } from "@/components/study/answer";
import { ScopeTabs } from "@/components/study/scope-tabs";
import { PageHeader } from "@/components/ui/page";
import { sum } from "@/lib/stats/sample";
import { factorsKey } from "@/lib/study/condition";
import { ABSENT } from "@/lib/study/factor";
import { qualifiesAnswer } from "@/lib/study/finding";
import { counted } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import type { OverviewView } from "@/lib/views/overview/page";
import { Details } from "./details";

export function OverviewPage({ view }: { view: OverviewView }): ReactElement {
  const { block, answer, chart, tasks, sizes } = view;
  const shown = block ? { block: factorsKey(block) } : sizes.length > 0 ? { library_size: [...sizes, ABSENT] } : {};
  const size = `${counted(sum(view.rows.map((row) => row.episodes)), "episode")} under ${counted(view.rows.length, "condition")}.`;
  return (
    <>
      <PageHeader title="Overview" actions={view.spansBlocks && <ScopeTabs all={!block} />}>
        {block ? (
          answer && <Answer {...answer} />
        ) : (
          <Answer lead={answer?.lead ?? size} support={answer && `${answer.support} ${size}`} />
        )}
      </PageHeader>
      <Warnings findings={[...view.warnings, ...view.gaps.filter(qualifiesAnswer)]} page="" />
      {chart && (
        <div className={clsx("mb-4 grid gap-4", tasks && "lg:grid-cols-2")}>
          <ChartView
            chart={chart}
            label={`Mean ${metricPhrase(view.metric)} with 95% intervals`}
            exportQuery={{ ...shown, group: chart.group, bars: chart.bars && 1 }}
          />
          {tasks && <ChartView chart={tasks} label="Each task’s change, sorted" exportQuery={shown} />}
        </div>
      )}
      <Details view={view} shown={shown} />
    </>
  );
}
