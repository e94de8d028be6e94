// What the outputs about policies have in common.
import { sum } from "@/lib/stats/sample";
import { factorsKey, type Factors } from "@/lib/study/condition";
import { BUILT_IN_SELECTORS, ORACLE, WEIGHT_SYMBOLS } from "@/lib/study/policy";
import type { LabelRow, PolicyRow, Replay } from "@/lib/study/replay";
import { groupBy } from "@/lib/system/collections";
import type { UserError } from "@/lib/system/errors";
import { displayName } from "@/lib/text/condition";
import { formatList } from "@/lib/text/format";
import { chosenInOrder, hidesRivals, membersBehind, nothingToShow, type OutputRequest } from "./request";
import { sampleSentences, scalesSentence } from "./sample";

export function noOracle(request: OutputRequest): UserError {
  return nothingToShow(
    scalesSentence(request) || "No task is scored under every interface of a block, so there is no oracle.",
  );
}

/** The oracle chooses among all of a block's interfaces, whichever are shown. */
export function replaySample(request: OutputRequest, rows: readonly { block: Factors }[], counts: number[]): string {
  return sampleSentences(request, membersBehind(request.selection, rows), { counts, noun: "shared task" });
}

const TERMS = [
  { weight: "alpha", letter: "C", cost: "context tokens" },
  { weight: "beta", letter: "T", cost: "steps" },
] as const;

/** Names only the terms that were used, since a block whose logs lack a cost goes without it. */
function utilitySentence(request: OutputRequest, weighs: Replay["weighs"]): string {
  const opening = `The oracle takes the interface${hidesRivals(request) ? ", shown or not," : ""} with the highest`;
  const used = TERMS.filter(({ weight }) => weighs[weight] !== "nowhere");
  if (used.length === 0) return `${opening} reward.`;
  const formula = used.map(({ weight, letter }) => ` − ${WEIGHT_SYMBOLS[weight]}${letter}`).join("");
  const costs = used.map(({ weight, cost }) => (weighs[weight] === "partly" ? `${cost} where logged` : cost));
  const weights = used.map(({ weight }) => `${WEIGHT_SYMBOLS[weight]} = ${request.options[weight]}`).join(", ");
  return `${opening} utility R${formula} (${formatList(["reward", ...costs])}; ${weights}).`;
}

/** What these rows' policies were trained on, under their display names. Captions are short, so like ones share a sentence. */
export function trainingOf({ options }: OutputRequest, rows: readonly PolicyRow[]): string[] {
  const byPhrase = groupBy(
    rows.filter((row) => row.trainedOn !== null),
    (row) => row.trainedOn!,
  );
  return Array.from(byPhrase, ([phrase, own]) => {
    const names = [...new Set(own.map((row) => displayName(options.names, row.selector)))];
    return `${names.length > 1 ? "Each of the policies" : "The policy"} ${formatList(names)} ${phrase}.`;
  });
}

export interface LabelsEvidence {
  /** Those to show, in order. */
  rows: LabelRow[];
  /** How the oracle chooses, and what the policies were trained on. */
  method: string;
  /** Whether a policy lacks some of its block's tasks. */
  partial: boolean;
  sample: string;
}

export async function labelsEvidence(request: OutputRequest, all: readonly LabelRow[]): Promise<LabelsEvidence> {
  const replay = await request.stored.replay();
  const keyOf = ({ block }: { block: Factors }): string => factorsKey(block);
  const labelled = groupBy(
    all.filter(({ selector }) => selector === ORACLE),
    keyOf,
  );
  const tasksIn = (key: string): number => sum((labelled.get(key) ?? []).map(({ count }) => count));
  const selectors = groupBy(
    all.filter((row) => tasksIn(keyOf(row)) > 0),
    (row) => keyOf(row) + row.selector,
  );
  const rows = chosenInOrder(request, [...selectors.values()], ([first]) => first!.block).flatMap((own) => [
    ...chosenInOrder(
      request,
      own.filter((row) => row.interface !== null),
      (row) => ({ interface: row.interface! }),
    ),
    ...own.filter((row) => row.interface === null && !hidesRivals(request)),
  ]);
  if (rows.length === 0) throw noOracle(request);
  const blocks = new Set(rows.map(keyOf));
  const policies = replay.rows.filter((row) => blocks.has(keyOf(row)) && !BUILT_IN_SELECTORS.includes(row.selector));
  return {
    rows,
    method: [utilitySentence(request, replay.weighs), ...trainingOf(request, policies)].join(" "),
    partial: policies.some(({ coverage }) => coverage! < 1),
    sample: replaySample(request, rows, [...blocks].map(tasksIn)),
  };
}
