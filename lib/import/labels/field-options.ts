import { z } from "zod";
import type { StepPattern } from "@/lib/study/behaviour";
import { isPoolable, type FieldSettings } from "@/lib/study/field";
import { DIRECTIONS } from "@/lib/study/metric";
import { foldName } from "@/lib/study/names";
import { repeatable } from "@/lib/study/parse-options";
import { UserError } from "@/lib/system/errors";
import { MAX_LABEL_CHARS } from "../limits";
import { behaviourSetting } from "./behaviour-options";

const words = (most: number): z.ZodType<string, string> =>
  z
    .string()
    .trim()
    .min(1)
    .max(most)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of text");

export const fieldName = words(MAX_LABEL_CHARS).refine((name) => foldName(name) !== "", "must be a field's name");

export const metricSettingsShape = {
  label: words(60),
  unit: words(20),
  direction: z.enum(DIRECTIONS, `expected ${DIRECTIONS.join(" or ")}`),
};

/** `--factor`, `--pool` and `metrics`, as the command line, skillalign.yaml or an upload gives them. */
export const fieldOptionsSchema = z.object({
  factor: repeatable(fieldName),
  pool: repeatable(fieldName.refine(isPoolable, "interface and benchmark cannot be pooled")),
  metrics: z
    .record(fieldName, z.strictObject(metricSettingsShape).partial())
    .default({})
    .describe("For each metric a `label`, a `unit`, and the better `direction`: `higher` or `lower`"),
});

export type FieldOptions = z.output<typeof fieldOptionsSchema>;

export type NamedSettings = FieldSettings & { name: string };

export function settingsFrom({
  factor,
  pool,
  metrics,
  behaviours = {},
}: FieldOptions & { behaviours?: Record<string, StepPattern> }): NamedSettings[] {
  const both = factor.find((name) => pool.some((other) => foldName(other) === foldName(name)));
  if (both) throw new UserError(`"${both}" cannot be both a factor and pooled.`);
  return [
    ...factor.map((name) => ({ name, role: "factor" as const })),
    ...pool.map((name) => ({ name, role: "pooled" as const })),
    ...Object.entries(metrics).map(([name, settings]) => ({ name, ...settings })),
    ...Object.entries(behaviours).map(([name, pattern]) => ({
      name: behaviourSetting(name),
      behaviour: { name, pattern },
    })),
  ];
}
