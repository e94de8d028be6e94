import type { ReactElement } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { PageLink } from "@/components/shell/page-link";
import { TableDownload } from "@/components/study/table-download";
import { DataTable } from "@/components/ui/data-table";
import { Code, EmptyState, Section } from "@/components/ui/page";
import { NumberHeadings } from "@/components/ui/table-parts";
import { factorsKey } from "@/lib/study/condition";
import { nounOf } from "@/lib/study/factor";
import { formatNumber } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import type { CausesTab as Content, CausesView } from "@/lib/views/causes/page";
import { tabLink } from "./tab-link";

function Agreement({
  agreement: { model, sentence, causes },
}: {
  agreement: Content["agreements"][number];
}): ReactElement {
  const advice = " Confirm or correct some in Compare, or for a fairer test tag pairs before the model labels them.";
  return (
    <Section title={`Agreement of ${model} with people`} note={sentence + (causes.length === 0 ? advice : "")}>
      {causes.length > 0 && (
        <DataTable label={`Episodes given each cause by ${model} and by people`} className="max-w-2xl">
          <thead>
            <tr>
              <th scope="col">Cause</th>
              <NumberHeadings headings={["Both", "Model only", "People only"]} />
            </tr>
          </thead>
          <tbody>
            {causes.map(({ cause, both, modelOnly, peopleOnly }) => (
              <tr key={cause}>
                <th scope="row">{cause}</th>
                {[both, modelOnly, peopleOnly].map((count, at) => (
                  <td key={at} className="num">
                    {formatNumber(count)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </DataTable>
      )}
    </Section>
  );
}

export function CausesTab({
  view,
  content: { chart, codebook, agreements },
}: {
  view: CausesView;
  content: Content;
}): ReactElement {
  const { hurt } = movementWords(view.metric);
  const query = { block: factorsKey(view.block), labelled_by: view.source };
  if (!chart) {
    return (
      <EmptyState title={`No ${hurt} task`}>
        <p>Choose another block, baseline or metric. The Tags tab counts tags on all episodes.</p>
      </EmptyState>
    );
  }
  return (
    <>
      <ChartView
        chart={chart}
        label={`Causes among the ${hurt} tasks, by ${nounOf(view.compare)}`}
        exportQuery={query}
        noExport={view.labelled === 0}
      />
      {view.labelled === 0 ? (
        <div className="mt-4">
          <EmptyState title="Give them causes">
            <p>
              Open a{" "}
              <PageLink {...tabLink(view, "tasks")} className="link">
                {hurt} task
              </PageLink>{" "}
              in Compare and tag the episode that did worse, or tag a whole list on{" "}
              <PageLink page="tasks" query={{ block: query.block, pattern: "hurt" }} className="link">
                Tasks
              </PageLink>
              .
            </p>
            <p>
              A served model can read the pairs for you, with <Code>skillalign annotate</Code>.
            </p>
          </EmptyState>
        </div>
      ) : (
        <div className="mt-2 mb-8 flex items-start justify-between gap-4">
          <p className="max-w-4xl text-sm wrap-anywhere text-muted">
            Bars count tasks, out of the {hurt} tasks in parentheses. A task counts once for each of its causes.{" "}
            {view.provenance}
          </p>
          <TableDownload table="causes" query={query} />
        </div>
      )}
      {agreements.map((agreement) => (
        <Agreement key={agreement.model} agreement={agreement} />
      ))}
      {codebook && (
        <Section title="Codebook" note={`The causes among which ${view.source} chose.`}>
          <dl className="panel divide-y text-sm">
            {codebook.map(({ name, description }) => (
              <div key={name} className="gap-4 px-3 py-1.5 wrap-anywhere sm:grid sm:grid-cols-[14rem_1fr]">
                <dt className="font-medium">{name}</dt>
                <dd className="text-muted">{description}</dd>
              </div>
            ))}
          </dl>
        </Section>
      )}
    </>
  );
}
