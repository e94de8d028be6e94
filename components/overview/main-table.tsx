import { clsx } from "clsx";
import { Fragment, type CSSProperties, type ReactElement } from "react";
import { IntervalText, VerdictMark } from "@/components/study/estimates";
import { Named } from "@/components/study/names";
import { ValueName } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { GroupRow } from "@/components/ui/table-parts";
import type { ResultRow } from "@/lib/analysis/results";
import type { TransferRow } from "@/lib/analysis/transfer";
import { balancedColumns } from "@/lib/charts/layout/arrangement";
import { chunks } from "@/lib/charts/layout/cell";
import {
  compareFactors,
  factorNames,
  factorsKey,
  panelOf,
  withinPanel,
  withoutFactor,
  type Factors,
} from "@/lib/study/condition";
import { compareValues, UNKNOWN } from "@/lib/study/factor";
import type { Metric } from "@/lib/study/metric";
import { groupBy } from "@/lib/system/collections";
import { describeFactors } from "@/lib/text/condition";
import { describeDifference, formatInterval } from "@/lib/text/estimate";
import { formatValue } from "@/lib/text/metric";
import type { OverviewView } from "@/lib/views/overview/page";
import { BELOW, MeanLink, MetricCell, TasksCell } from "./result-cells";

/** In characters of a heading: the table's room on a laptop, and a cell's padding. */
const [ROOM, PADDING] = [160, 4];
/** The least that a panel takes with its intervals under its means, and that each further metric adds. */
const [TIGHT_PANEL, TIGHT_METRIC] = [22, 11];
const BESIDE = "inline-block min-w-(--interval) pl-1.5 text-xs";
const STICKY = "sticky left-0 z-1 bg-panel";

interface CellsProps {
  row: ResultRow;
  comparison: TransferRow | undefined;
  columns: readonly Metric[];
  roomy: boolean;
}

function ResultCells({ row, comparison, columns, roomy }: CellsProps): ReactElement {
  const { outcome, metric } = row;
  return (
    <>
      <td className="num border-l">
        {comparison && (
          <VerdictMark
            delta={comparison.delta}
            title={`Against ${comparison.baseline}: ${describeDifference(comparison.delta, metric)}`}
          />
        )}
        <MeanLink row={row} />
        <IntervalText
          estimate={outcome}
          format={(end) => formatValue(end, metric)}
          className={roomy ? BESIDE : BELOW}
        />
      </td>
      <TasksCell row={row} roomy={roomy} />
      {columns.map((each) => (
        <MetricCell key={each.name} row={row} name={each.name} roomy={roomy} />
      ))}
    </>
  );
}

type Props = Pick<OverviewView, "rows" | "comparisons" | "columns" | "compare">;

/** Columns for each panel, and in each section of the other factors a row for each compared value. */
function TablePart({ rows, comparisons, columns, compare, label }: Props & { label: string }): ReactElement {
  const panelKey = (row: ResultRow): string => factorsKey(panelOf(row.condition, compare.name));
  const sectionOf = (row: ResultRow): Factors => withinPanel(row.condition, compare.name);
  const panels = [...groupBy(rows, panelKey).values()].map((own) => own[0]!);
  const sorted = rows.toSorted(
    (left, right) =>
      compareFactors(sectionOf(left), sectionOf(right)) || compareValues(compare.name, left.compared, right.compared),
  );
  const sections = [...groupBy(sorted, (row) => factorsKey(sectionOf(row)))];
  const compared = new Map(comparisons.map((row) => [factorsKey(row.block) + row.compared, row]));
  const comparisonOf = (row: ResultRow): TransferRow | undefined => {
    const setting = withoutFactor(row.condition, compare.name);
    const shares = (each: TransferRow): boolean =>
      each.compared === row.compared && Object.keys(setting).every((name) => each.block[name] === setting[name]);
    // Under another baseline, blocks share the run without skills. It has the mark of its weakest difference.
    return (
      compared.get(factorsKey(setting) + row.compared) ??
      comparisons.filter(shares).sort((left, right) => (right.delta.pHolm ?? 1) - (left.delta.pHolm ?? 1))[0]
    );
  };
  const width = 2 + columns.length;
  const longest = (text: (row: ResultRow) => string): number =>
    rows.reduce((most, row) => Math.max(most, text(row).length), 0);
  const interval = longest(({ outcome, metric }) => formatInterval(outcome, (end) => formatValue(end, metric)));
  const tasks = `Tasks${rows.some((row) => row.unscored > 0) ? " (unscored)" : ""}`;
  const headings = longest(({ metric }) => [metric.label, tasks, ...columns.map((each) => each.label)].join(""));
  // Whether each interval fits beside its mean.
  const roomy =
    longest((row) => row.compared) + 3 * PADDING + panels.length * (headings + interval + (width + 1) * PADDING) <=
    ROOM;
  const levels = factorNames(panels.map((row) => panelOf(row.condition, compare.name)));

  return (
    <DataTable
      label={label}
      className={clsx(!roomy && "[&_.num]:px-1.5! [&_td]:align-top!")}
      style={{ "--interval": `${interval + 1}ch` } as CSSProperties}
    >
      <thead>
        {levels.map(
          (name, level) =>
            panels.some(({ condition }) => condition[name] !== UNKNOWN) && (
              <tr key={name}>
                <td className={STICKY} />
                {[
                  ...groupBy(panels, ({ condition }) =>
                    JSON.stringify(levels.slice(0, level + 1).map((each) => condition[each])),
                  ),
                ].map(([key, own]) => (
                  <th
                    key={key}
                    scope="colgroup"
                    colSpan={own.length * width}
                    className="border-l text-center! text-ink!"
                  >
                    <Named>{own[0]!.condition[name] ?? ""}</Named>
                  </th>
                ))}
              </tr>
            ),
        )}
        <tr>
          <th scope="col" className={STICKY}>
            {compare.label}
          </th>
          {panels.map((panel) => (
            <Fragment key={panelKey(panel)}>
              <th scope="col" className="num border-l">
                {panel.metric.label}
                {panel.metric.percent && " %"}
                {roomy && <span className={clsx(BESIDE, "font-normal")}>95% CI</span>}
              </th>
              <th scope="col" className="num">
                {roomy ? tasks : "n"}
              </th>
              {columns.map((metric) => (
                <th key={metric.name} scope="col" className={clsx("num", !roomy && "whitespace-normal!")}>
                  {roomy ? metric.label : metric.short}
                  {panel.metrics[metric.name]!.metric.percent && "\u00a0%"}
                </th>
              ))}
            </Fragment>
          ))}
        </tr>
      </thead>
      {sections.map(([key, own]) => {
        const title = describeFactors(sectionOf(own[0]!), "");
        return (
          <tbody key={key}>
            {title && (
              <GroupRow span={1 + panels.length * width}>
                <Named>{title}</Named>
              </GroupRow>
            )}
            {[...groupBy(own, (row) => row.compared)].map(([name, line]) => (
              <tr key={name}>
                <th scope="row" className={STICKY}>
                  <ValueName name={name} />
                </th>
                {panels.map((panel) => {
                  const row = line.find((each) => panelKey(each) === panelKey(panel));
                  return row ? (
                    <ResultCells key={panelKey(panel)} {...{ row, columns, roomy }} comparison={comparisonOf(row)} />
                  ) : (
                    <td key={panelKey(panel)} colSpan={width} className="border-l">
                      <span className="sr-only">Not run</span>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        );
      })}
    </DataTable>
  );
}

/** The paper's main table, in as many parts as it takes for none of its columns to be cut off. */
export function MainTable({ rows, ...rest }: Props): ReactElement {
  const panels = [...groupBy(rows, (row) => factorsKey(panelOf(row.condition, rest.compare.name))).values()];
  const names = rows.reduce((most, row) => Math.max(most, Math.min(row.compared.length, 50)), 0) + 3 * PADDING;
  const parts = chunks(
    panels,
    balancedColumns(panels.length, ROOM - names, TIGHT_PANEL + TIGHT_METRIC * rest.columns.length),
  );
  return (
    <div className="space-y-3">
      {parts.map((part, at) => (
        <TablePart
          key={at}
          rows={part.flat()}
          {...rest}
          label={`Results of each condition${at ? `, part ${at + 1}` : ""}`}
        />
      ))}
    </div>
  );
}
