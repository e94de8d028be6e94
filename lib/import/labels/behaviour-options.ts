import { z } from "zod";
import { BEHAVIOUR_PREFIX, GENERAL_BEHAVIOURS, PATTERN_PARTS, type StepPattern } from "@/lib/study/behaviour";
import { foldName } from "@/lib/study/names";

export const MAX_OWN_BEHAVIOURS = 50;
const MAX_PHRASES = 20;

export const ownBehaviourName = z
  .string()
  .trim()
  .max(60)
  .regex(/^[^:,=\p{Cc}\p{Cs}]*$/u, "must be one line without a colon, a comma or an equals sign")
  .refine((name) => foldName(name) !== "", "needs a letter or a digit")
  .refine(
    (name) => !GENERAL_BEHAVIOURS.some((taken) => foldName(taken) === foldName(name)),
    "is the name of a built-in behaviour",
  );

const phrase = z.union([z.string(), z.number().transform(String)], "expected some text").pipe(
  z
    .string()
    .max(200)
    .regex(/[^\s*]/, "must hold more than stars and spaces"),
);

const phrases = z.preprocess((given) => [given].flat(), z.array(phrase).min(1).max(MAX_PHRASES));

/** Bare phrases may stand in any part of a step. */
export const stepPatternSchema: z.ZodType<StepPattern> = z.preprocess(
  (given) => (typeof given === "object" && !Array.isArray(given) ? given : { text: given }),
  z
    .partialRecord(z.enum(PATTERN_PARTS), phrases)
    .refine((pattern) => Object.keys(pattern).length > 0, `needs one of ${PATTERN_PARTS.join(", ")}`),
);

export const ownBehaviourSchema = z.object({ name: ownBehaviourName, pattern: stepPatternSchema });

export const ownBehavioursSchema = z
  .record(ownBehaviourName, stepPatternSchema)
  .refine((all) => Object.keys(all).length <= MAX_OWN_BEHAVIOURS, `at most ${MAX_OWN_BEHAVIOURS} can be given`)
  .default({});

/** A behaviour is a metric, so it is stored among the settings of fields, under this name. */
export const behaviourSetting = (name: string): string => BEHAVIOUR_PREFIX + name;
