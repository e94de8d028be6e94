import type { ReactElement } from "react";
import { DeltaText, IntervalText } from "@/components/study/estimates";
import { TasksLink } from "@/components/study/tasks-link";
import { ValueName } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { NumberHeadings } from "@/components/ui/table-parts";
import type { TransferRow } from "@/lib/analysis/transfer";
import { compareValues } from "@/lib/study/factor";
import type { Metric } from "@/lib/study/metric";
import { counted, formatP } from "@/lib/text/format";
import { formatDelta, formatValue } from "@/lib/text/metric";
import type { OverviewView } from "@/lib/views/overview/page";
import { MeanLink, MetricCell, TasksCell } from "./result-cells";

function ChangeCells({ row }: { row: TransferRow | undefined }): ReactElement {
  if (!row) {
    return (
      <>
        <td className="num text-muted">baseline</td>
        <td colSpan={2} />
      </>
    );
  }
  const { block, compared, delta, metric } = row;
  return (
    <>
      <td className="num">
        <TasksLink
          block={block}
          query={{ interface: compared, pattern: "paired" }}
          title={counted(delta.n, "paired task")}
        >
          <DeltaText delta={delta} metric={metric} />
        </TasksLink>
      </td>
      <td className="num">
        <IntervalText estimate={delta} format={(end) => formatDelta(end, metric)} />
      </td>
      <td className="num text-muted">{formatP(delta.pHolm)}</td>
    </>
  );
}

const heading = ({ label, percent }: Metric): string => (percent ? `${label} %` : label);

/** One block: each condition's mean, and its paired change from the baseline. */
export function BlockTable({ view: { rows, comparisons, columns, compare } }: { view: OverviewView }): ReactElement {
  const { metric, metrics } = rows[0]!;
  const headings = [
    ...[heading(metric), "95% CI"],
    ...(comparisons.length > 0 ? ["Change", "95% CI", "Adjusted p"] : []),
    `Tasks${rows.some((row) => row.unscored > 0) ? " (unscored)" : ""}`,
    ...columns.map(({ name }) => heading(metrics[name]!.metric)),
  ];
  return (
    <DataTable label="Results of each condition" className="lg:[&_thead_th]:whitespace-normal!">
      <thead>
        <tr>
          <th scope="col">{compare.label}</th>
          <NumberHeadings headings={headings} />
        </tr>
      </thead>
      <tbody>
        {rows
          .toSorted((left, right) => compareValues(compare.name, left.compared, right.compared))
          .map((row) => (
            <tr key={row.compared}>
              <th scope="row">
                <ValueName name={row.compared} />
              </th>
              <td className="num">
                <MeanLink row={row} />
              </td>
              <td className="num">
                <IntervalText estimate={row.outcome} format={(end) => formatValue(end, metric)} />
              </td>
              {comparisons.length > 0 && (
                <ChangeCells row={comparisons.find(({ compared }) => compared === row.compared)} />
              )}
              <TasksCell row={row} roomy />
              {columns.map(({ name }) => (
                <MetricCell key={name} row={row} name={name} roomy />
              ))}
            </tr>
          ))}
      </tbody>
    </DataTable>
  );
}
