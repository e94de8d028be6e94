import { z } from "zod";
import type { Experiment } from "@/lib/db/experiments";
import { changeFieldSettings, type FieldChange } from "@/lib/db/field-settings";
import { fieldName, metricSettingsShape } from "@/lib/import/labels/field-options";
import { FIELD_CHOICES, isPoolable } from "@/lib/study/field";
import { findNamed, foldName, noSuch } from "@/lib/study/names";
import { parseOptions } from "@/lib/study/parse-options";
import type { SettledStudy } from "@/lib/study/stored-study";
import { UserError } from "@/lib/system/errors";
import { loadStudy } from "@/lib/views/experiment/study";

const changeSchema = z.strictObject({
  name: fieldName,
  role: z.enum(FIELD_CHOICES, `expected ${FIELD_CHOICES.join(", ")} or null`).nullish(),
  label: metricSettingsShape.label.nullish(),
  unit: metricSettingsShape.unit.nullish(),
  direction: metricSettingsShape.direction.nullish(),
});

/** Null clears a setting, and one that is left out stays. */
export type FieldEdit = z.input<typeof changeSchema>;

/** Why a change would have no effect on this study, if it would not. */
export function refusalOf(study: SettledStudy, change: FieldChange): UserError | null {
  if (change.behaviour) return null;
  const known = [...study.fields, ...study.factors.filter(({ name }) => !findNamed(study.fields, name))];
  const name = findNamed(known, change.name)?.name;
  if (name === undefined) {
    const choices = known.map((each) => each.name).filter(isPoolable);
    return study.settings.has(foldName(change.name)) && change.role === null
      ? null
      : noSuch("field", change.name, choices);
  }
  const field = findNamed(study.fields, name);
  if (change.role === "pooled" && !isPoolable(name)) {
    return new UserError(`Tasks pair by ${name}, so it cannot be pooled.`);
  }
  if (change.role === "factor" && field?.secret) {
    return new UserError(`"${name}" is named like a credential, so it cannot be a factor.`);
  }
  if ((change.label ?? change.unit ?? change.direction) && !field?.numeric) {
    return new UserError(`"${name}" is not a field of numbers, so it cannot be a metric.`);
  }
  return null;
}

/** Makes a field a factor, pools over one, or says how to read a metric. Nothing is imported again. */
export async function editField(experiment: Experiment, request: unknown): Promise<void> {
  const change = parseOptions(changeSchema, request);
  const refusal = refusalOf(await loadStudy(experiment), change);
  if (refusal) throw refusal;
  await changeFieldSettings(experiment, [change], "user");
}
