// What the transfer figure and table have in common.
import { acrossFactor } from "@/lib/analysis/across";
import { whyNoBaseline } from "@/lib/analysis/selection";
import type { TransferRow } from "@/lib/analysis/transfer";
import { nounOf } from "@/lib/study/factor";
import { metricPhrase } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import { baselineName, settingOf, type CaptionSentence } from "./captions";
import { chosenInOrder, conditionOf, membersBehind, nothingToShow, type OutputRequest } from "./request";
import { sampleSentences } from "./sample";

export interface TransferEvidence {
  /** Those to show, in order. */
  rows: TransferRow[];
  /** The caption's first sentence. */
  title: string;
  /** How an overall difference was reached, if the rows are that. */
  overall: CaptionSentence;
  /** What the counts of tasks mean. */
  counts: string;
  sample: string;
}

function countsSentences(request: OutputRequest, rows: readonly TransferRow[]): string {
  const { metric } = request.selection;
  const baseline = baselineName(request);
  const words = movementWords(metric);
  const isShare = ({ hurt, helped, fell, rose }: TransferRow): boolean =>
    hurt + helped !== fell + rose || hurt % 1 !== 0;
  const pairs = rows[0]!.parts
    ? "; it counts by its share of episode pairs, averaged likewise"
    : "; with repeats it counts by its share of episode pairs";
  const meaning = `A task is ${words.hurt} when its ${metricPhrase(metric)} ${/s$/.test(metric.label) ? "are" : "is"} ${words.hurtIs} than under ${baseline} and ${words.helped} when ${words.hurtIs === "lower" ? "higher" : "lower"}`;
  const chance = rows.flatMap((row) => row.parts ?? row).some((row) => row.hurtByChance !== null);
  const noise = chance
    ? `Hurt by chance is what rerunning ${baseline} would hurt.`
    : `Without repeats of ${baseline}, harm to a single task may be chance.`;
  return `${meaning}${rows.some(isShare) ? pairs : ""}.${metric.direction ? ` ${noise}` : ""}`;
}

function overallSentence({ selection, options }: OutputRequest): CaptionSentence {
  if (options.across === undefined) return null;
  const { name } = acrossFactor(selection, options.across);
  return name === "benchmark"
    ? "The overall difference weights every task of every benchmark equally."
    : `The overall difference averages each task's differences across ${nounOf(name)}, wherever both sides ran, and then tests those averages, so each task counts once.`;
}

export function transferEvidence(request: OutputRequest, all: readonly TransferRow[]): TransferEvidence {
  const { selection } = request;
  const rows = chosenInOrder(request, all, (row) => conditionOf(selection, row)).map((row) => ({
    ...row,
    parts: row.parts && chosenInOrder(request, row.parts, ({ block }) => block),
  }));
  const noun = nounOf(selection.compare.name);
  if (rows.length === 0) {
    throw nothingToShow(
      whyNoBaseline(selection) ??
        `There is no ${noun} to compare with the baseline "${selection.baseline}". Name another with --baseline.`,
    );
  }
  const own = rows.flatMap((row) => row.parts ?? row);
  const shown = new Set(own.map((row) => row.compared));
  const conditions = membersBehind(selection, own).filter(
    ({ compared }) => shown.has(compared) || compared === selection.baseline,
  );
  const subject = selection.compare.name === "interface" ? "Transfer from skills" : `The effect of ${noun}`;
  const tested = rows.filter(({ delta }) => delta.method !== "different-scales");
  return {
    rows,
    title: `${subject}${settingOf(
      request,
      rows.map(({ block }) => block),
    )}.`,
    overall: overallSentence(request),
    counts: countsSentences(request, rows),
    sample: sampleSentences(request, conditions, { counts: tested.map(({ delta }) => delta.n), noun: "paired task" }),
  };
}
