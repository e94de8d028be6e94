// What a file says is applied when it changes, so importing again does not undo a later choice on the Data page.
import type { Experiment } from "@/lib/db/experiments";
import { changeFieldSettings } from "@/lib/db/field-settings";
import { readStudy } from "@/lib/db/study";
import type { NamedSettings } from "@/lib/import/labels/field-options";
import type { Problem } from "@/lib/study/problem";
import type { SettledStudy } from "@/lib/study/stored-study";
import { refusalOf } from "../edit-fields";

export interface FileSettings {
  file: string;
  settings: NamedSettings[];
}

/**
 * Stores what skillalign.yaml files, exported experiments and the request's own options say about fields, each beating
 * the one before. Logs that are still growing may bring a field later, so then no name is questioned.
 */
export async function storeSettings(
  experiment: Experiment,
  files: readonly FileSettings[],
  asked: readonly NamedSettings[],
  growing: boolean,
): Promise<void> {
  await changeFieldSettings(
    experiment,
    files.flatMap(({ settings }) => settings),
    "file",
  );
  if (asked.length > 0 && !growing) {
    const study = await readStudy(experiment);
    const refusal = asked.map((change) => refusalOf(study, change)).find((each) => each !== null);
    if (refusal) throw refusal;
  }
  await changeFieldSettings(experiment, asked, "user");
}

/** A file may serve several imports, so a name that this one lacks is only worth a warning. */
export function idleSettings(study: SettledStudy, files: readonly FileSettings[]): Problem[] {
  return files.flatMap(({ file, settings }) =>
    settings.flatMap((change): Problem[] => {
      const refusal = refusalOf(study, change);
      return refusal ? [{ severity: "warning", file, line: null, message: refusal.message }] : [];
    }),
  );
}
