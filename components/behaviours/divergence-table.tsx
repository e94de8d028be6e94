import type { ReactElement } from "react";
import { TasksLink } from "@/components/study/tasks-link";
import { ValueName } from "@/components/study/value-name";
import { DataTable } from "@/components/ui/data-table";
import { NumberHeadings } from "@/components/ui/table-parts";
import type { Divergence } from "@/lib/analysis/tasks/divergence";
import type { Factors } from "@/lib/study/condition";
import { labelOf } from "@/lib/study/factor";
import { PARTINGS } from "@/lib/study/task-list";
import { formatCount, formatNumber } from "@/lib/text/format";

interface Props {
  block: Factors;
  compare: string;
  rows: readonly Divergence[];
}

export function DivergenceTable({ block, compare, rows }: Props): ReactElement {
  return (
    <DataTable label="When runs diverge">
      <thead>
        <tr>
          <th scope="col">{labelOf(compare)}</th>
          <NumberHeadings headings={["Pairs", "At the first step", "Later", "Never", "Median step"]} />
        </tr>
      </thead>
      <tbody>
        {rows
          .filter(({ pairs }) => pairs > 0)
          .map(({ compared, pairs, counts, medianStep }) => (
            <tr key={compared}>
              <th scope="row">
                <ValueName name={compared} />
              </th>
              <td className="num">{formatNumber(pairs)}</td>
              {PARTINGS.map((when) => (
                <td key={when} className="num">
                  {counts[when] === 0 ? (
                    0
                  ) : (
                    <TasksLink block={block} query={{ view: "episodes", of: compared, parts: when }}>
                      {formatNumber(counts[when])}
                    </TasksLink>
                  )}
                </td>
              ))}
              <td className="num">{formatCount(medianStep)}</td>
            </tr>
          ))}
      </tbody>
    </DataTable>
  );
}
