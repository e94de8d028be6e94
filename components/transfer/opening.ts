import type { Answer } from "@/lib/analysis/findings/answer";
import { countsShares, wholeCounts, type TransferRow } from "@/lib/analysis/transfer";
import { factorsKey } from "@/lib/study/condition";
import type { Verdict } from "@/lib/study/estimate";
import { nounOf } from "@/lib/study/factor";
import { signOf } from "@/lib/study/metric";
import { describeTransfer } from "@/lib/text/estimate";
import { counted, formatCount, formatList, quoted } from "@/lib/text/format";
import { movementWords, VERDICTS, verdictSentence } from "@/lib/text/verdict";
import type { AllBlocksView } from "@/lib/views/transfer/all-blocks";
import type { BlockTransferView } from "@/lib/views/transfer/page";

/** The paired members, largest change first. */
function bySize({ rows }: BlockTransferView): TransferRow[] {
  return rows
    .filter(({ delta }) => delta.n > 0)
    .sort((left, right) => Math.abs(right.delta.mean!) - Math.abs(left.delta.mean!));
}

/** The member that the user came for, or else the largest change, preferring a loss and then any that a test shows. */
export function subjectOf(view: BlockTransferView): TransferRow {
  const rows = bySize(view);
  return (
    rows.find((row) => row.compared === view.focus) ??
    rows.find(({ delta }) => delta.verdict === "worse") ??
    rows.find(({ delta }) => delta.verdict !== "unclear") ??
    rows[0]!
  );
}

/** With repeats, helped and hurt are shares of episode pairs, so whole tasks need other words. */
function movesOf(row: TransferRow): string {
  const { delta, metric } = row;
  const { helped: gains, hurt: losses } = wholeCounts(row);
  const { helped, hurt } = movementWords(metric);
  const [better, worse] = signOf(metric) > 0 ? ["raised", "lowered"] : ["lowered", "raised"];
  const all = counted(delta.n, "task");
  return !countsShares(row)
    ? `${helped} ${formatCount(gains)} and ${hurt} ${formatCount(losses)} of ${all}`
    : `${better} the mean on ${formatCount(gains)} and ${worse} it on ${formatCount(losses)} of ${all}`;
}

/** What the tests say, and then one member's whole counts of tasks. `noun` is the compared factor's. */
export function opening(view: BlockTransferView, noun: string): Answer {
  const subject = subjectOf(view);
  const { compared, delta } = subject;
  const rows = compared === view.focus ? [subject] : bySize(view);
  const change = { bad: "clear loss", good: "clear gain", neutral: "change" }[VERDICTS[delta.verdict].tone];
  const who = rows.length === 1 ? "It" : `${quoted(compared)}${delta.mean ? `, with the largest ${change},` : ""}`;
  return { lead: verdictSentence(rows, noun), support: `${who} ${movesOf(subject)}: ${describeTransfer(subject)}.` };
}

/** The one overall result, if there is one. Otherwise a count of the blocks' own tests, which pools nothing. */
export function openingAcross({ rows, overall, across }: AllBlocksView, noun: string): Answer {
  const averaging =
    across && `Overall averages each task’s changes across ${nounOf(across)}, so each task counts once.`;
  if (new Set(overall.map(({ block }) => factorsKey(block))).size === 1) {
    const size = overall.length === 1 && overall[0]!.delta.n > 0 ? `${describeTransfer(overall[0]!)}. ` : "";
    return { lead: `Across ${nounOf(across!)}: ${verdictSentence(overall, noun)}`, support: size + averaging };
  }
  const tested = rows.filter(({ delta }) => delta.pHolm !== null);
  const counts = (Object.keys(VERDICTS) as Verdict[]).flatMap((verdict) => {
    const count = tested.filter(({ delta }) => delta.verdict === verdict).length;
    const word = verdict === "unclear" ? "not significantly different" : verdict;
    return count === 0 ? [] : `${formatCount(count)} ${count === 1 ? "is" : "are"} ${word}`;
  });
  const { baseline } = rows[0]!;
  return {
    lead:
      tested.length === 0
        ? verdictSentence(rows, noun)
        : `Of ${counted(tested.length, "comparison")} with ${quoted(baseline)}, ${formatList(counts)}.`,
    support: `Each block is tested on its own. ${averaging ?? ""}`.trim(),
  };
}
