import { writeCards } from "@/lib/db/cards";
import type { Experiment } from "@/lib/db/experiments";
import { importPaperSettings } from "@/lib/db/paper-settings";
import type { AnnotatedImporter, Annotations } from "@/lib/import/formats/experiment/reader";
import { storeExportedNotes } from "../import-notes/exported";
import { importPredictionEntries } from "../policy/import-predictions";
import { addProblem, type ImportReport } from "./report";

export interface FoundAnnotations extends Annotations {
  origin: string;
}

/** Null when the file has nothing but episodes, or cannot be read, which reading its episodes has reported. */
export async function findAnnotations(
  importer: AnnotatedImporter,
  file: string,
  origin: string,
): Promise<FoundAnnotations | null> {
  const found = await importer.annotations(file).catch(() => null);
  if (!found) return null;
  const { cards, notes, codebooks, fields, predictions, paper } = found;
  const lists = [cards, notes, [...codebooks], fields, predictions, paper.outputs, paper.names];
  return lists.some((list) => list.length > 0) ? { ...found, origin } : null;
}

/**
 * Runs after the episodes, which predictions refer to, and for unchanged files too, so that an import that was killed
 * between the two is completed by the next.
 */
export async function storeAnnotations(
  experiment: Experiment,
  files: readonly FoundAnnotations[],
  report: ImportReport,
): Promise<void> {
  for (const { origin, paper } of files) {
    for (const name of await importPaperSettings(experiment, paper)) {
      const message = `The saved figure or display name "${name}" was changed or removed here, and stays so.`;
      addProblem(report, { severity: "warning", file: origin, line: null, message });
    }
  }
  for (const { origin, cards, notes, codebooks, predictions, policyOrigins } of files) {
    await writeCards(experiment, origin, cards);
    for (const message of await storeExportedNotes(experiment, notes, codebooks)) {
      addProblem(report, { severity: "warning", file: origin, line: null, message });
    }
    report.annotations.cards += new Set(cards.map((card) => card.id)).size;
    report.annotations.notes += notes.length;
    if (predictions.length === 0) continue;
    const stored = await importPredictionEntries(experiment, predictions, { file: origin, origins: policyOrigins });
    for (const problem of stored.problems) addProblem(report, problem);
    report.rejected += stored.rejected;
    report.annotations.policies += stored.policies.length;
  }
}
