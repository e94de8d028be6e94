import { clsx } from "clsx";
import type { ReactElement } from "react";
import { TasksLink } from "@/components/study/tasks-link";
import { isPartial, type ResultRow } from "@/lib/analysis/results";
import { describeMethod, formatInterval } from "@/lib/text/estimate";
import { counted, formatNumber } from "@/lib/text/format";
import { formatValue } from "@/lib/text/metric";
import { describeUnscored } from "@/lib/text/unscored";

/** For what goes under a number where there is no room beside it. */
export const BELOW = "block text-[0.6875rem]! leading-tight";

interface Props {
  row: ResultRow;
  roomy: boolean;
}

export function MeanLink({ row: { block, compared, outcome, metric, best } }: { row: ResultRow }): ReactElement {
  const mean = formatValue(outcome.mean, metric);
  return (
    <TasksLink block={block} query={{ interface: compared }} title={describeMethod(outcome)}>
      {best ? <strong>{mean}</strong> : mean}
    </TasksLink>
  );
}

export function TasksCell({ row, roomy }: Props): ReactElement {
  const { block, outcome, missingTasks, unscored } = row;
  return (
    <td className="num text-muted" title={counted(row.episodes, "episode")}>
      {missingTasks > 0 ? (
        <span className="text-warn" title={`Lacks a score for ${counted(missingTasks, "task")} that others have`}>
          {formatNumber(outcome.n)}*
        </span>
      ) : (
        formatNumber(outcome.n)
      )}
      {unscored > 0 && (
        <TasksLink
          block={block}
          query={{ interface: row.compared, pattern: "unscored", unscored: null }}
          title={`${counted(unscored, "unscored episode")}: ${describeUnscored([row.unscoredBecause])}`}
        >
          <span className={clsx("text-xs", roomy ? "ml-1.5" : BELOW)}>({formatNumber(unscored)})</span>
        </TasksLink>
      )}
    </td>
  );
}

export function MetricCell({ row, name, roomy }: Props & { name: string }): ReactElement {
  const { metric, ...estimate } = row.metrics[name]!;
  const partly = isPartial(estimate, row.outcome) && (
    <span className={clsx("text-xs text-warn", roomy ? "mr-2" : BELOW)}>n = {formatNumber(estimate.n)}</span>
  );
  return (
    <td
      className="num"
      title={`${formatInterval(estimate, (end) => formatValue(end, metric))}\n${describeMethod(estimate)}`}
    >
      {roomy && partly}
      {formatValue(estimate.mean, metric)}
      {!roomy && partly}
    </td>
  );
}
