import { clsx } from "clsx";
import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { DataTable } from "@/components/ui/data-table";
import { GroupRow } from "@/components/ui/table-parts";
import type { ShownCell, ShownTable } from "@/lib/tables/shown";
import { verdictColor, VerdictMark } from "./estimates";
import { Named } from "./names";
import { ValueName } from "./value-name";

function CellContent({ cell: { text, link, title, marker, delta, muted } }: { cell: ShownCell }): ReactElement {
  const content = marker === undefined ? text : <ValueName name={marker} />;
  return (
    <span title={title} className={clsx(muted && "text-muted", delta && ["font-medium", verdictColor(delta)])}>
      {delta && <VerdictMark delta={delta} />}
      {link ? (
        <PageLink {...link} className={marker === undefined ? "quiet-link" : "hover:text-accent"}>
          {content}
        </PageLink>
      ) : (
        content
      )}
    </span>
  );
}

interface Props {
  label: string;
  table: ShownTable;
  /** The compared value whose rows stand out. */
  focus?: string | null;
}

/** Any table of `lib/tables` on a page. Its first column names the rows. */
export function PlainTable({ label, table: { columns, sections }, focus }: Props): ReactElement {
  return (
    <DataTable label={label}>
      <thead>
        <tr>
          {columns.map(({ heading, numeric }, at) => (
            <th key={at} scope="col" className={clsx(numeric && "num")}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {sections.map(({ title, rows }) => (
        <tbody key={title}>
          {title && (
            <GroupRow span={columns.length}>
              <Named>{title}</Named>
            </GroupRow>
          )}
          {rows.map(([first, ...cells], line) => (
            <tr key={line} className={clsx(focus && first!.marker === focus && "bg-accent-soft")}>
              <th scope="row" className="max-w-36 wrap-anywhere sm:max-w-80">
                <CellContent cell={first!} />
              </th>
              {cells.map((cell, at) => (
                <td key={at} className={columns[at + 1]!.numeric ? "num" : "whitespace-nowrap"}>
                  <CellContent cell={cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      ))}
    </DataTable>
  );
}
