import type { ReactElement, ReactNode } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { PageLink } from "@/components/shell/page-link";
import { Answer, Warnings } from "@/components/study/answer";
import { ScopeTabs } from "@/components/study/scope-tabs";
import { ValueName } from "@/components/study/value-name";
import { buttonClass } from "@/components/ui/button";
import { Code, EmptyState, PageHeader } from "@/components/ui/page";
import { factorsKey } from "@/lib/study/condition";
import { nounOf } from "@/lib/study/factor";
import { qualifiesAnswer } from "@/lib/study/finding";
import { NONE } from "@/lib/study/interfaces";
import { quoted } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import type { BlockTransferView, TransferView } from "@/lib/views/transfer/page";
import { AllBlocks } from "./all-blocks";
import { Details } from "./details";
import { opening } from "./opening";

function ChooseBaseline({ view, baseline }: { view: BlockTransferView; baseline: string }): ReactElement {
  return (
    <EmptyState title={`There is no “${baseline}” run to compare with`}>
      {view.members.length > 1 && (
        <>
          <p>Choose the baseline:</p>
          <div className="flex flex-wrap justify-center gap-2 pb-2 text-ink">
            {view.members.map((name) => (
              <PageLink key={name} page="transfer" query={{ baseline: name }} className={buttonClass()}>
                <ValueName name={name} />
              </PageLink>
            ))}
          </div>
        </>
      )}
      {baseline === NONE && (
        <p>
          To add a run without skills, import it with <Code>--set interface=none</Code>.
        </p>
      )}
    </EmptyState>
  );
}

/** Why a block has no chart, unless a caveat has already said. */
function Unpaired({ view, baseline, noun }: { view: BlockTransferView; baseline: string; noun: string }): ReactNode {
  if (view.caveats.some(({ kind }) => kind === "different-scales" || kind === "several-baselines")) return null;
  if (view.rows.length === 0) return <ChooseBaseline view={view} baseline={baseline} />;
  return (
    <EmptyState title={`No task has a ${metricPhrase(view.metric)} under both ${quoted(baseline)} and another ${noun}`}>
      <p>
        Tasks are paired by their id. If the runs name them differently, import them with{" "}
        <Code>--map task_id=FIELD</Code>.
        {view.metric.kind === "reward" && " If episodes ended without a reward, set Unscored to “Score 0”."}
      </p>
    </EmptyState>
  );
}

export function TransferPage({
  view: { block, all, blocks, baseline, compare },
}: {
  view: TransferView;
}): ReactElement {
  const noun = nounOf(compare.name);
  const purpose = `The tasks that each ${noun} helps and hurts, paired with a baseline.`;
  if (all) return <AllBlocks view={all} baseline={baseline} noun={noun} />;
  if (!block) {
    return (
      <>
        <PageHeader title="Transfer">{purpose}</PageHeader>
        <EmptyState title="There is only the baseline">
          <p>
            Run the same tasks under another {noun}, with all else the same, and import that run with{" "}
            <Code>--set {compare.name}=NAME</Code>.
          </p>
        </EmptyState>
      </>
    );
  }
  return (
    <>
      <PageHeader title="Transfer" actions={blocks.length > 1 && <ScopeTabs all={false} />}>
        {block.chart ? <Answer {...opening(block, noun)} /> : purpose}
      </PageHeader>
      <Warnings findings={block.caveats.filter(qualifiesAnswer)} page="transfer" />
      {block.chart ? (
        <ChartView
          chart={block.chart}
          label={`Each ${noun}’s paired difference from ${quoted(baseline)}`}
          exportQuery={{ block: factorsKey(block.factors), whole_tasks: block.chart.whole && 1 }}
          className="mb-4"
        />
      ) : (
        <Unpaired view={block} baseline={baseline} noun={noun} />
      )}
      <Details view={block} baseline={baseline} noun={noun} />
    </>
  );
}
