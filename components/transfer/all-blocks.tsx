import type { ReactElement } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { Answer, Warnings } from "@/components/study/answer";
import { ScopeTabs } from "@/components/study/scope-tabs";
import { TableDownload } from "@/components/study/table-download";
import { EmptyState, PageHeader, Section } from "@/components/ui/page";
import { QuerySelect } from "@/components/ui/query-controls";
import { nounOf } from "@/lib/study/factor";
import { qualifiesAnswer } from "@/lib/study/finding";
import { quoted } from "@/lib/text/format";
import type { AllBlocksView } from "@/lib/views/transfer/all-blocks";
import { openingAcross } from "./opening";

export function AllBlocks({
  view,
  baseline,
  noun,
}: {
  view: AllBlocksView;
  baseline: string;
  noun: string;
}): ReactElement {
  const { across, chart } = view;
  const choices = [{ value: "", label: "Nothing" }, ...view.choices.map(({ name, label }) => ({ value: name, label }))];
  return (
    <>
      <PageHeader title="Transfer" actions={<ScopeTabs all across={across} />}>
        {chart && <Answer {...openingAcross(view, noun)} />}
      </PageHeader>
      <Warnings findings={view.caveats.filter(qualifiesAnswer)} page="transfer" />
      {chart ? (
        <Section
          title={across ? `Change at each ${nounOf(across)}, and overall` : "Change in each block"}
          actions={
            <>
              {view.choices.length > 0 && (
                <QuerySelect label="Average across" name="across" value={across ?? ""} choices={choices} />
              )}
              {across && <TableDownload table="transfer" query={{ across }} label="Overall CSV" />}
              <TableDownload table="transfer" />
            </>
          }
        >
          <ChartView chart={chart} label="Change in every selected block" noExport />
        </Section>
      ) : (
        <EmptyState title={`No block has a task that is paired with ${quoted(baseline)}`}>
          <p>Each block’s own tab says why.</p>
        </EmptyState>
      )}
    </>
  );
}
