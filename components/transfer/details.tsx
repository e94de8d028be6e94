import type { ReactElement, ReactNode } from "react";
import { ChartView } from "@/components/charts/chart-view";
import { PlainTable } from "@/components/study/plain-table";
import { TableDownload } from "@/components/study/table-download";
import { QuerySelect } from "@/components/ui/query-controls";
import { TabNote, TabSection } from "@/components/ui/tab-section";
import { Notice } from "@/components/ui/tone";
import { MATRIX_LIMIT } from "@/lib/analysis/pairs";
import { countsShares } from "@/lib/analysis/transfer";
import { factorsKey } from "@/lib/study/condition";
import { nounOf } from "@/lib/study/factor";
import { formatNumber } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import type { BlockTransferView, TransferTab } from "@/lib/views/transfer/page";
import { HurtActions, HurtTasks } from "./hurt-tasks";

interface Props {
  view: BlockTransferView;
  baseline: string;
  /** The compared factor's. */
  noun: string;
}

type Content = (props: Props & { block: string }) => { actions?: ReactNode; note?: string | false; body: ReactNode };

const CONTENTS: Record<TransferTab, Content> = {
  hurt: (props) => ({ actions: <HurtActions {...props} />, body: <HurtTasks {...props} /> }),
  tasks: ({ view, block }) => ({
    body: <ChartView chart={view.tasks!} label="Each task’s change, sorted" exportQuery={{ block }} />,
  }),
  breakdown({ view, block }) {
    const { by, choices, chart, total } = view.breakdown!;
    const shown = chart.panels[0]!.rows.length;
    const offered = choices.map(({ name, label }) => ({ value: name, label }));
    return {
      actions: (
        <>
          {offered.length > 1 && <QuerySelect label="Break down by" name="by" value={by} choices={offered} />}
          <TableDownload table="categories" query={{ block, by }} />
        </>
      ),
      note: shown < total && `These are the ${shown} largest of ${formatNumber(total)}.`,
      body: <ChartView chart={chart} label={`Change by ${nounOf(by)}`} exportQuery={{ block, by, changes: 1 }} />,
    };
  },
  skills: ({ view: { skills, focus }, block }) => ({
    actions: <TableDownload table="skills" query={{ block, interface: focus }} />,
    note:
      "The change on the tasks where a skill was a candidate: an association, since candidates are picked for their task and arrive together." +
      (skills.shown < skills.total
        ? ` These are the falls and rises with the lowest p, of ${formatNumber(skills.total)}.`
        : ""),
    body: <PlainTable label="Skills associated with a change" table={skills.table} />,
  }),
  pairs: ({ view: { pairs, members }, block }) => ({
    actions: <TableDownload table="pairs" query={{ block }} />,
    note: pairs !== null && "Each p is adjusted among all pairs, so it can be larger than against one baseline.",
    body: pairs ? (
      <ChartView chart={pairs} label="Every pair" noExport />
    ) : (
      <Notice>
        {members.length > MATRIX_LIMIT
          ? `${members.length} conditions are too many for a heatmap. The CSV lists every pair.`
          : "No two conditions have a task that can be compared."}
      </Notice>
    ),
  }),
  table: ({ view: { rows, table, focus, metric }, block, noun }) => ({
    actions: <TableDownload table="transfer" query={{ block }} />,
    note: [
      metric.direction && rows.some(countsShares)
        ? "Rose and Fell count whole tasks by their mean. Helped and Hurt count a task by its share of episode pairs that got better or worse."
        : "",
      rows.some((row) => row.hurtByChance !== null) && metric.direction
        ? "By chance is what rerunning the baseline would hurt."
        : "",
      rows.some((row) => row.hurtOfSuccesses !== null) ? "Failures and successes are the baseline’s." : "",
    ]
      .join(" ")
      .trim(),
    body: <PlainTable label={`Each ${noun} against the baseline`} table={table} focus={focus} />,
  }),
};

export function Details(props: Props): ReactElement | null {
  const { tab, tabs, metric, breakdown, factors } = props.view;
  if (tab === null) return null;
  const { actions, note, body } = CONTENTS[tab]({ ...props, block: factorsKey(factors) });
  const labels = {
    hurt: `${movementWords(metric).Hurt} tasks`,
    tasks: "Each task",
    breakdown: `By ${nounOf(breakdown?.by ?? "category")}`,
    skills: "By skill",
    pairs: "Every pair",
    table: "Numbers",
  };
  return (
    <TabSection {...{ tab, tabs, labels, actions }}>
      {note && <TabNote>{note}</TabNote>}
      {body}
    </TabSection>
  );
}
