import { masked } from "@/lib/secrets/mask";
import type { SettledStudy, StoredStudy } from "@/lib/study/stored-study";
import { maskedFieldValues, withMaskedNames } from "./masked-names";
import { settle } from "./settle";
import { withPairedIds } from "./task-ids";
import { strayTexts, studyWarnings } from "./warnings";

/**
 * A stored study as everything else sees it: settled, with no secret in any name, and with what is doubtful about its
 * logs among its clashes. `rejected` is the number of records that its imports could not read.
 */
export async function studyFrom(logged: StoredStudy, rejected: number): Promise<SettledStudy> {
  const { stored, maskedNames } = await withMaskedNames(withPairedIds(logged));
  const settled = await settle(stored);
  for (const { textConflicts } of new Set(settled.conditions.map(({ benchmark }) => benchmark))) {
    if (textConflicts) textConflicts.example = await masked(textConflicts.example);
  }
  const study = {
    ...settled,
    maskedNames: new Map([...(await maskedFieldValues(stored, settled)), ...maskedNames]),
    rejected: rejected + settled.conflicts,
    ownBehaviours: [...stored.settings.values()].flatMap(({ behaviour }) => behaviour ?? []),
    strayTexts: await masked(strayTexts(stored, settled)),
  };
  return { ...study, clashes: [...study.clashes, ...studyWarnings(stored, study)] };
}
