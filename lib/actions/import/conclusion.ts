// Completes an import's report, once its logs are written.
import { meanRewardOf, summaryOf } from "@/lib/analysis/inventory";
import type { Experiment } from "@/lib/db/experiments";
import { readImports } from "@/lib/db/imports";
import { isInside } from "@/lib/import/files/walk";
import type { ReadContext } from "@/lib/import/read-log";
import { withoutSecrets } from "@/lib/secrets/mask";
import type { SettledStudy } from "@/lib/study/stored-study";
import { loadStudy } from "@/lib/views/experiment/study";
import { followNotes } from "../follow-notes";
import { addProblem, type ImportReport } from "./report";
import { idleSettings, type FileSettings } from "./settings";
import type { Session } from "./write-log";

interface Written extends Pick<Session, "report" | "growing" | "seen">, Pick<ReadContext, "fields"> {
  /** Undefined when nothing was written. */
  episodesBefore: number | undefined;
  configured: readonly FileSettings[];
  roots: readonly string[];
  dropped: readonly string[];
}

export const episodesIn = ({ conditions }: SettledStudy): number =>
  conditions.reduce((sum, { reward }) => sum + reward.length, 0);

/** Adds what only shows when the logs are seen together. */
function withStudy(report: ImportReport, study: SettledStudy, { seen, roots }: Written): ImportReport {
  const fresh = study.clashes.filter((clash) => clash.logs.some((log) => seen.get(log.path)));
  for (const { severity, file, line, message } of fresh) addProblem(report, { severity, file, line, message });
  const listed = study.clashes.filter((clash) => clash.kind === "conflict").length;
  const conflicts = fresh.filter((clash) => clash.kind === "conflict").length;
  const unlisted = conflicts > 0 ? study.conflicts - listed : 0;
  return {
    ...report,
    rejected: report.rejected + conflicts + unlisted,
    problemCount: report.problemCount + unlisted,
    retried: study.retried,
    deleted: study.deletedRuns
      .filter(({ stored }) => roots.some((root) => isInside(root, stored.path)))
      .reduce((sum, run) => sum + run.episodes, 0),
    conditions: study.conditions.map((each) => ({ ...summaryOf(each), reward: meanRewardOf(each) })),
    runs: study.runs,
    factors: study.factors,
    fields: study.fields,
  };
}

export async function concluded(after: Experiment, written: Written): Promise<ImportReport> {
  const { report, episodesBefore, configured, roots, dropped, growing, fields } = written;
  const study = await loadStudy(after);
  await followNotes(after);
  if (!growing) for (const problem of idleSettings(study, configured)) addProblem(report, problem);
  const imports = growing ? (await readImports(after)).map(({ path }) => path) : [];
  return {
    ...withStudy(report, study, written),
    problems: await withoutSecrets(report.problems),
    causes: new Map(await withoutSecrets([...report.causes])),
    recalled: await withoutSecrets(report.recalled),
    added: episodesIn(study) - (episodesBefore ?? episodesIn(study)),
    imports: [
      ...dropped,
      ...imports.filter((path) => roots.some((root) => isInside(root, path) || isInside(path, root))),
    ],
    formats: await withoutSecrets(
      report.formats.map((each) => ({ ...each, fields: fields.get(each.format)?.paths ?? [] })),
    ),
    passedOver: await withoutSecrets(report.passedOver),
  };
}
