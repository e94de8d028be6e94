import { z } from "zod";
import { MASK } from "@/lib/secrets/mask";
import type { Codebook } from "@/lib/study/codebook";
import { MAX_QUOTE_LENGTH } from "@/lib/study/note";
import { plainText } from "@/lib/study/note-keys";
import type { RunLog } from "@/lib/trajectory/pair-excerpt";

export interface Label {
  cause: string;
  step: number | null;
  quote: string;
  reason: string;
}

/** Fewer letters and digits than this are found in any step by chance, unless they are all that a text says. */
const LEAST_QUOTED = 8;

const lettersIn = (quote: string): number => quote.replaceAll(MASK, "").match(/[\p{L}\p{N}]/gu)?.length ?? 0;

/** What can be cited at a step, or with null of the run as a whole. */
export function citable({ steps, checks, output, error }: RunLog, step: number | null): string[] {
  const cited = step === null ? undefined : steps[step - 1];
  const failed = checks.filter(({ passed }) => !passed).flatMap(({ name, evidence }) => [name, evidence]);
  const texts = step === null ? [...failed, output, error] : [cited?.thought, cited?.action, cited?.observation];
  return texts.map((text) => plainText(text ?? "")).filter(Boolean);
}

/** Accepts only a cause of the codebook, with words that the cited step of this run holds. Spacing alone may differ. */
export function labelSchema(codebook: Codebook, run: RunLog): z.ZodType<Label> {
  const names = codebook.map(({ name }) => name);
  const stepNumber = z.union(
    [z.int(), z.string().regex(/^\d+$/).transform(Number)],
    "expected a step's number, or null",
  );
  return z
    .object({
      cause: z.string().trim().toLowerCase().pipe(z.enum(names, "expected a name from the codebook")),
      step: stepNumber.nullable().default(null),
      quote: z.string().transform(plainText).pipe(z.string().max(MAX_QUOTE_LENGTH)),
      reason: z
        .string()
        .nullish()
        .transform((text) => plainText(text ?? "")),
    })
    .superRefine(({ step, quote }, context) => {
      const refuse = (field: string, message: string): void =>
        context.addIssue({ code: "custom", path: [field], message });
      if (step !== null && (step < 1 || step > run.steps.length)) {
        return refuse("step", `the worse run has no step ${step}`);
      }
      const texts = citable(run, step);
      if (!texts.some((text) => text.includes(quote))) {
        const place = step === null ? "the failed checks, output or error" : `step ${step}`;
        return refuse("quote", `these words are not in ${place} of the worse run`);
      }
      if (lettersIn(quote) < (texts.includes(quote) ? 1 : LEAST_QUOTED)) {
        refuse("quote", "it is too short to show anything");
      }
    });
}
