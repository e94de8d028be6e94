import type { Step } from "@/lib/study/episode";
import { bareAction, isThinking, lacksInput } from "./action";
import { cut, shorten } from "./cut";
import type { Diff, Run } from "./diff";

const QUOTED_LENGTH = 90;
const RESULT_LENGTH = 140;

const inOneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Log text in a sentence. */
export function quote(text: string, length = RESULT_LENGTH): string {
  return `“${shorten(inOneLine(text), length)}”`;
}

export function quoteAction(step: Step): string {
  return quote(bareAction(step), QUOTED_LENGTH);
}

/** A text without the frames of its traceback, which stand between the reader and the error. */
export function withoutFrames(text: string): string {
  const [before, ...traces] = text.split("Traceback (most recent call last):");
  const error = traces.at(-1)?.match(/^\S.*/m)?.[0];
  return error ? [before!.trim(), error].filter(Boolean).join(" … ") : text;
}

export function gistOfResult({ observation = "" }: Step): string {
  return inOneLine(withoutFrames(observation)).replace(/<\/?tool_use_error>/g, "");
}

/** Texts, such as two scripts, that differ only after more than a quotation holds are quoted from there. */
function fromDifference(texts: readonly string[]): readonly string[] {
  const [first = "", ...others] = texts;
  let same = 0;
  while (same < first.length && others.every((other) => other[same] === first[same])) same++;
  if (same < QUOTED_LENGTH || others.every((other) => other === first)) return texts;
  const start = first.indexOf(" ", same - QUOTED_LENGTH / 3) + 1;
  const from = start > 0 && start <= same ? start : cut(first, same).length;
  return texts.map((text) => `${shorten(text.split(" ", 1)[0]!, QUOTED_LENGTH / 3)} … ${text.slice(from)}`);
}

/** Every row before the first divergence is shared, so its index is also each run's next step. */
function describeDeeds(runs: readonly Run[], names: readonly string[], at: number): string {
  const steps = runs.map((run) => run.steps[at]);
  // Calls of one tool that lack their input differ only in their results.
  const byResult = steps.every((step) => step && lacksInput(step) && step.tool === steps[0]!.tool);
  const texts = fromDifference(
    steps.map((step) => (step ? (byResult ? gistOfResult(step) : inOneLine(bareAction(step))) : "")),
  );
  const deeds = steps.map((step, run) => {
    if (!step) return "had stopped";
    if (isThinking(step)) return "took no action";
    return `${byResult ? "got" : "did"} ${texts[run] ? quote(texts[run], QUOTED_LENGTH) : "nothing"}`;
  });
  const told = deeds.map((deed, run) => `${names[run]} ${deed}`).join(runs.length === 2 ? " where " : "; ");
  return byResult ? `from ${steps[0]!.tool}, whose input is not logged, ${told}` : told;
}

/** One sentence on what each run did where they diverge. */
export function describeDivergence(diff: Diff, runs: readonly Run[], names: readonly string[]): string {
  const { firstDivergence: at, firstOtherResult } = diff;
  const results = firstOtherResult === null ? null : `results differ from step ${firstOtherResult + 1}`;
  if (at === null) return `The runs take the same actions throughout${results ? `, but their ${results}` : ""}.`;

  const opening = results ? `Their ${results}, and the runs diverge` : "The runs diverge";
  return `${opening} at step ${at + 1}: ${describeDeeds(runs, names, at)}.`;
}
