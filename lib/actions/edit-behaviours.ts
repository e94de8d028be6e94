import { z } from "zod";
import { changeFieldSettings, readFieldSettings } from "@/lib/db/field-settings";
import {
  behaviourSetting,
  MAX_OWN_BEHAVIOURS,
  ownBehaviourName,
  stepPatternSchema,
} from "@/lib/import/labels/behaviour-options";
import { foldName } from "@/lib/study/names";
import { parseOptions } from "@/lib/study/parse-options";
import { UserError } from "@/lib/system/errors";
import type { Experiment } from "@/lib/views/experiment/open";

const changeSchema = z.strictObject({ name: ownBehaviourName, pattern: stepPatternSchema.nullable() });

/** Adds or replaces one of the user's behaviours, or with a null pattern removes it. */
export async function editBehaviour(experiment: Experiment, request: unknown): Promise<void> {
  const { name, pattern } = parseOptions(changeSchema, request);
  const known = (await readFieldSettings(experiment)).flatMap(({ behaviour }) => behaviour ?? []);
  const isKnown = known.some((each) => foldName(each.name) === foldName(name));
  if (!isKnown && pattern === null) throw new UserError(`There is no behaviour of your own named "${name}".`, 404);
  if (!isKnown && known.length >= MAX_OWN_BEHAVIOURS) {
    throw new UserError(`An experiment can have at most ${MAX_OWN_BEHAVIOURS} behaviours of your own.`);
  }
  await changeFieldSettings(
    experiment,
    [{ name: behaviourSetting(name), behaviour: pattern && { name, pattern } }],
    "user",
  );
}
