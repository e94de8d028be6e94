import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { closeDatabase, openDatabase } from "@/lib/db/database";
import { ensureExperiment } from "@/lib/db/experiments";
import { changeFieldSettings, readFieldSettings } from "@/lib/db/field-settings";
import { candidateAt } from "@/lib/import/files/candidate";
import { isInside } from "@/lib/import/files/walk";
import { spread } from "@/lib/import/propose/columns";
import { sum } from "@/lib/stats/sample";
import { carryOut, type ImportProgress, type ImportReport, type ImportRequest } from "./import-paths";
import { anchorsAmong, filesOf, type Arrival } from "./arrivals";
import { planImport, type ImportPlan } from "./plan-import";

/**
 * What the paths hold, on their own, under the options and the choices about fields that their experiment has. It is
 * a real import into a throwaway database, so it cannot differ from one.
 */
export async function previewPlan(
  plan: ImportPlan,
  request: ImportRequest,
  onProgress?: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  const folder = await mkdtemp(path.join(tmpdir(), "skillalign-preview-"));
  const location = path.join(folder, "preview.db");
  try {
    if (plan.before) {
      const standIn = await ensureExperiment(await openDatabase(location, { create: true }), plan.name);
      await changeFieldSettings(standIn, await readFieldSettings(plan.before), "user");
    }
    const report = await carryOut({ ...plan, before: undefined }, { ...request, location }, onProgress);
    const pruned = [...plan.recognition.gone].filter((log) =>
      plan.sources.some(({ root }) => isInside(root, log.path)),
    );
    return { ...report, logs: { ...report.logs, removed: request.prune ? pruned.length : 0 } };
  } finally {
    await closeDatabase(location);
    await rm(folder, { recursive: true, force: true });
  }
}

const MB = 1024 * 1024;
const [WHOLE_LOGS, WHOLE_BYTES] = [3000, 24 * MB];
const [SAMPLED_LOGS, SAMPLED_RECORDS, SAMPLED_BYTES] = [600, 120_000, 8 * MB];
const PACKED = /\.(?:gz|xlsx|parquet)$/i;

/** Roughly, once they are unpacked. */
const bytesIn = (logs: readonly Arrival[]): number =>
  sum(
    logs.flatMap((log) => filesOf(log).map((file) => candidateAt(file, [], false).size * (PACKED.test(file) ? 5 : 1))),
  );

/** As `previewImport`. Of a large input it takes some records of some logs, and the report says so. */
export async function previewSample(request: ImportRequest): Promise<ImportReport> {
  const plan = await planImport(request);
  const logs = anchorsAmong(plan.sources.flatMap(({ files }) => files));
  if (logs.length <= WHOLE_LOGS && bytesIn(logs) <= WHOLE_BYTES) return previewPlan(plan, request);
  const chosen = new Set(spread(logs, SAMPLED_LOGS));
  const sources = plan.sources.map((source) => ({ ...source, files: source.files.filter((file) => chosen.has(file)) }));
  const sample = {
    records: SAMPLED_RECORDS / chosen.size,
    share: Math.max(0.05, SAMPLED_BYTES / bytesIn([...chosen])),
  };
  const report = await previewPlan({ ...plan, sources, sample }, request);
  return { ...report, sampled: report.sampled || chosen.size < logs.length };
}

export async function previewImport(
  request: ImportRequest,
  onProgress?: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  return previewPlan(await planImport(request), request, onProgress);
}
