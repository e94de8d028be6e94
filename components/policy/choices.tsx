"use client";

import type { ReactElement } from "react";
import { QuerySelect } from "@/components/ui/query-controls";
import { BEST_FIXED, isPolicy } from "@/lib/study/policy";
import { counted, formatNumber, formatShare } from "@/lib/text/format";
import { formatValue } from "@/lib/text/metric";
import { selectorName } from "@/lib/text/selector";
import type { BlockReplay } from "@/lib/views/policy/page";
import { ConfusionMatrix } from "./confusion-matrix";

/** One policy's choices against the oracle labels. */
export function Choices({ block }: { block: BlockReplay }): ReactElement {
  const { selector, tasks, agreement, totalVariation, meanRegret } = block.inspection;
  const selectors = [...block.rows.filter(isPolicy).map((row) => row.selector), BEST_FIXED];
  const figures = [
    ["Agreement", formatShare(agreement), `with the labels of ${counted(tasks, "task")}`],
    ["Total variation", formatNumber(totalVariation, 2), "0 is the same mix, 1 no overlap"],
    ["Mean regret", formatValue(meanRegret, block.metric), "reward below each task’s best"],
  ];
  return (
    <div className="flex min-w-0 flex-col gap-2.5">
      {selectors.length > 1 && (
        <QuerySelect
          label="Policy"
          name="policy"
          value={selector}
          choices={selectors.map((value) => ({ value, label: selectorName(value) }))}
        />
      )}
      <ConfusionMatrix block={block} />
      <dl className="panel grid grow grid-cols-3 content-center gap-3 px-3 py-2 text-xs text-muted">
        {figures.map(([name, value, meaning]) => (
          <div key={name}>
            <dt className="font-medium">{name}</dt>
            <dd>
              <span className="block text-lg font-semibold text-ink tabular-nums">{value}</span> {meaning}
            </dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
