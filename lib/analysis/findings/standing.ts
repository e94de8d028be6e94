import { panelOf } from "@/lib/study/condition";
import type { TestedDifference } from "@/lib/study/estimate";
import { nounOf } from "@/lib/study/factor";
import type { Evidence, Finding } from "@/lib/study/finding";
import { blockLink, filtersFor } from "@/lib/study/links";
import { signOf, type Metric } from "@/lib/study/metric";
import { describeDifference } from "@/lib/text/estimate";
import { counted, quoted, shortList } from "@/lib/text/format";
import { describeAmount, describeEffect, metricPhrase } from "@/lib/text/metric";
import { outOf } from "@/lib/text/tally";
import { movementWords, VERDICTS } from "@/lib/text/verdict";
import type { Block } from "../blocks";
import { beyondTolerance, type Cells } from "../cells";
import { leaders, meanOf, merit } from "../means";
import { allPairs, MATRIX_LIMIT, pairBetween } from "../pairs";
import { usualMargin } from "../power";
import { isPartial } from "../results";
import { mixedScales } from "../reward-scales";
import type { Selection } from "../selection";
import { blockTransfer } from "../transfer";

/** Another member of the block, with the leader's paired lead over it. */
interface Rival {
  cells: Cells;
  lead: TestedDifference;
}

const meritOf = (cells: Cells): number | null => merit(meanOf(cells).mean, cells.metric);

/** The comparisons with the baseline are a smaller family than all pairs, so they may find what those do not. */
function baselineTestSeparates(block: Block, ...pair: Cells[]): boolean {
  const names = pair.map(({ compared }) => compared);
  return blockTransfer(block).some(
    ({ compared, baseline, delta }) =>
      delta.verdict !== "unclear" && names.includes(compared) && names.includes(baseline),
  );
}

function bestFinding(block: Block, best: Cells, rivals: readonly Rival[], noun: string): Finding {
  const { compared: name, metric } = best;
  const outcome = meanOf(best);
  const amount = describeAmount(outcome.mean, metric);
  const score = `${amount} on ${counted(outcome.n, "task")}`;
  const tasks = { label: "Tasks", ...blockLink("tasks", block.factors, { interface: name }) };
  const plain = { kind: "best", tone: "neutral", evidence: [tasks] } satisfies Partial<Finding>;
  if (rivals.length === 0) {
    const has = metric.kind === "reward" ? "scores" : `has a mean ${metricPhrase(metric)} of`;
    return {
      ...plain,
      headline: `${quoted(name)} ${has} ${score}.`,
      detail: `There is no other ${noun} to compare it with.`,
    };
  }
  const { cells: next, lead } = rivals[0]!;
  const tied = leaders([best, ...rivals.map(({ cells }) => cells)], meritOf).map(({ compared }) => quoted(compared));
  const top = `${movementWords(metric).best} ${metricPhrase(metric)}`;
  const opening =
    tied.length > 1
      ? `${shortList(tied)} tie for the ${top}, ${amount}`
      : `${quoted(name)} ${metric.kind === "reward" ? "scores highest" : `has the ${top}`}, ${score}`;
  if (lead.pHolm === null) {
    const detail = `It shares ${counted(lead.n, "scored task")} with ${quoted(next.compared)}, too few for a test.`;
    return { ...plain, headline: `${opening}.`, detail };
  }
  // On the tasks that both have, the leader may even trail.
  const trails = lead.verdict !== "unclear" && lead.mean! * signOf(metric) < 0;
  const against = `is ${VERDICTS[lead.verdict].relation} ${quoted(next.compared)}${rivals.length > 1 ? ", which comes next" : ""}`;
  const shared = trails || lead.n < outcome.n ? `on the ${counted(lead.n, "task")} that both have it ` : "";
  const leads = lead.verdict !== "unclear" && !trails;
  const isPlainTie = lead.verdict === "unclear" && tied.length > 1 && !shared;
  const adjusted =
    lead.verdict === "unclear" && baselineTestSeparates(block, best, next) ? "after adjusting for all pairs " : "";
  const ending = isPlainTie ? "" : `, ${leads ? "and" : "but"} ${adjusted}${shared}${against}`;
  const pairs: Evidence = { label: "All pairs", ...blockLink("transfer", block.factors, { tab: "pairs" }) };
  return {
    kind: "best",
    tone: trails ? "warn" : VERDICTS[lead.verdict].tone,
    headline: `${opening}${ending}.`,
    detail: `${quoted(name)} minus ${quoted(next.compared)}: ${describeDifference(lead, metric)}.`,
    evidence: [tasks, ...(block.members.length > 2 ? [pairs] : [])],
  };
}

/** A difference that is merely not significant is no match: that needs the whole interval within the margin. */
function cheapestFinding(
  selection: Selection,
  block: Block,
  best: Cells,
  rivals: readonly Rival[],
  cost: Metric,
): Finding[] {
  const costOf = (cells: Cells): number => meanOf(cells.on(cost)).mean ?? NaN;
  const price = (cells: Cells): string => describeAmount(costOf(cells), cost);
  const partly = (...all: Cells[]): string =>
    all
      .filter((cells) => isPartial(meanOf(cells.on(cost)), meanOf(cells)))
      .map(
        (cells) =>
          ` The cost of ${quoted(cells.compared)} is known for ${outOf(meanOf(cells.on(cost)).n, meanOf(cells).n, "task")}.`,
      )
      .join("");
  const cheaper = rivals
    .filter(({ cells, lead }) => costOf(cells) < costOf(best) && lead.pHolm !== null)
    .sort((left, right) => costOf(left.cells) - costOf(right.cells));
  if (cheaper.length === 0) return [];

  const { metric } = best;
  const [leader, margin] = [quoted(best.compared), usualMargin(best)];
  const query = { ...filtersFor(panelOf(block.factors, selection.compare.name)), where: selection.options.where };
  const shared = {
    kind: "cheapest",
    tone: "neutral",
    evidence: [{ label: "Cost", page: "cost", query }],
  } satisfies Partial<Finding>;
  const open = cheaper.filter(({ lead }) => lead.verdict !== "better");
  const match = open.find(({ lead }) => lead.high !== null && lead.high < margin);
  const { cells, lead } = match ?? open[0] ?? {};
  if (!cells || !lead) {
    const detail = `It takes ${price(best)} a task, and is ${VERDICTS.better.relation} each cheaper ${nounOf(selection.compare.name)} tested.`;
    return [{ ...shared, headline: `Nothing cheaper matches ${leader}.`, detail: detail + partly(best) }];
  }
  const name = quoted(cells.compared);
  const possible =
    lead.high === null
      ? "too few tasks differ to say how much it loses"
      : `may lose up to ${describeEffect(lead.high, metric)}`;
  return [
    {
      ...shared,
      headline: match
        ? `${name} is the cheapest that is as good as ${leader}, to within ${describeEffect(margin, metric)}.`
        : `${name} costs less than ${leader}, but ${possible}.`,
      detail: `It takes ${price(cells)} a task, against ${price(best)}. ${leader} minus ${name}: ${describeDifference(lead, metric)}.${partly(cells, best)}`,
    },
  ];
}

/**
 * Which member leads, and the cheapest that keeps up with it. The leader is picked after seeing the data, so its
 * comparisons are adjusted among all pairs.
 */
export function standingFindings(selection: Selection, block: Block, cost: Metric | null): Finding[] {
  const [best, ...rest] = block.members
    .filter((cells) => meanOf(cells).n > 0)
    .sort((left, right) => beyondTolerance(meritOf(right)! - meritOf(left)!));
  if (!best || mixedScales(block.members)) return [];
  const pairs = allPairs(block, block.members.length > MATRIX_LIMIT ? best : undefined);
  const rivals = rest.map((cells) => ({ cells, lead: pairBetween(pairs, best.compared, cells.compared)! }));
  return [
    bestFinding(block, best, rivals, nounOf(selection.compare.name)),
    ...(cost && best.metric.kind === "reward" ? cheapestFinding(selection, block, best, rivals, cost) : []),
  ];
}
