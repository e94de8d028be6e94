// What the figure and the table of causes have in common.
import { countCauses, type CauseRow, type Causes } from "@/lib/analysis/causes/causes";
import { pairingsOf } from "@/lib/analysis/pairing";
import { whyNoBaseline } from "@/lib/analysis/selection";
import { sum } from "@/lib/stats/sample";
import { metricPhrase } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import { agreementSentence, agreementsShown, provenanceSentence } from "../cause-words";
import { baselineName, settingOf, type CaptionSentence } from "./captions";
import { chosenInOrder, conditionOf, membersBehind, nothingToShow, type OutputRequest } from "./request";
import { sampleSentences } from "./sample";

export interface CauseEvidence {
  causes: Causes;
  /** Those to show, in order. */
  rows: CauseRow[];
  /** The caption's first sentence, and its last ones. */
  title: string;
  method: CaptionSentence[];
}

export async function causeEvidence(request: OutputRequest): Promise<CauseEvidence> {
  const { selection, options, stored } = request;
  const causes = countCauses(selection, await stored.labels(), options.labelled_by);
  const rows = chosenInOrder(request, causes.rows, (row) => conditionOf(selection, row));
  const { hurt, hurtIs } = movementWords(selection.metric);
  if (rows.every(({ labelled }) => labelled === 0)) {
    throw nothingToShow(
      whyNoBaseline(selection) ?? `No ${hurt} task has a cause yet. Tag episodes, or run "skillalign annotate".`,
    );
  }
  const shown = new Set([selection.baseline, ...rows.map((row) => row.compared)]);
  const conditions = membersBehind(selection, rows).filter(({ compared }) => shown.has(compared));
  const pairings = selection.blocks.flatMap(pairingsOf).filter(({ cells }) => conditions.includes(cells));
  const named = sum(rows.map(({ cause, cells }) => (cause === null ? 0 : cells.length)));
  const labelled = sum(rows.map((row) => (row.cause === null ? row.labelled : 0)));
  const setting = settingOf(
    request,
    rows.map(({ block }) => block),
  );
  return {
    causes,
    rows,
    title: `Causes among the ${hurt} tasks${setting}.`,
    method: [
      `A task is ${hurt} when its mean ${metricPhrase(selection.metric)} is ${hurtIs} than under ${baselineName(request)}.`,
      named > labelled && "A task with several causes counts once for each.",
      provenanceSentence(causes),
      ...agreementsShown(causes).map(agreementSentence),
      sampleSentences(request, conditions, { counts: pairings.map(({ tasks }) => tasks.length), noun: "paired task" }),
    ],
  };
}
