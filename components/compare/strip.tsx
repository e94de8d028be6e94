"use client";

import { clsx } from "clsx";
import type { ReactElement } from "react";
import { useStyles } from "@/components/shell/experiment-context";
import { themedColor, ValueName } from "@/components/study/value-name";
import { labelOf, nounOf } from "@/lib/study/factor";
import type { Query } from "@/lib/study/links";
import { styleOf } from "@/lib/study/styles";
import { MAX_COLUMNS } from "@/lib/study/task-list";
import { counted, formatNumber, MISSING } from "@/lib/text/format";
import { formatCell } from "@/lib/text/score";
import type { CompareView } from "@/lib/views/compare/page";
import type { StripRow } from "@/lib/views/compare/strip";
import { sideQuery } from "./address";

function describeDivergence(row: StripRow, reference: string | null): string {
  if (row.compared === reference) return "reference";
  if (row.shared === null) return MISSING;
  return row.parts ? `step ${formatNumber(row.shared + 1)}` : "never";
}

/** All of the task's cells at once. A bar is grey for as long as its run keeps to the reference's actions. */
export function Strip({ view, onChange }: { view: CompareView; onChange(change: Query): void }): ReactElement {
  const styles = useStyles();
  const { rows, reference } = view.strip;
  const longest = Math.max(1, ...rows.map((row) => row.steps ?? 0));
  const hasSteps = rows.some((row) => row.shared !== null);
  const columnOf = (name: string): number =>
    view.sides.findIndex(({ elsewhere, compared }) => !elsewhere && compared === name);
  const also = view.sides.slice(2).map((side) => side.compared);
  const toggle = (name: string): void => {
    const column = columnOf(name);
    if (column === -1) return onChange({ also: [...also, name] });
    if (column > 1) return onChange({ also: also.filter((other) => other !== name) });
    // The third column moves up into the place that this one leaves.
    const third = view.sides[2]!;
    onChange({ ...sideQuery(column === 0 ? "left" : "right", third, third.repeat), also: also.slice(1) });
  };
  return (
    <div
      role="region"
      aria-label={`Each ${nounOf(view.compare)} on this task`}
      tabIndex={0}
      className="panel overflow-auto px-3 py-2.5"
    >
      <table className="w-full text-xs whitespace-nowrap tabular-nums [&_td]:pl-2 sm:[&_td]:pl-3 [&_th]:font-normal [&_th+th]:pl-2 sm:[&_th+th]:pl-3">
        <thead className="text-left text-muted">
          <tr>
            <th>{rows.length > 2 ? "Show as a column" : labelOf(view.compare)}</th>
            <th className="text-right max-sm:whitespace-normal">{view.metric.short}</th>
            <th className="w-full">{view.metric.name === "steps" ? "One run" : "Steps"}</th>
            {hasSteps && <th className="text-right">Diverges at</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => {
            const shown = columnOf(row.compared) !== -1;
            const steps = row.steps ?? 0;
            const shared = row.shared ?? 0;
            return (
              <tr key={row.compared}>
                <th scope="row" className="text-left">
                  <label className={clsx("flex min-h-6 items-center gap-2 text-sm", shown && "font-medium")}>
                    {rows.length > 2 && (
                      <input
                        type="checkbox"
                        checked={shown}
                        disabled={shown ? view.sides.length === 2 : view.sides.length >= MAX_COLUMNS}
                        onChange={() => toggle(row.compared)}
                      />
                    )}
                    <ValueName name={row.compared} />
                  </label>
                </th>
                <td className="text-right">
                  {formatCell(row.reward, row.repeats.length, view.metric)}
                  {row.repeats.length > 1 && (
                    <span className="hidden text-muted sm:inline"> n={row.repeats.length}</span>
                  )}
                  {row.repeats.some((each) => each.error) && (
                    <span title="With an error" className="font-semibold text-bad">
                      {" "}
                      !
                    </span>
                  )}
                </td>
                <td title={row.steps === null ? undefined : `Repeat ${row.repeat}: ${counted(steps, "step")}`}>
                  <div className="flex min-w-14 items-center pr-7">
                    <span className="h-1 shrink-0 bg-line-strong" style={{ width: `${(100 * shared) / longest}%` }} />
                    <span
                      className="h-2 shrink-0 rounded-r-xs"
                      style={{
                        width: `${(100 * (steps - shared)) / longest}%`,
                        background: themedColor(styleOf(styles, row.compared)),
                      }}
                    />
                    <span className="w-0 pl-1.5 text-muted">{formatNumber(row.steps)}</span>
                  </div>
                </td>
                {hasSteps && <td className="text-right text-muted">{describeDivergence(row, reference)}</td>}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
