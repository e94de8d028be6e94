import { z } from "zod";
import { comparisonOf } from "@/lib/analysis/causes/hurt-cells";
import type { Experiment } from "@/lib/db/experiments";
import { writeCodebook, writeLabel } from "@/lib/db/notes";
import { storable } from "@/lib/import/values";
import { codebookSchema, type Codebook } from "@/lib/study/codebook";
import { plainText } from "@/lib/study/note-keys";
import { isUserError, UserError } from "@/lib/system/errors";
import { describeCondition } from "@/lib/text/condition";
import { counted } from "@/lib/text/format";
import { shorten } from "@/lib/trajectory/cut";
import { pairExcerpt } from "@/lib/trajectory/pair-excerpt";
import { readableTexts } from "@/lib/trajectory/readable";
import { Asker, REFUSED } from "./asker";
import { saveCodebook } from "./codebook-file";
import { readPair } from "./pairs";
import type { Plan } from "./plan";
import { diagnosisPrompt, labelPrompt, proposalPrompt } from "./prompts";
import { labelSchema } from "./verify";

export interface Annotated {
  labelled: number;
  /** Recorded as such, for no answer that could be verified. */
  unlabelled: number;
  /** Pairs that the endpoint refused. Nothing is recorded, so the next run asks them again. */
  refusals: string[];
  usage: Asker["usage"];
}

export interface Watching {
  now(): Date;
  onProposal?(codebook: Codebook): void;
  onProgress?(stage: "reading" | "labelling", done: number, total: number): void;
}

const WORDS_KEPT = 600;

/** A model's own words may repeat anything, so they are cleaned and masked as a log's are. */
async function tidied(text: string): Promise<string> {
  const [shown] = await readableTexts([storable(text)]);
  return shorten(plainText(shown!), WORDS_KEPT);
}

const diagnosisSchema = z.object({ diagnosis: z.string().trim().min(1) });
const proposalSchema = z.object({ causes: codebookSchema });

/** The model diagnoses each pair of the sample on its own, and then groups its diagnoses. */
async function propose(experiment: Experiment, plan: Plan, asker: Asker, { onProgress }: Watching): Promise<Codebook> {
  const diagnoses: string[] = [];
  let [done, fault] = [0, ""];
  await asker.each(plan.sample, async (pair, at) => {
    const { json } = pairExcerpt(await readPair(experiment, pair), plan.options.budget, plan.countTokens);
    const answer = await asker.ask(diagnosisPrompt(json), diagnosisSchema);
    if ("value" in answer) diagnoses[at] = await tidied(answer.value.diagnosis);
    else fault = answer.fault;
    onProgress?.("reading", ++done, plan.sample.length);
  });
  const answer =
    diagnoses.length > 0 ? await asker.ask(proposalPrompt(diagnoses.filter(Boolean)), proposalSchema) : { fault };
  if ("fault" in answer) {
    throw new UserError(`The model proposed no usable codebook (${answer.fault}). Give your own with --codebook.`, 502);
  }
  const causes = answer.value.causes.map(async ({ name, description }) => ({
    name: await tidied(name),
    description: await tidied(description),
  }));
  return Promise.all(causes);
}

/** Carries out a plan. Each label is stored as it comes, so that a run which is stopped in any way can be resumed. */
export async function annotate(experiment: Experiment, plan: Plan, watching: Watching): Promise<Annotated> {
  const { model, restart, budget, save_codebook: file } = plan.options;
  const asker = new Asker(plan.options);
  const result: Annotated = { labelled: 0, unlabelled: 0, refusals: [], usage: asker.usage };
  const codebook = plan.codebook ?? (plan.sample.length > 0 ? await propose(experiment, plan, asker, watching) : null);
  if (!codebook) return result;
  if (!plan.codebook) watching.onProposal?.(codebook);
  if (file !== undefined) await saveCodebook(file, codebook);

  // A restart that gets no good answer must not cost the user the labels that it would replace.
  let begun: Promise<void> | undefined;
  const begin = (): Promise<void> => (begun ??= writeCodebook(experiment, model, codebook, restart));
  if (plan.forgotten === 0 && (plan.pairs.length > 0 || (!restart && !plan.codebook))) await begin();
  const signed = { author: model, kind: "model-labelled", comparison: comparisonOf(plan.selection) } as const;

  try {
    await asker.each(plan.pairs, async (pair) => {
      const log = await readPair(experiment, pair);
      const prompt = labelPrompt(codebook, pairExcerpt(log, budget, plan.countTokens).json);
      const answer = await asker.ask(prompt, labelSchema(codebook, log.worse));
      const note = { ...signed, episodeKey: pair.episodeKey, createdAt: watching.now().toISOString() };
      if ("value" in answer) {
        const { cause, step, quote, reason } = answer.value;
        await begin();
        await writeLabel(experiment, {
          ...note,
          tags: [cause],
          step,
          quote: storable(quote),
          text: await tidied(reason),
        });
        result.labelled++;
      } else if (answer.about === REFUSED) {
        const { condition, benchmark } = pair.worse.outcomes;
        result.refusals.push(
          `${describeCondition(condition)}, task ${benchmark.tasks[pair.worse.task]!.id}: ${answer.fault}`,
        );
      } else {
        const text = await tidied(`Unlabelled, as neither of two answers could be verified (${answer.fault}).`);
        if (begun) await begun.then(() => writeLabel(experiment, { ...note, tags: [], step: null, quote: null, text }));
        result.unlabelled++;
      }
      watching.onProgress?.(
        "labelling",
        result.labelled + result.unlabelled + result.refusals.length,
        plan.pairs.length,
      );
    });
  } catch (error) {
    if (!isUserError(error)) throw error;
    const again = [restart && begun && "without --restart", result.unlabelled > 0 && "with --retry-unlabelled"];
    const how = again.filter(Boolean).join(" and ");
    const kept = `${counted(result.labelled, "label")} saved; run the command again${how && ` ${how}`} to go on.`;
    throw new UserError(`${error.message}\n${kept}`, error.status);
  }
  return result;
}
