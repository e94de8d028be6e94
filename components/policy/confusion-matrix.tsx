"use client";

import { clsx } from "clsx";
import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { ValueName } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { counted, formatNumber } from "@/lib/text/format";
import { selectorName } from "@/lib/text/selector";
import type { BlockReplay } from "@/lib/views/policy/page";

/** Light enough for text to keep its contrast in both themes. */
const DARKEST_PERCENT = 38;
/** With more interfaces than this, those that nobody chose are left out. */
const FULL_SIZE = 5;

export function ConfusionMatrix({ block }: { block: BlockReplay }): ReactElement {
  const { interfaces, inspection } = block;
  const { confusion, selector } = inspection;
  const all = interfaces.map((_, at) => at);
  const keepAll = interfaces.length <= FULL_SIZE;
  const rows = all.filter((label) => keepAll || confusion[label]!.some(Boolean));
  const columns = all.filter((chosen) => keepAll || confusion.some((row) => row[chosen]));
  const most = confusion.flat().reduce((max, count) => Math.max(max, count), 1);

  const cell = (label: string, chosen: string, count: number): ReactElement => {
    const isOpen = inspection.label === label && inspection.chosen === chosen;
    const box = clsx("block rounded px-2 py-1.5 text-center tabular-nums", label === chosen && "font-semibold");
    if (count === 0) return <span className={clsx(box, "text-muted")}>0</span>;
    return (
      <PageLink
        page="policy"
        query={{ policy: selector, label, chosen }}
        hash="choices"
        aria-label={`${counted(count, "task")} labelled ${label} and given ${chosen}`}
        aria-current={isOpen || undefined}
        className={clsx(box, "ring-accent hover:ring-1", isOpen && "ring-2!")}
        style={{
          background: `color-mix(in srgb, var(--color-accent) ${4 + ((DARKEST_PERCENT - 4) * count) / most}%, transparent)`,
        }}
      >
        {formatNumber(count)}
      </PageLink>
    );
  };
  return (
    <DataTable label="Confusion matrix">
      <thead>
        <tr>
          <th scope="col" rowSpan={2} className="align-bottom!">
            Oracle label
          </th>
          <th
            scope="colgroup"
            colSpan={columns.length}
            className="border-b-0! pb-0! text-center! whitespace-normal! wrap-anywhere"
          >
            {selectorName(selector)} chose
          </th>
        </tr>
        <tr>
          {columns.map((chosen) => (
            <th key={chosen} scope="col" className="min-w-14 px-1.5! text-center!">
              <ValueName name={interfaces[chosen]!} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((label) => (
          <tr key={label}>
            <th scope="row">
              <ValueName name={interfaces[label]!} />
            </th>
            {columns.map((chosen) => (
              <td key={chosen} className="p-1!">
                {cell(interfaces[label]!, interfaces[chosen]!, confusion[label]![chosen]!)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}
