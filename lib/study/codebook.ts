import { z } from "zod";
import { tagSchema } from "./note-schemas";

export const MAX_CAUSES = 30;
const MAX_DESCRIPTION_LENGTH = 500;

export interface Cause {
  /** The tag that its labels have. */
  name: string;
  description: string;
}

/** The causes among which a model chooses. */
export type Codebook = Cause[];

/** Without it, a model would have to force a cause on a pair that none fits. */
const OTHER: Cause = { name: "other", description: "None of the other causes fits." };

const causeSchema = z.object({
  name: tagSchema.refine((name) => !/[,\p{Cc}]/u.test(name), "must be one line without a comma"),
  description: z.string().trim().max(MAX_DESCRIPTION_LENGTH).default(""),
});

/** Adds `other` to a codebook that lacks it. */
export const codebookSchema = z
  .array(causeSchema, "expected a list of causes, each with a name and a description")
  .superRefine((causes, context) => {
    const own = causes.filter(({ name }) => name !== OTHER.name).length;
    if (own < 1 || own > MAX_CAUSES) {
      return context.addIssue({ code: "custom", message: `expected 1 to ${MAX_CAUSES} causes; found ${own}` });
    }
    const twice = causes.findIndex(({ name }, at) => causes.findIndex((other) => other.name === name) < at);
    if (twice >= 0) {
      context.addIssue({ code: "custom", path: [twice], message: `"${causes[twice]!.name}" is named twice` });
    }
  })
  .transform((causes): Codebook => (causes.some(({ name }) => name === OTHER.name) ? causes : [...causes, OTHER]));

export function isSameCodebook(one: Codebook, other: Codebook): boolean {
  const has = (cause: Cause): boolean =>
    other.some(({ name, description }) => name === cause.name && description === cause.description);
  return one.length === other.length && one.every(has);
}

export function hasCauses(codebook: Codebook, tags: readonly string[]): boolean {
  return tags.every((tag) => codebook.some(({ name }) => name === tag));
}
