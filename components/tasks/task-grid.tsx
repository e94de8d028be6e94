"use client";

import { clsx } from "clsx";
import type { KeyboardEvent, ReactElement, ReactNode } from "react";
import { TagLink } from "@/components/causes/note-body";
import { MarkedText } from "@/components/compare/marked-text";
import { useLinks } from "@/components/shell/experiment-context";
import { useNames } from "@/components/study/names";
import { ValueName } from "@/components/study/value-name";
import { CutId } from "@/components/ui/cut-id";
import { DataTable } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { factorsKey } from "@/lib/study/condition";
import { nounOf } from "@/lib/study/factor";
import { isMove } from "@/lib/study/task-list";
import { describeFactor } from "@/lib/text/condition";
import { MISSING } from "@/lib/text/format";
import type { ListedEpisode } from "@/lib/views/tasks/episode-list";
import type { GridRow } from "@/lib/views/tasks/grid";
import type { TasksView } from "@/lib/views/tasks/page";
import { hitComparison } from "./episode-list";
import { cellText, describeCell, gridKey, lookOf, moveArrow } from "./grid-cell";

const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** The grid is one stop for Tab, and the arrow keys move within it, over any empty cell. */
function moveFocus(event: KeyboardEvent<HTMLTableSectionElement>): void {
  const from = (event.target as HTMLElement).closest<HTMLTableCellElement>("td, th");
  const [down, across] = MOVES[event.key] ?? [];
  if (!from || down === undefined || across === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const { rows } = event.currentTarget;
  const row = (from.parentElement as HTMLTableRowElement).sectionRowIndex;
  for (let far = 1; ; far++) {
    const cell = rows[row + down * far]?.cells[from.cellIndex + across * far];
    const link = cell?.querySelector("a");
    if (!cell || link) return link?.focus();
  }
}

/** The column whose mean on the task lies furthest from this one's, which is the one worth reading beside it. */
function furthest(row: GridRow, from: number): number {
  const gap = (column: number): number => {
    const cell = row.cells[column];
    return column === from || !cell ? -1 : Math.abs((cell.reward ?? NaN) - (row.cells[from]?.reward ?? NaN)) || 0;
  };
  return [...row.cells.keys()].reduce((best, column) => (gap(column) > gap(best) ? column : best), from);
}

function Found({ hit }: { hit: ListedEpisode | undefined }): ReactNode {
  if (!hit) return null;
  return (
    <p className="line-clamp-2 pb-0.5 text-xs wrap-anywhere">
      <span className="mr-2 text-muted">
        {hit.compared}, step {hit.step}
      </span>
      <MarkedText pieces={hit.snippet} look="found" />
    </p>
  );
}

interface Props {
  view: TasksView;
  rows: GridRow[];
  /** A search's best hit on each task. */
  hits: ListedEpisode[];
}

export function TaskGrid({ view, rows, hits }: Props): ReactElement {
  const { values, baseline, metric, compare, list, sides } = view;
  const links = useLinks();
  const open = (task: string, left?: string, right?: string): string =>
    links.page("compare", {
      block: factorsKey(view.block),
      task,
      left,
      right,
      ...list,
      sort: list.sort ?? "disagreement",
    });
  const hitOn = (row: GridRow): ListedEpisode | undefined => hits.find(({ taskId }) => taskId === row.id);
  const openHit = (hit: ListedEpisode): string =>
    links.page("compare", { ...hitComparison(view, hit), sort: list.sort ?? "disagreement" });
  const reference = list.versus ?? baseline ?? values[0]!;
  const openCell = (row: GridRow, column: number): string => {
    const hit = hitOn(row);
    if (hit && hit.compared === values[column]) return openHit(hit);
    return values[column] === reference || !row.cells[values.indexOf(reference)]
      ? open(row.id, values[column]!, values[furthest(row, column)]!)
      : open(row.id, reference, values[column]!);
  };
  const openRow = (row: GridRow): string => {
    const hit = hitOn(row);
    if (hit) return openHit(hit);
    // Compare chooses the sides that show how a task moved.
    if (isMove(list.pattern)) return open(row.id);
    if (list.interface !== undefined) return open(row.id, ...sides);
    const [left, right] = sides.map((name) => row.cells[values.indexOf(name)]?.reward ?? null);
    const differ = !list.pattern && left !== null && right !== null && left !== right;
    if (differ || row.cells.some((cell) => cell?.moved?.way === "hurt")) return open(row.id);
    const column = values.indexOf(reference);
    return openCell(row, row.cells[column] ? column : row.cells.findIndex(Boolean));
  };
  return (
    <>
      <DataTable label={`Tasks by ${nounOf(compare)}`}>
        <thead>
          <tr>
            <th className="w-full min-w-44">Task</th>
            {values.map((name) => (
              <th key={name} className={clsx("px-2.5! text-center!", name === list.interface && "text-ink!")}>
                <ValueName name={name} />
                {name === baseline && <span className="sr-only"> (baseline)</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody onKeyDown={moveFocus}>
          {rows.map((row, index) => (
            <tr key={row.id}>
              <th scope="row" className="max-w-0 py-1!">
                <div className="flex flex-wrap items-center gap-x-3 md:flex-nowrap">
                  <Link
                    href={openRow(row)}
                    // With the first pair comes the code that shows any of them.
                    prefetch={index === 0 || undefined}
                    tabIndex={index === 0 ? 0 : -1}
                    className={clsx(
                      "quiet-link max-w-full min-w-0 font-mono text-xs leading-6",
                      row.text && "shrink-0 md:max-w-[62%]",
                    )}
                  >
                    <CutId>{row.id}</CutId>
                  </Link>
                  <span title={row.text ?? undefined} className="truncate text-muted">
                    {row.text}
                  </span>
                  {row.tags.slice(0, 3).map((tag) => (
                    <TagLink key={tag} tag={tag} />
                  ))}
                </div>
                <Found hit={hitOn(row)} />
              </th>
              {row.cells.map((cell, column) => (
                <td key={column} className="px-1! py-0.5! text-center!">
                  {cell ? (
                    <Link
                      href={openCell(row, column)}
                      tabIndex={-1}
                      title={describeCell(cell, metric)}
                      aria-label={`${describeFactor(compare, values[column]!)}: ${describeCell(cell, metric)}`}
                      className={clsx(
                        "grid h-6 min-w-18 grid-cols-[minmax(0.875rem,1fr)_auto_minmax(0.875rem,1fr)] items-center rounded px-1 text-xs font-medium tabular-nums ring-current hover:ring-1",
                        lookOf(cell, metric),
                      )}
                    >
                      <span className="text-left font-bold">{cell.errors > 0 && "!"}</span>
                      {cellText(cell, metric)}
                      <span className="text-right text-ink">{cell.moved && moveArrow(cell.moved.way, metric)}</span>
                    </Link>
                  ) : (
                    <span title="Not run" className="text-muted">
                      {MISSING}
                    </span>
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </DataTable>
      <p className="mt-2 text-xs text-muted">
        {gridKey(view, useNames())} Arrow keys move through the grid, and Enter opens a comparison.
      </p>
    </>
  );
}
