import { mcnemarP } from "@/lib/stats/significance";
import type { Verdict } from "@/lib/study/estimate";
import { SIGNIFICANCE } from "@/lib/study/estimate";
import type { Evidence, Finding } from "@/lib/study/finding";
import { blockLink } from "@/lib/study/links";
import { signOf, spanOf } from "@/lib/study/metric";
import { groupBy } from "@/lib/system/collections";
import { describeFactors } from "@/lib/text/condition";
import { describeTransfer } from "@/lib/text/estimate";
import { counted, formatCount, quoted } from "@/lib/text/format";
import { describeChange, describeEffect, formatValue, metricPhrase } from "@/lib/text/metric";
import { outOf, tally } from "@/lib/text/tally";
import { movementWords, verdictClause, VERDICTS, verdictSentence } from "@/lib/text/verdict";
import type { Block } from "../blocks";
import { leaders, meanOf, merit } from "../means";
import { detectableBy } from "../power";
import { mixedScales } from "../reward-scales";
import type { Selection } from "../selection";
import { blockTransfer, transferRows, type TransferRow } from "../transfer";

/** From the largest loss to the largest gain. */
const byChange = (left: TransferRow, right: TransferRow): number =>
  (left.delta.mean! - right.delta.mean!) * signOf(left.metric);

const hurtLink = (row: TransferRow): Evidence => ({
  label: "Hurt tasks",
  ...blockLink("transfer", row.block, { interface: row.compared, scope: null }),
  hash: "hurt",
});

function worseFinding(row: TransferRow): Finding {
  const chance = row.hurtByChance === null ? "" : `, where a rerun alone would hurt ${formatCount(row.hurtByChance)}`;
  return {
    kind: "worse",
    tone: "bad",
    headline: `${verdictClause([row.compared], "worse", row.baseline)}.`,
    detail: `${describeTransfer(row)}. It hurt ${counted(row.hurt, "task")}${chance}.`,
    evidence: [hurtLink(row)],
  };
}

function powerFindings(rows: readonly TransferRow[]): Finding[] {
  const effects = rows.flatMap((row) => detectableBy(row.delta) ?? []);
  // Equal differences say nothing of their spread, but with so few tasks no test of their signs could succeed.
  const isHopeless = rows.every(({ delta }) => mcnemarP(0, delta.n) >= SIGNIFICANCE);
  if (effects.length === 0 && !isHopeless) return [];
  const { metric, baseline, block } = rows[0]!;
  const [least, most] = [Math.min(...effects), Math.max(...effects)];
  const from = formatValue(least, metric) === formatValue(most, metric) ? "" : `${formatValue(least, metric)} to `;
  const [headline, detail] =
    least >= (spanOf(metric) ?? Infinity)
      ? ["The study is too small to detect a change.", "Even the largest possible one would often be missed."]
      : [
          `The study can detect a change of about ${from}${describeEffect(Math.min(most, spanOf(metric) ?? most), metric)}.`,
          `A true difference from ${quoted(baseline)} of that size is found four times in five; smaller ones are often missed.`,
        ];
  const evidence = [{ label: "Tasks needed", ...blockLink("", block, { tab: "power" }) }];
  return [{ kind: "power", tone: "neutral", headline, detail, evidence }];
}

/** What one block's comparisons with its baseline show. `noun` is the compared factor's. */
export function baselineFindings(block: Block, noun: string): Finding[] {
  const tested = blockTransfer(block)
    .filter((row) => row.delta.pHolm !== null)
    .sort(byChange);
  if (tested.length === 0) return [];
  const { baseline, metric } = tested[0]!;
  const evidence = [{ label: "Transfer", ...blockLink("transfer", block.factors) }];
  const having = (verdict: Verdict): TransferRow[] => tested.filter((row) => row.delta.verdict === verdict);
  const findings = having("worse").map(worseFinding);
  for (const verdict of ["better", "higher", "lower"] as const) {
    const rows = verdict === "lower" ? having(verdict) : having(verdict).reverse();
    if (rows.length === 0) continue;
    const change = verdict === "better" ? "gain" : "change";
    const which =
      rows.length > 1
        ? `${rows.length > 2 ? "largest" : "larger"} ${change}, by ${quoted(rows[0]!.compared)},`
        : change;
    findings.push({
      kind: verdict,
      tone: VERDICTS[verdict].tone,
      headline: `${verdictClause(
        rows.map((row) => row.compared),
        verdict,
        baseline,
      )}.`,
      detail: `The ${which} is ${describeTransfer(rows[0]!)}.`,
      evidence,
    });
  }
  const unclear = having("unclear");
  if (having("worse").length === 0 && unclear.length > 0) {
    const least =
      unclear.length === 1
        ? "The change is"
        : `The ${metric.direction ? "least good" : "lowest"} is ${quoted(unclear[0]!.compared)}:`;
    findings.push({
      kind: "not-worse",
      tone: "neutral",
      headline: verdictSentence(unclear, noun, unclear.length === tested.length),
      detail: `${least} ${describeTransfer(unclear[0]!)}.`,
      evidence,
    });
  }
  return [...findings, ...powerFindings(tested)];
}

/** Counts of blocks, which pool no outcomes. Empty for a single block. */
export function blockCountFindings(selection: Selection): Finding[] {
  const contests = selection.blocks
    .map(({ members }) => members.filter((cells) => meanOf(cells).n > 0))
    .filter((scored) => scored.length > 1 && !mixedScales(scored));
  if (contests.length < 2) return [];
  const winners = contests.flatMap((scored) => leaders(scored, (cells) => merit(meanOf(cells).mean, cells.metric)));
  const wins = tally(
    winners.map(({ compared }) => compared),
    contests.length,
    "block",
  );
  const findings: Finding[] = [
    {
      kind: "leaders",
      tone: "neutral",
      headline: `The ${movementWords(selection.metric).best} ${selection.metric.kind === "reward" ? "" : "mean of "}${metricPhrase(selection.metric)} goes to ${wins}.`,
      detail: `These are counts of means, not tests${winners.length > contests.length ? ", and a tie counts for each" : ""}.`,
      evidence: [{ label: "Changes in all blocks", page: "transfer", query: { scope: "all" } }],
    },
  ];
  const rows = transferRows(selection);
  const worse = rows.filter((row) => row.delta.verdict === "worse").sort(byChange);
  for (const [name, own] of groupBy(worse, (row) => row.compared)) {
    const worst = own[0]!;
    const ran = rows.filter((row) => row.compared === name).length;
    findings.push({
      kind: "worse-elsewhere",
      tone: "bad",
      headline: `${verdictClause([name], "worse", worst.baseline)} in ${outOf(own.length, ran, "block")} where it ran.`,
      detail: `The ${["", "larger "][own.length - 1] ?? "largest "}change is ${describeChange(worst.delta.mean, worst.metric)}, in ${describeFactors(worst.block)}. Each block is tested on its own.`,
      evidence: [hurtLink(worst)],
    });
  }
  return findings;
}
