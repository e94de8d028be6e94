import type { ReactElement } from "react";
import { CostSelect } from "@/components/study/cost-select";
import { Warnings } from "@/components/study/answer";
import { Sentence } from "@/components/study/sentence";
import { Code, EmptyState, PageHeader } from "@/components/ui/page";
import type { CostChart, CostPoint } from "@/lib/charts/kinds/cost/chart";
import { distinctTitles } from "@/lib/text/condition";
import { quoted } from "@/lib/text/format";
import { describeAmount, metricPhrase } from "@/lib/text/metric";
import type { CostView } from "@/lib/views/cost/page";
import { CostResults } from "./cost-results";

function frontierSentence({ panels: [panel] }: CostChart, { metric, cost }: CostView): string {
  const { points } = panel!;
  const placed = points.filter(({ factors }) => Object.keys(factors).length > 0);
  const apart = distinctTitles(placed.map(({ factors }) => factors));
  const frontier = points.filter((point) => point.frontier).sort((left, right) => left.cost!.mean - right.cost!.mean);
  const subject = `${metric.label} against ${metricPhrase(cost!)} per episode.`;
  if (frontier.length === 0) {
    return metric.direction
      ? subject
      : `${subject} There is no frontier until ${metricPhrase(metric)} has a direction.`;
  }
  const describe = (point: CostPoint): string => {
    const where = apart[placed.indexOf(point)];
    return `${quoted(point.compared)}${where ? ` in ${quoted(where)}` : ""} (${describeAmount(point.outcome.mean, panel!.metric)} for ${describeAmount(point.cost!.mean, cost!)})`;
  };
  const [cheapest, best] = [frontier[0]!, frontier.at(-1)!];
  return cheapest === best
    ? `Nothing is cheaper or better than ${describe(best)}.`
    : `The frontier, where nothing is both cheaper and better, runs from ${describe(cheapest)} to ${describe(best)}.`;
}

export function CostPage({ view }: { view: CostView }): ReactElement {
  const { cost, costs, chart } = view;
  const actions = <CostSelect cost={cost} costs={costs} />;
  if (cost === null || chart === null) {
    return (
      <>
        <PageHeader title="Cost" actions={actions}>
          What each condition earns against what it costs.
        </PageHeader>
        {cost === null ? (
          <EmptyState title="The logs report no cost">
            <p>
              Give episodes any of <Code>context_tokens</Code>, <Code>input_tokens</Code>, <Code>cost_usd</Code>,{" "}
              <Code>steps</Code> or <Code>duration_s</Code>. If the logs use another name, import them with, for
              example, <Code>--map input_tokens=usage.prompt_tokens</Code>.
            </p>
          </EmptyState>
        ) : (
          <EmptyState title="No condition has both a cost and a score">
            <p>Set Unscored to “Score 0” to count episodes that ended without a reward, or show all tasks.</p>
          </EmptyState>
        )}
      </>
    );
  }
  return (
    <>
      <PageHeader title="Cost" actions={actions}>
        <Sentence>{frontierSentence(chart, view)}</Sentence>
      </PageHeader>
      <Warnings findings={view.caveats} page="cost" />
      <CostResults view={view} />
    </>
  );
}
