"use client";

import { clsx } from "clsx";
import { Upload } from "lucide-react";
import { useState, type ReactElement } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { useReadOnly } from "@/components/shell/providers";
import { Answer, Warnings } from "@/components/study/answer";
import { PlainTable } from "@/components/study/plain-table";
import { TableDownload } from "@/components/study/table-download";
import { Button } from "@/components/ui/button";
import { Code, EmptyState, PageHeader, Section } from "@/components/ui/page";
import { QueryTabs } from "@/components/ui/query-tabs";
import { Notice } from "@/components/ui/tone";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { factorsKey } from "@/lib/study/condition";
import { trainingSentences } from "@/lib/text/policy-origin";
import type { PolicyView } from "@/lib/views/policy/page";
import { Choices } from "./choices";
import { Features } from "./features";
import { PolicyList } from "./policy-list";
import { headline, labelsSentence, noiseSentence } from "./sentences";
import { TaskList } from "./task-list";
import { TrainDialog } from "./train-dialog";
import { TrainingDataSection } from "./training-data-section";
import { UploadDialog } from "./upload-dialog";
import { usePolicyView } from "./use-policy-view";
import { WeightSliders } from "./weight-sliders";

const DETAILS = [
  { value: "tasks", label: "Tasks" },
  { value: "curve", label: "Reward against cost" },
  { value: "policies", label: "Policies" },
  { value: "data", label: "Training data" },
];

/** With more, the confusion matrix needs the page's width. */
const MOST_BESIDE = 5;

function AddPolicy({ view }: { view: PolicyView }): ReactElement {
  const [open, setOpen] = useState<"train" | "upload" | null>(null);
  const close = (): void => setOpen(null);
  return (
    <div className="flex flex-wrap gap-2">
      <Button onClick={() => setOpen("upload")}>
        <Upload aria-hidden />
        Upload predictions
      </Button>
      <Button look="primary" onClick={() => setOpen("train")}>
        Train a policy
      </Button>
      {open === "train" && <TrainDialog view={view} onClose={close} />}
      {open === "upload" && <UploadDialog onClose={close} />}
    </div>
  );
}

function NothingToReplay({ view: { block } }: { view: PolicyView }): ReactElement {
  return (
    <>
      <PageHeader title="Policy">
        What choosing an interface for each task would gain over always using the best one.
      </PageHeader>
      {block?.mixedScales ? (
        <EmptyState title="The rewards are on different scales">
          <p>{block.mixedScales}</p>
        </EmptyState>
      ) : block ? (
        <EmptyState title="No task is scored under every interface">
          <p>
            Replay needs each task’s outcome under all of a block’s interfaces. Run the missing cells, or set Unscored
            to “Score 0” if they ended in errors.
          </p>
        </EmptyState>
      ) : (
        <EmptyState title="There is no interface to choose between">
          <p>
            Replay needs the same tasks under two or more interfaces. Widen the filters, or add a run with{" "}
            <Code>skillalign import PATH --set interface=NAME</Code>.
          </p>
        </EmptyState>
      )}
    </>
  );
}

export function PolicyPage({ rendered }: { rendered: PolicyView }): ReactElement {
  const readOnly = useReadOnly();
  const { view, weights, setWeights } = usePolicyView(rendered);
  const { query } = useUrlQuery();
  const { block } = view;
  if (!block || block.tasks === 0) return <NothingToReplay view={view} />;

  const detail = DETAILS.find(({ value }) => value === query.detail)?.value ?? "tasks";
  const shown = { block: factorsKey(block.factors), ...weights };
  const training = trainingSentences(block.rows);
  const inspected = view.policies.find(({ name }) => name === block.inspection.selector);
  return (
    <>
      <PageHeader title="Policy" actions={!readOnly && <AddPolicy view={view} />}>
        <Answer {...headline(block)} />
      </PageHeader>
      <Warnings findings={view.caveats} page="policy" />
      <Section
        title="Oracle labels against policies"
        actions={
          <>
            <WeightSliders weights={weights} weighs={block.weighs} onChange={setWeights} />
            <TableDownload table="labels" query={shown} />
          </>
        }
      >
        <div className={clsx("grid gap-4", block.interfaces.length <= MOST_BESIDE && "xl:grid-cols-2")}>
          <ChartView chart={block.labelsChart} label="Labels of the oracle and of each policy" exportQuery={shown} />
          <Choices block={block} />
        </div>
        <p className="mt-2 text-xs leading-relaxed text-muted">
          A task’s label is the interface with the highest utility: reward − α · context − β · steps, each cost as a
          share of the block’s largest. {block.droppedTerms} {labelsSentence(block)}
        </p>
      </Section>
      <Section
        title="Replay"
        actions={<TableDownload table="policy" query={shown} />}
        note="Each choice is scored by the logged run of that task under that interface. Differences are paired, on the tasks covered."
      >
        <div className="[&_tbody_th]:min-w-32">
          <PlainTable label="Replay table" table={block.table} />
        </div>
        {training.length > 0 && (
          <p className="mt-2 text-xs leading-relaxed wrap-anywhere text-muted">{training.join(" ")}</p>
        )}
        <Notice className="mt-2.5">{noiseSentence(block)}</Notice>
      </Section>
      <div id="choices">
        <QueryTabs
          label="Detail"
          current={detail}
          name="detail"
          tabs={DETAILS.filter(({ value }) => value !== "curve" || block.curve)}
        />
      </div>
      {detail === "tasks" && <TaskList block={block} />}
      {detail === "curve" && block.curve && (
        <ChartView chart={block.curve} label={`Reward against cost of the ${block.curve.name}`} />
      )}
      {detail === "policies" && (
        <>
          <PolicyList view={view} />
          {inspected?.origin.kind === "trained" && <Features weights={inspected.origin.weights} />}
        </>
      )}
      {detail === "data" && <TrainingDataSection view={view} />}
    </>
  );
}
