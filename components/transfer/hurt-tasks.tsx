import { clsx } from "clsx";
import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Sentence } from "@/components/study/sentence";
import { TableDownload } from "@/components/study/table-download";
import { ValueName } from "@/components/study/value-name";
import { ValueSelect } from "@/components/study/value-select";
import { CutId } from "@/components/ui/cut-id";
import { DataTable } from "@/components/ui/data-table";
import { Pager } from "@/components/ui/query-controls";
import { TabNote } from "@/components/ui/tab-section";
import { Notice } from "@/components/ui/tone";
import { countsShares, wholeCounts, type TransferRow } from "@/lib/analysis/transfer";
import { factorsKey } from "@/lib/study/condition";
import { blockLink, type PageTarget } from "@/lib/study/links";
import { counted, formatCount, formatShare, quoted } from "@/lib/text/format";
import { formatValue, metricPhrase } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import type { BlockTransferView, ListedTask } from "@/lib/views/transfer/page";

interface Props {
  view: BlockTransferView;
  baseline: string;
}

interface LineProps extends Props {
  task: ListedTask;
  columns: string[];
}

function TaskLine({ task, columns, view: { factors, metric }, baseline }: LineProps): ReactElement {
  const diff = (right: string): PageTarget =>
    blockLink("compare", factors, { task: task.id, left: baseline, right, pattern: "hurt", interface: right });
  const about = [task.category, task.text].filter((text) => text && text !== task.id).join(" · ");
  return (
    <tr>
      <th scope="row" className="w-1/3 max-w-0 min-w-48">
        <PageLink {...diff(task.worst.compared)} className="link block">
          <CutId>{task.id}</CutId>
        </PageLink>
        {about && (
          <span title={about} className="block truncate text-xs text-muted">
            {about}
          </span>
        )}
      </th>
      <td className="num">{formatValue(task.worst.baselineMean, metric)}</td>
      {columns.map((name) => {
        const harm = task.harms.find((each) => each.compared === name);
        return (
          <td key={name} className="num border-l">
            {harm && (
              <PageLink
                {...diff(name)}
                title={`Compare ${baseline} with ${name} on this task${harm.share < 1 ? `, ${movementWords(metric).hurtIs} in ${formatShare(harm.share)} of its episode pairs` : ""}`}
                className="group/cell block"
              >
                <span className="quiet-link font-medium group-hover/cell:text-accent">
                  {formatValue(harm.mean, metric)}
                </span>
              </PageLink>
            )}
          </td>
        );
      })}
    </tr>
  );
}

/** How far chance alone could explain the list. */
function chanceNote(rows: readonly TransferRow[], baseline: string): string {
  const row = rows.reduce((most, each) => (each.hurt > most.hurt ? each : most));
  if (row.hurtByChance === null) return "The baseline ran once on each task, so any one of these may be chance.";
  const counting = countsShares(row) ? "Counted by their share of episode pairs, " : "";
  return `${counting}${quoted(row.compared)} hurt ${counted(row.hurt, "task")}, and a mere rerun of ${quoted(baseline)} would hurt ${formatCount(row.hurtByChance)}.`;
}

export function HurtActions({
  view: { rows, focus, metric, factors, compare },
  noun,
}: {
  view: BlockTransferView;
  noun: string;
}): ReactElement {
  const label = `${movementWords(metric).Hurt} under`;
  return (
    <>
      {rows.length > 1 && (
        <ValueSelect
          label={label}
          factor={compare}
          value={focus}
          values={rows.map(({ compared }) => compared)}
          any={`Any ${noun}`}
        />
      )}
      <TableDownload table="hurt" query={{ block: factorsKey(factors), interface: focus }} />
    </>
  );
}

/** With more columns than this, their names have to wrap. */
const FEW_COLUMNS = 4;

export function HurtTasks({ view, baseline, noun }: Props & { noun: string }): ReactElement {
  const { hurt, focus, rows, metric } = view;
  const words = movementWords(metric);
  if (hurt.total === 0) {
    return (
      <Notice>
        No paired task was {words.hurt}
        {focus && ` under ${quoted(focus)}`}.
      </Notice>
    );
  }
  const shown = rows.filter((row) => focus === null || row.compared === focus);
  const columns = shown.filter((row) => wholeCounts(row).hurt > 0).map((row) => row.compared);
  const under = shown.length > 1 ? `some ${noun}` : quoted(shown[0]!.compared);
  const count = `On ${counted(hurt.total, "task")} the mean ${metricPhrase(metric)} is ${words.hurtIs} under ${under} than under ${quoted(baseline)}.`;
  return (
    <>
      <TabNote>
        <Sentence>{metric.direction ? `${count} ${chanceNote(shown, baseline)}` : count}</Sentence>
        {metric.direction === null && (
          <>
            {" "}
            Say whether more is better on the{" "}
            <PageLink page="data" hash="fields" className="link">
              Data page
            </PageLink>
            .
          </>
        )}
      </TabNote>
      <DataTable
        label={`${words.Hurt} tasks`}
        className={clsx(columns.length > FEW_COLUMNS && "[&_thead_span_span]:max-w-20!")}
      >
        <thead>
          <tr>
            <th scope="col">Task</th>
            {[baseline, ...columns].map((name) => (
              <th key={name} scope="col" className={clsx("num", name !== baseline && "border-l")}>
                <ValueName name={name} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {hurt.rows.map((task) => (
            <TaskLine key={task.id} task={task} columns={columns} view={view} baseline={baseline} />
          ))}
        </tbody>
      </DataTable>
      {columns.length > 1 && (
        <p className="mt-2 text-xs text-muted">A cell is blank where the task was not {words.hurt}, or not run.</p>
      )}
      <Pager page={hurt.page} pageSize={hurt.pageSize} total={hurt.total} />
    </>
  );
}
