import { z } from "zod";
import type { Experiment } from "@/lib/db/experiments";
import { writeDisplayName, writeSavedOutput } from "@/lib/db/paper-settings";
import { parseOptions } from "@/lib/study/parse-options";
import { savedName, settingsSchema, shownName, type SavedOutput } from "@/lib/study/saved-output";
import { UserError } from "@/lib/system/errors";
import { displayName } from "@/lib/text/condition";
import { storedNames } from "@/lib/views/experiment/names";
import { loadStudy } from "@/lib/views/experiment/study";
import { namesIn, requireNames } from "@/lib/views/figures/request";
import { settingsShown } from "@/lib/views/figures/saved";

/** For a schema whose refusals are whole sentences. */
function checked(schema: z.ZodType<string>, typed: string): string {
  const result = schema.safeParse(typed);
  if (!result.success) throw new UserError(result.error.issues[0]!.message);
  return result.data;
}

const outputSchema = z.strictObject({ name: z.string(), query: settingsSchema });

/** Saves what the Figures page shows for `query`. With `former` it changes that one's name, set-up or both. */
export async function saveOutput(experiment: Experiment, request: unknown, former?: string): Promise<SavedOutput> {
  const { name, query } = parseOptions(former === undefined ? outputSchema : outputSchema.partial(), request);
  const change = {
    name: name === undefined ? undefined : checked(savedName, name),
    settings: query && (await settingsShown(experiment, query)),
  };
  return (await writeSavedOutput(experiment, former ?? null, change))!;
}

export async function removeOutput(experiment: Experiment, name: string): Promise<void> {
  await writeSavedOutput(experiment, name, null);
}

const nameSchema = z.strictObject({ name: z.string().min(1), shown: z.string().nullable() });

/** Sets the display name of a value or a policy, or with null removes it. */
export async function setDisplayName(experiment: Experiment, request: unknown): Promise<void> {
  const asked = parseOptions(nameSchema, request);
  const study = await loadStudy(experiment);
  const name = Object.keys(namesIn(study, { [asked.name.toLowerCase()]: "" }))[0]!;
  if (asked.shown === null) return writeDisplayName(experiment, name, null);
  const shown = checked(shownName, asked.shown);
  await requireNames(experiment, study, { [name]: shown });
  const names = await storedNames(experiment);
  const twin = [...study.factors, ...study.attributes]
    .flatMap(({ values }) => (values.some((value) => value.toLowerCase() === name) ? values : []))
    .find((value) => value.toLowerCase() !== name && displayName(names, value) === shown);
  if (twin !== undefined) throw new UserError(`"${twin}" is already shown as "${shown}". Choose another name.`, 409);
  await writeDisplayName(experiment, name, shown);
}
