import type { Metadata } from "next";
import { analysisPage } from "@/app/analysis-page";
import { OutputControls } from "@/components/figures/output-controls";
import { OutputPanel } from "@/components/figures/output-panel";
import { OutputPicker } from "@/components/figures/output-picker";
import { PageFrame } from "@/components/shell/page-frame";
import { WHOLE_SELECTION } from "@/components/shell/selection/scope";
import { DownloadButtons } from "@/components/ui/download-buttons";
import { Code, EmptyState, PageHeader } from "@/components/ui/page";
import { apiHref, selectionIn } from "@/lib/study/links";
import { isUserError } from "@/lib/system/errors";
import { figuresView, outputChoices } from "@/lib/views/figures/page";
import { warmPrinter } from "@/worker/warm-printer";

export const metadata: Metadata = { title: "Figures" };

export default analysisPage("Figures", async ({ experiment, selection, query }) => {
  warmPrinter();
  const choices = await outputChoices(experiment, selection, query);
  // The settings stay on the page when they make no output, so that they can be put right.
  const result = await figuresView(experiment, selection, query).catch((error: unknown) =>
    isUserError(error) ? error.message : Promise.reject(error),
  );
  const view = typeof result === "string" ? null : result;
  const report = {
    label: "Report",
    href: apiHref(experiment.name, "report", { ...selectionIn(query), names: query.names }),
  };
  return (
    <PageFrame scope={WHOLE_SELECTION}>
      <PageHeader title="Figures" actions={<DownloadButtons files={[report]} minor />}>
        Each figure and table as it will stand in the paper, with its caption. <Code>skillalign paper</Code> makes them
        all again when the runs change.
      </PageHeader>
      <OutputPicker current={choices.kind} figures={choices.figures} tables={choices.tables} />
      <div className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_18rem]">
        {typeof result === "string" ? (
          <EmptyState title="This cannot be made yet">
            <p className="wrap-anywhere whitespace-pre-line">{result}</p>
          </EmptyState>
        ) : (
          <OutputPanel experiment={experiment.name} view={result} />
        )}
        <OutputControls
          choices={choices}
          view={
            view && {
              spec: view.spec,
              variants: view.variants,
              variant: view.variant,
              diffRows: view.diffRows,
              usualIntervals: view.usualIntervals,
            }
          }
        />
      </div>
    </PageFrame>
  );
});
