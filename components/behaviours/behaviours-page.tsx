import type { ReactElement } from "react";
import { Sentence } from "@/components/study/sentence";
import { TableDownload } from "@/components/study/table-download";
import { ValueSelect } from "@/components/study/value-select";
import { IndexNotice } from "@/components/tasks/index-notice";
import { EmptyState, PageHeader } from "@/components/ui/page";
import { Pager } from "@/components/ui/query-controls";
import { QueryTabs } from "@/components/ui/query-tabs";
import { factorsKey, type Factors } from "@/lib/study/condition";
import { labelOf } from "@/lib/study/factor";
import type { BehavioursView } from "@/lib/views/behaviours/page";
import { BehaviourTable } from "./behaviour-table";
import { DivergenceTable } from "./divergence-table";
import { opening, type Ranked } from "./opening";
import { OwnBehaviours } from "./own-behaviours";

const NOTES = {
  change:
    "Episodes that show each behaviour at least once, on the tasks that both sides have a trajectory for. Tests are paired by task, and adjusted for the number of behaviours tried. A count opens its episodes at the step.",
  harm: "Each hurt task gives one run and its twin under the baseline. Failing runs are longer and so hold more of everything: only the steps that both have count. A finding must also be rarer on the tasks that were not hurt. It is an association, and may be a symptom as well as a cause.",
  divergence:
    "Each episode is set beside a baseline episode of its task. With repeats, the baseline’s own row compares its reruns, which shows how early chance alone makes two runs diverge.",
};

function Results({ view, block, content }: { view: BehavioursView; block: Factors; content: Ranked }): ReactElement {
  const { compared, values, found, rows } = content;
  const tab = (label: string, count: number): string => (count > 0 ? `${label} (${count})` : label);
  const views = [
    { value: "change", label: tab("What changed", found.change) },
    { value: "harm", label: tab("In hurt runs", found.harm) },
    { value: "divergence", label: "Divergence" },
  ];
  return (
    <div className="mb-8">
      <QueryTabs
        label="Show"
        current={view.view}
        name="view"
        tabs={views}
        actions={
          view.view !== "divergence" && (
            <>
              {values.length > 1 && (
                <ValueSelect label={labelOf(view.compare)} factor={view.compare} value={compared} values={values} />
              )}
              <TableDownload table="behaviours" query={{ block: factorsKey(block) }} />
            </>
          )
        }
      />
      {view.view === "divergence" ? (
        <DivergenceTable block={block} compare={view.compare} rows={content.divergence} />
      ) : (
        rows.total > 0 && (
          <>
            <BehaviourTable {...{ block, compared }} baseline={view.baseline} question={view.view} rows={rows.items} />
            <Pager page={rows.page} pageSize={rows.pageSize} total={rows.total} />
          </>
        )
      )}
      <p className="mt-2 max-w-4xl text-xs leading-relaxed text-muted">{NOTES[view.view]}</p>
    </div>
  );
}

export function BehavioursPage({ view }: { view: BehavioursView }): ReactElement {
  const { block, content } = view;
  return (
    <>
      <PageHeader title="Behaviours">
        {content.kind === "ranked" ? (
          <Sentence>{opening(view, content)}</Sentence>
        ) : (
          "What each condition makes the agent do more or less, and what sets the hurt runs apart."
        )}
      </PageHeader>
      {content.kind === "indexing" && <IndexNotice waiting={content.waiting} quiet={false} />}
      {content.kind === "unavailable" && (
        <EmptyState title={content.reason}>
          <p>Behaviours are read from the steps of the same tasks under a baseline and at least one other condition.</p>
        </EmptyState>
      )}
      {content.kind === "ranked" && (
        <>
          <Results view={view} block={block!} content={content} />
          <OwnBehaviours own={view.own} block={block!} />
        </>
      )}
    </>
  );
}
