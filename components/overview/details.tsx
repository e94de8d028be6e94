import type { ReactElement, ReactNode } from "react";
import { FindingList } from "@/components/study/findings";
import { PlainTable } from "@/components/study/plain-table";
import { TableDownload } from "@/components/study/table-download";
import { QuerySelect } from "@/components/ui/query-controls";
import { TabNote, TabSection } from "@/components/ui/tab-section";
import { isPartial } from "@/lib/analysis/results";
import { qualifiesAnswer, type Finding } from "@/lib/study/finding";
import type { Query } from "@/lib/study/links";
import { movementWords, verdictKey } from "@/lib/text/verdict";
import type { OverviewTab, OverviewView } from "@/lib/views/overview/page";
import { BlockTable } from "./block-table";
import { ColumnPicker } from "./column-picker";
import { EffectInput } from "./effect-input";
import { MainTable } from "./main-table";

interface Props {
  view: OverviewView;
  /** What downloads add to the filters, to hold what the page shows. */
  shown: Query;
}

function TableKey({ view: { rows, columns, metric, comparisons, block } }: Props): ReactElement {
  const entries = [
    rows.some((row) => row.best) && `Bold: the ${block ? "" : "column’s "}${movementWords(metric).best} mean.`,
    comparisons.some(({ delta }) => delta.verdict !== "unclear") && verdictKey(metric),
    !block && rows.some((row) => row.unscored > 0) && "Parentheses: unscored episodes.",
    rows.some((row) => row.missingTasks > 0) &&
      `* Lacks tasks that others have${block && comparisons.length > 0 ? "; a change is over the tasks that both sides have" : ""}.`,
    columns.some(({ name }) => rows.some((row) => isPartial(row.metrics[name]!, row.outcome))) &&
      "An n beside a mean: only that many tasks report it.",
  ];
  return <p className="mt-2 text-xs leading-relaxed text-muted">{entries.filter(Boolean).join(" ")}</p>;
}

function TableActions({ view, shown }: Props): ReactElement {
  const changes = view.comparisons.length > 0;
  return (
    <>
      <ColumnPicker shown={view.columns} choices={view.columnChoices} outcome={view.metric} />
      <TableDownload table="results" query={shown} label={changes ? "Means CSV" : "CSV"} />
      {changes && <TableDownload table="transfer" query={shown} label="Changes CSV" />}
    </>
  );
}

/** Those that are not already beside the answer. */
function otherFindings({ findings, across, gaps }: OverviewView): Finding[] {
  return [...findings, ...across.slice(1), ...gaps.filter((gap) => !qualifiesAnswer(gap))];
}

function Findings({ view }: Props): ReactElement {
  const findings = otherFindings(view);
  return (
    <div className="panel p-4">
      {findings.length > 0 ? (
        <FindingList findings={findings} page="" />
      ) : (
        <p className="text-muted">There is nothing to add.</p>
      )}
    </div>
  );
}

/** Beyond this many tries, the list offers only round numbers. */
const EVERY_K_UP_TO = 10;

function triesUpTo(maxK: number, current: number): string[] {
  const offered = [...Array(EVERY_K_UP_TO).keys()].map((at) => at + 1).concat(16, 20, 32, 50, 64, 100);
  return [...new Set([...offered.filter((k) => k < maxK), maxK, current])]
    .sort((left, right) => left - right)
    .map(String);
}

const LABELS: Record<OverviewTab, string> = {
  results: "Results",
  findings: "Findings",
  power: "Power",
  pass: "Reliability",
};

function contentOf(props: Props): [actions: ReactNode, body: ReactNode] {
  const { view, shown } = props;
  const { tab, power, pass } = view;
  if (tab === "findings") return [null, <Findings key={tab} {...props} />];
  if (tab === "power" && power) {
    return [
      <>
        <EffectInput effect={power.effect} metric={power.metric} />
        <TableDownload table="power" query={{ ...shown, effect: power.effect }} />
      </>,
      <>
        <TabNote>
          Detectable is the change from the baseline{power.metric.percent && ", in points,"} that one 5% test finds four
          times in five.
        </TabNote>
        <PlainTable label="Power of each comparison" table={power.table} />
      </>,
    ];
  }
  if (tab === "pass" && pass) {
    const choices = triesUpTo(pass.maxK, pass.k).map((value) => ({ value, label: value }));
    return [
      <>
        <QuerySelect label="Tries, k" name="k" value={String(pass.k)} choices={choices} />
        <TableDownload table="pass" query={{ ...shown, k: pass.k }} />
      </>,
      <>
        <TabNote>The percentage of tasks that pass on any of k tries (pass@k), or on all (pass^k).</TabNote>
        <PlainTable label="Pass rates over repeats" table={pass.table} />
      </>,
    ];
  }
  return [
    <TableActions key={tab} {...props} />,
    <>
      {view.block ? <BlockTable view={view} /> : <MainTable {...view} />}
      <TableKey {...props} />
    </>,
  ];
}

export function Details(props: Props): ReactElement {
  const [actions, body] = contentOf(props);
  return (
    <TabSection tab={props.view.tab} tabs={props.view.tabs} labels={LABELS} actions={actions}>
      {body}
    </TabSection>
  );
}
