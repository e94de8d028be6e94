import { existsSync } from "node:fs";
import { whyEmpty, whyNoBaseline, withinFocus, type Selection } from "@/lib/analysis/selection";
import { PEOPLE } from "@/lib/analysis/causes/labels";
import type { Experiment } from "@/lib/db/experiments";
import { readCodebooks } from "@/lib/db/notes";
import type { ChatMessage } from "@/lib/llm/client";
import { loadTokenCounter, type CountTokens } from "@/lib/llm/tokens";
import { masked } from "@/lib/secrets/mask";
import { sum } from "@/lib/stats/sample";
import { hasCauses, isSameCodebook, type Codebook } from "@/lib/study/codebook";
import { MAX_AUTHOR_LENGTH, type StoredNote } from "@/lib/study/note";
import { UserError } from "@/lib/system/errors";
import { counted } from "@/lib/text/format";
import { pairExcerpt } from "@/lib/trajectory/pair-excerpt";
import { readCodebook } from "./codebook-file";
import type { AnnotateOptions } from "./options";
import { readPair, worklistOf, type HurtPair, type Worklist } from "./pairs";
import { diagnosisPrompt, labelPrompt, proposalPrompt } from "./prompts";
import { citable } from "./verify";

/** How many pairs a model reads before it proposes a codebook. */
const PAIRS_SAMPLED = 24;
/** What a codebook and a diagnosis are reckoned at before they exist. */
const [CODEBOOK_TOKENS, DIAGNOSIS_TOKENS] = [400, 60];

/** All that is known before the first request. Making it writes nothing and asks nothing. */
export interface Plan extends Omit<Worklist, "waiting" | "stored"> {
  selection: Selection;
  options: AnnotateOptions;
  countTokens: CountTokens;
  /** Those to label, and those to read for a codebook. */
  pairs: HurtPair[];
  sample: HurtPair[];
  /** Those passed over, because the worse episode's log holds nothing to cite. */
  empty: number;
  /** Null while the model has yet to propose one. */
  codebook: Codebook | null;
  /** The labels that `restart` gives up. */
  forgotten: number;
  requests: number;
  inputTokens: number;
  firstPrompt: ChatMessage[] | null;
}

/** The user's, the model's own, or another model's, so that the two can be compared. */
async function chooseCodebook(
  experiment: Experiment,
  options: AnnotateOptions,
  labels: StoredNote[],
): Promise<Codebook | null> {
  const given = options.codebook === undefined ? null : await masked(await readCodebook(options.codebook));
  if (options.restart) return given;
  const stored = await readCodebooks(experiment);
  const own = stored.get(options.model);
  const codebook = given ?? own ?? [...stored.values()][0] ?? null;
  const tags = labels.flatMap((label) => label.tags);
  if (tags.length === 0 || (codebook && (own ? isSameCodebook(own, codebook) : hasCauses(codebook, tags)))) {
    return codebook;
  }
  throw new UserError(
    `${options.model} has ${counted(tags.length, "label")} from another codebook, and the two cannot be counted together. ` +
      `${own ? "Leave out --codebook" : "Give that one with --codebook"} to go on, or add --restart to forget them.`,
  );
}

function requireOptions({ model, save_codebook: file }: AnnotateOptions): void {
  if (model.trim() !== model || model.toLowerCase() === PEOPLE || model.length > MAX_AUTHOR_LENGTH) {
    throw new UserError(`"${model.slice(0, 80)}" cannot be a model's name here. Serve it under another.`);
  }
  if (file === undefined) return;
  if (!/\.ya?ml$/i.test(file)) throw new UserError(`The codebook's file must end in .yaml; found "${file}".`);
  if (existsSync(file)) throw new UserError(`${file} exists already. Name a new file.`);
}

export async function planAnnotation(
  experiment: Experiment,
  given: Selection,
  options: AnnotateOptions,
  onProgress: (done: number, total: number) => void = () => {},
): Promise<Plan> {
  requireOptions(options);
  const selection = withinFocus(given);
  const refusal = whyEmpty(selection) ?? whyNoBaseline(selection);
  if (refusal) throw new UserError(refusal);
  const { waiting, stored, ...counts } = await worklistOf(experiment, selection, options);
  const codebook = await chooseCodebook(experiment, options, stored);
  const countTokens = await loadTokenCounter();

  // Only sizes are kept, and each pair is read again when it is asked, so that memory does not grow with their number.
  const toLabel = options.save_codebook === undefined ? (options.limit ?? Infinity) : 0;
  const toSample = codebook ? 0 : PAIRS_SAMPLED;
  const sized: { pair: HurtPair; tokens: number }[] = [];
  let [empty, first] = [0, ""];
  for (const pair of waiting) {
    if (sized.length >= Math.max(toLabel, toSample)) break;
    const log = await readPair(experiment, pair);
    if (log.worse.steps.length > 0 || citable(log.worse, null).length > 0) {
      const { json, tokens } = pairExcerpt(log, options.budget, countTokens);
      first ||= json;
      sized.push({ pair, tokens });
    } else empty++;
    onProgress(sized.length + empty, waiting.length);
  }
  const [labelling, sampled] = [sized.slice(0, toLabel), sized.slice(0, toSample)];
  const size = (prompt: ChatMessage[]): number => sum(prompt.map(({ content }) => countTokens(content)));
  const perLabel = size(labelPrompt(codebook ?? [], "")) + (codebook ? 0 : CODEBOOK_TOKENS);
  const perSample = size(diagnosisPrompt("")) + DIAGNOSIS_TOKENS;
  const costs = [
    ...labelling.map(({ tokens }) => tokens + perLabel),
    ...sampled.map(({ tokens }) => tokens + perSample),
    ...(sampled.length > 0 ? [size(proposalPrompt([]))] : []),
  ];
  return {
    ...counts,
    selection,
    options,
    countTokens,
    empty,
    codebook,
    pairs: labelling.map(({ pair }) => pair),
    sample: sampled.map(({ pair }) => pair),
    forgotten: options.restart && labelling.length > 0 ? stored.filter(({ tags }) => tags.length > 0).length : 0,
    requests: costs.length,
    inputTokens: sum(costs),
    firstPrompt: first === "" ? null : codebook ? labelPrompt(codebook, first) : diagnosisPrompt(first),
  };
}
