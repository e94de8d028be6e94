import { nounOf } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import { describeP, intervalCaveat } from "@/lib/text/estimate";
import { counted } from "@/lib/text/format";
import { describeChange, formatDelta, formatRelative, metricPhrase } from "@/lib/text/metric";
import { verdictClause, verdictSentence } from "@/lib/text/verdict";
import type { Block } from "../blocks";
import type { Selection } from "../selection";
import { blockTransfer } from "../transfer";

export interface Answer {
  /** One sentence. */
  lead: string;
  /** What a reader needs to weigh it. */
  support: string | null;
}

/** What the tests against the baseline say, or without any, which member leads. `findings` are the block's. */
export function answerOf({ compare }: Selection, block: Block, findings: readonly Finding[]): Answer | null {
  const [best, power] = (["best", "power"] as const).map((kind) => findings.find((each) => each.kind === kind));
  // A bare number cannot open a sentence: `Iteration “2” is better than “1”`.
  const named = (sentence: string): string => (/^“\d/.test(sentence) ? `${compare.label} ${sentence}` : sentence);
  const rows = blockTransfer(block);
  const tested = rows
    .filter(({ delta }) => delta.pHolm !== null)
    .sort((left, right) => Math.abs(right.delta.mean!) - Math.abs(left.delta.mean!));
  if (tested.length === 0) return best ? { lead: named(best.headline), support: best.detail } : null;
  // Finding no difference says little in a study too small to find one.
  const reach = tested.every(({ delta }) => delta.verdict === "unclear") && power ? ` ${power.headline}` : "";
  if (rows.length > 1) {
    const lead = verdictSentence(tested, `${tested.length < rows.length ? "tested " : ""}${nounOf(compare.name)}`);
    return { lead: named(lead), support: `${named(best?.headline ?? "")}${reach}`.trim() || null };
  }
  const { compared, baseline, delta, metric, relative } = tested[0]!;
  const change = describeChange(delta.mean, metric);
  const outcome = metric.kind === "reward" || metric.unit !== null ? "" : ` in ${metricPhrase(metric)}`;
  const evidence = [
    relative && `${formatRelative(relative.mean)} of the baseline`,
    delta.low !== null && `95% CI ${formatDelta(delta.low, metric)} to ${formatDelta(delta.high, metric)}`,
    describeP(delta.pHolm!),
  ].filter(Boolean);
  return {
    lead: `${named(verdictClause([compared], delta.verdict, baseline))}: ${change}${outcome} on ${counted(delta.n, "paired task")}.`,
    support: `${evidence.join(", ")}${intervalCaveat(delta)}.${reach}`,
  };
}
