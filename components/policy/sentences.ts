import type { Answer } from "@/lib/analysis/findings/answer";
import { BEST_FIXED, CROSS_FITTED, isPolicy, ORACLE } from "@/lib/study/policy";
import type { PolicyRow } from "@/lib/study/replay";
import { describeDifference } from "@/lib/text/estimate";
import { counted, formatList, formatNumber, quoted } from "@/lib/text/format";
import { describeChange, formatValue } from "@/lib/text/metric";
import { outOf } from "@/lib/text/tally";
import type { BlockReplay } from "@/lib/views/policy/page";

const rowOf = ({ rows }: BlockReplay, selector: string): PolicyRow | undefined =>
  rows.find((row) => row.selector === selector);

/** Only policies that cover every task are ranked, since a lead on other tasks is another quantity. */
function policySentence({ rows, metric, tasks }: BlockReplay): string {
  const policies = rows
    .filter((row) => isPolicy(row) && row.delta.mean !== null)
    .sort((left, right) => right.delta.mean! - left.delta.mean!);
  const result = ({ outcome, delta }: PolicyRow): string =>
    `${outcome.n < tasks ? ` on the ${counted(outcome.n, "task")} that it covers` : ""}: ${describeDifference(delta, metric)}.`;
  const isWhole = ({ coverage }: PolicyRow): boolean => coverage === 1;
  const ahead = policies.filter(({ delta }) => delta.verdict === "better");
  const winner = ahead.find(isWhole) ?? ahead[0];
  if (winner) return `The policy ${winner.selector} beats the fixed choice${result(winner)}`;
  const [first] = policies;
  if (!first) return "No policy has been scored here yet.";
  if (policies.length === 1) {
    return `The policy ${first.selector} is not significantly better than the fixed choice${result(first)}`;
  }
  const none = "No policy is significantly better than the fixed choice";
  return policies.every(isWhole) ? `${none}; the best is ${first.selector}${result(first)}` : `${none}.`;
}

export function headline(block: BlockReplay): Answer {
  const [fixed, oracle] = [rowOf(block, BEST_FIXED)!, rowOf(block, ORACLE)!];
  const score = ({ outcome, metric }: PolicyRow): string => formatValue(outcome.mean, metric);
  return {
    lead: `On ${counted(block.tasks, "task")}, always using ${quoted(fixed.interface!)} scores ${score(fixed)}, and choosing each task’s interface in hindsight scores ${score(oracle)}.`,
    support: policySentence(block),
  };
}

/** How much of the oracle's lead noise can explain. */
export function noiseSentence(block: BlockReplay): string {
  const { metric, repeatedGap: gap } = block;
  const oracle = rowOf(block, ORACLE)!;
  if (oracle.gapClosed === null) {
    return "The oracle gains nothing here: one interface is as good as any other on every task.";
  }
  const size = (value: number): string => describeChange(value, metric).replace("+", "");
  if (!gap) {
    return (
      `Noise could explain the whole oracle gap of ${size(oracle.delta.mean!)}: reruns of one interface that disagreed as often as these ` +
      "interfaces do would give the same oracle. A second scored episode in every cell would show how much of it lasts."
    );
  }
  const { delta, outcome } = rowOf(block, CROSS_FITTED)!;
  const lasting = delta.mean!;
  const where = outcome.n < block.tasks ? ` on the ${counted(outcome.n, "task")} with repeats` : "";
  const whole = `oracle gap of ${size(gap)}${where}: choosing on some repeats and scoring on another gives ${describeChange(lasting, metric)}`;
  if (lasting <= 0) return `Noise could explain the whole ${whole}.`;
  if (size(lasting) === size(gap)) return `The repeats show no sign of noise in the ${whole}.`;
  return `Noise could explain up to ${size(gap - lasting)} of the ${whole}, and the true gap likely lies between.`;
}

export function labelsSentence({ reasons, tasks, weighs }: BlockReplay): string {
  const tie = weighs.alpha || weighs.beta ? "a tie that cost decides" : "a tie with no cost to decide it";
  const kinds: [number, string][] = [
    [reasons.oneWinner, "one interface with the highest reward"],
    [reasons.byCost, tie],
    [reasons.givenUp, "a label that gives up reward to save cost"],
    [reasons.allFail, "a failure under every interface"],
  ];
  const present = kinds.filter(([count]) => count > 0);
  const clauses = present.map(([count, kind], at) => {
    const subject = at === 0 ? outOf(count, tasks, "task") : formatNumber(count);
    return `${subject} ${count === 1 ? "has" : "have"} ${kind}`;
  });
  return formatList(clauses).replace(/^./, (first) => first.toUpperCase()) + ".";
}
