import type { ReactElement, ReactNode } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { PageLink } from "@/components/shell/page-link";
import { Caveats } from "@/components/study/findings";
import { PlainTable } from "@/components/study/plain-table";
import { Sentence } from "@/components/study/sentence";
import { ValueName } from "@/components/study/value-name";
import { buttonClass } from "@/components/ui/button";
import { Code, EmptyState, PageHeader } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import { factorsKey } from "@/lib/study/condition";
import { nounOf } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import { counted, quoted } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import type { BlockTransferView, TransferView } from "@/lib/views/transfer/page";
import { BlocksSection, BreakdownSection, PairsSection } from "./breakdowns";
import { HurtSection } from "./hurt-section";
import { opening, subjectOf } from "./opening";
import { SkillsSection } from "./skills-section";

function NoiseNote({ view }: { view: BlockTransferView }): ReactElement {
  const { hurtByChance, hurtOfSuccesses, metric } = subjectOf(view);
  return (
    <Notice className="mt-3 mb-8">
      {metric.direction === null ? (
        <>
          Nothing says whether more {metricPhrase(metric)} is better, so a change is only higher or lower. Give it a
          direction on the{" "}
          <PageLink page="data" hash="fields" className="link">
            Data page
          </PageLink>
          .
        </>
      ) : hurtByChance === null ? (
        <>
          <strong className="font-medium text-ink">Harm to a single task cannot be told from noise here.</strong> The
          baseline was run once on each task, and reruns of one condition disagree too. The test of the net change
          allows for that; run it again to learn how many tasks chance alone would hurt.
        </>
      ) : (
        <>
          <strong className="font-medium text-ink">
            Merely rerunning the baseline would “hurt” {counted(hurtByChance, "task")}.
          </strong>{" "}
          A Hurt count near or below that is no evidence of harm. With repeats, Helped and Hurt count a task by the
          share of its episode pairs that got better or worse; Rose and Fell count whole tasks by their mean.
        </>
      )}
      {hurtOfSuccesses !== null && " Failures and successes are the baseline’s."}
    </Notice>
  );
}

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

export function TransferPage({ view: { block, baseline, rows, compare } }: { view: TransferView }): ReactElement {
  const noun = nounOf(compare.name);
  const purpose = `The tasks that each ${noun} helps and hurts, paired with a baseline.`;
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
      <PageHeader title="Transfer">{block.chart ? <Sentence>{opening(block, noun)}</Sentence> : purpose}</PageHeader>
      <Caveats findings={block.caveats} page="transfer" />
      {block.chart ? (
        <>
          <ChartView
            chart={block.chart}
            label={`Each ${noun}’s paired difference from ${quoted(baseline)}`}
            exportQuery={{ block: factorsKey(block.factors) }}
            className="mb-3"
          />
          <PlainTable label={`Each ${noun} against the baseline`} table={block.table} focus={block.focus} />
          <NoiseNote view={block} />
          <HurtSection view={block} baseline={baseline} noun={noun} />
          <BreakdownSection view={block} compare={compare} />
          <SkillsSection view={block} />
        </>
      ) : (
        <Unpaired view={block} baseline={baseline} noun={noun} />
      )}
      {(block.pairs?.some(({ delta }) => delta.n > 0) ?? true) && <PairsSection view={block} compare={compare} />}
      <BlocksSection rows={rows} view={block} compare={compare} />
    </>
  );
}
