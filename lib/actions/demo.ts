import { appendFileSync, existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { writeCards } from "@/lib/db/cards";
import { engineOf } from "@/lib/db/engine";
import { readPolicies } from "@/lib/db/policies";
import { CARDS_FILE, LOGS_FOLDER, PREDICTIONS_FILE, studyFiles } from "@/lib/demo/study";
import { readWholeCardsFile } from "@/lib/import/formats/cards/reader";
import { loadTokenCounter } from "@/lib/llm/tokens";
import { UserError } from "@/lib/system/errors";
import { DATA_FOLDER, makeFolder } from "@/lib/system/make-folder";
import { version } from "@/package.json";
import { findExperiment, importPaths, type ImportProgress, type ImportReport } from "./import/import-paths";
import { importPredictionsFile } from "./policy/import-predictions";

export interface DemoRequest {
  location: string;
  experiment?: string;
  seed?: string;
  /** Where the study's files go. Whatever is there is replaced. */
  folder?: string;
}

/** Beside the database, inside a `.skillalign` folder, which an import of any folder above it passes over. */
function studyFolder(location: string): string {
  const home = path.resolve(engineOf(location) === "sqlite" ? path.dirname(location) : ".");
  return path.join(home, path.basename(home) === DATA_FOLDER ? "" : DATA_FOLDER, "demo");
}

/** Writes the files unless this release has already written them from this seed. The folder appears only when whole. */
async function writeStudy(folder: string, seed: string): Promise<void> {
  const stamp = `made-by-${version}-from-seed-${seed}`;
  if (existsSync(path.join(folder, stamp))) return;
  makeFolder(path.dirname(folder));
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    for (const [name, text] of studyFiles(seed, await loadTokenCounter())) {
      makeFolder(path.dirname(path.join(draft, name)));
      appendFileSync(path.join(draft, name), text);
    }
    appendFileSync(path.join(draft, stamp), "");
    rmSync(folder, { recursive: true, force: true });
    renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/** Writes the simulated study as ordinary logs, cards and predictions, and imports them as a user would. */
export async function importDemo(
  { location, experiment: name = "demo", seed = "1", folder = studyFolder(location) }: DemoRequest,
  onProgress?: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  if (!/^\d{1,15}$/.test(seed)) throw new UserError(`The seed must be a whole number; found "${seed}".`);
  await writeStudy(folder, seed);
  const paths = [{ path: path.join(folder, LOGS_FOLDER) }];
  const report = await importPaths({ location, experiment: name, paths }, onProgress);
  const experiment = (await findExperiment(location, report.experiment))!;
  const cardsFile = path.join(folder, CARDS_FILE);
  await writeCards(experiment, cardsFile, await readWholeCardsFile(cardsFile));
  if (report.episodes > 0 || (await readPolicies(experiment)).length === 0) {
    await importPredictionsFile(experiment, path.join(folder, PREDICTIONS_FILE));
  }
  return report;
}
