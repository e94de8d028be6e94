import { openDatabase } from "@/lib/db/database";
import { ensureExperiment, type Experiment } from "@/lib/db/experiments";
import { storeImports } from "@/lib/db/imports";
import { LogWriter } from "@/lib/db/log-writer";
import { deleteLogs, updateFingerprints, type KnownLog } from "@/lib/db/logs";
import { Contexts } from "@/lib/import/contexts";
import type { FieldPaths } from "@/lib/import/field-paths";
import { sharedContentHash } from "@/lib/import/files/candidate";
import { isInside } from "@/lib/import/files/walk";
import { fieldOptionsSchema, settingsFrom } from "@/lib/import/labels/field-options";
import { parseOptions } from "@/lib/study/parse-options";
import { counted } from "@/lib/text/format";
import { optionWords } from "@/lib/views/data/options";
import { loadStudy } from "@/lib/views/experiment/study";
import { followNotes } from "../follow-notes";
import { handOver, keepDecisions } from "../hand-over";
import { storeAnnotations } from "./annotations";
import { concluded, episodesIn } from "./conclusion";
import { importSource } from "./import-source";
import { passedOverProblem } from "./leftovers";
import { NothingImported } from "./nothing-imported";
import { findExperiment, planImport, type ImportPath, type ImportPlan, type ImportRequest } from "./plan-import";
import { relocate } from "./relocate";
import { addProblem, emptyReport, type ImportProgress, type ImportReport } from "./report";
import { storeSettings } from "./settings";
import type { Session } from "./write-log";

export { findExperiment, NothingImported };
export type { ImportPath, ImportProgress, ImportReport, ImportRequest };

/** Logs that an earlier import found under these paths, and that are no longer there or are empty. */
function vanished({ sources }: ImportPlan, { known, seen, emptied, absorbed }: Session): KnownLog[] {
  const gone = new Set(absorbed);
  return [...known.values()].filter(
    ({ id, path }) =>
      (!seen.has(path) || emptied.has(path)) && !gone.has(id) && sources.some(({ root }) => isInside(root, path)),
  );
}

/** Reads the logs of a plan into `request.location`. */
export async function carryOut(
  plan: ImportPlan,
  request: ImportRequest,
  onProgress?: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  const { name, before, sources } = plan;
  const asked = settingsFrom(parseOptions(fieldOptionsSchema, request.fields ?? {}));
  const current = async (): Promise<Experiment> =>
    (await findExperiment(request.location, name)) ??
    ensureExperiment(await openDatabase(request.location, { create: true }), name);
  const report = emptyReport(name);
  report.recalled = plan.recalled.map(({ path, options }) => ({ path, options: optionWords(options) }));
  report.places = sources.flatMap(({ discovery, joins }) => [...discovery.places, ...joins.map(({ file }) => file)]);
  report.imports = [...(request.watched ?? [])];
  if (!before && plan.dropped.length > 0) return report;

  // Both are taken before the first write, and not at all when there is nothing to write.
  let episodesBefore: number | undefined = before ? undefined : 0;
  async function forWriting(): Promise<Experiment> {
    if (episodesBefore === undefined) {
      episodesBefore = episodesIn(await loadStudy(before!));
      await followNotes(before!);
    }
    return current();
  }
  if (before && plan.recognition.moves.size > 0) await forWriting();

  const shared = {
    contexts: new Contexts(),
    fields: new Map<string, FieldPaths>(),
    mapped: new Map<string, boolean>(),
    interfaces: new Map<string, Promise<string | null>>(),
  };
  const fileCount = sources.reduce((sum, { files }) => sum + files.length, 0);
  let filesDone = 0;
  const session: Session = {
    writer: new LogWriter(forWriting),
    known: before ? await relocate(before, plan.memory.logs, plan.recognition) : new Map(),
    growing: request.growing ?? false,
    sample: plan.sample,
    report,
    shared,
    seen: new Map(),
    emptied: new Set(),
    touched: [],
    absorbed: [],
    annotations: [],
    hashReferences: sharedContentHash(),
    onProgress: (more) => onProgress?.({ episodes: report.episodes, filesDone: (filesDone += more), files: fileCount }),
  };
  for (const source of sources) {
    for (const problem of source.discovery.problems) {
      addProblem(report, { ...problem, file: source.originOf(problem.file) });
    }
    const leftovers = await importSource(source, session).finally(() => session.writer.settle());
    report.leftovers.push(leftovers);
    // A watcher has said so already.
    const passedOver = request.watched ? null : passedOverProblem(leftovers, source.root);
    if (passedOver) addProblem(report, passedOver);
  }
  const joins = new Map(sources.flatMap((source) => source.joins.map((join) => [join, source] as const)));
  for (const [join, { originOf }] of joins) {
    for (const problem of join.problems(report.logs.unchanged === 0)) {
      addProblem(report, { ...problem, file: originOf(problem.file) });
    }
  }
  const gone = vanished(plan, session);
  const hasEpisodes =
    report.episodes > 0 || [...session.seen].some(([origin, written]) => session.known.get(origin)?.kept && !written);
  const hasAnything = hasEpisodes || session.annotations.length > 0;
  if (!hasAnything && !session.growing && !(request.prune && gone.length > 0)) {
    throw new NothingImported(request, report);
  }
  await session.writer.finish();

  // Options that gave nothing but rejections were a slip, and the next import goes on with the earlier ones.
  if (report.episodes > 0 || report.rejected === 0) await storeImports(await current(), [...plan.remembered.changed]);
  if (before && !request.forget && (await handOver(await current(), plan))) {
    const again = await carryOut(await planImport(request), request, onProgress);
    return {
      ...again,
      added: episodesBefore === undefined ? again.added : episodesIn(await loadStudy(await current())) - episodesBefore,
    };
  }
  const removed = [...session.absorbed, ...(request.prune ? gone.map((log) => log.id) : [])];
  if (removed.length > 0) {
    await keepDecisions(await forWriting());
    await deleteLogs(await current(), removed);
  }
  if (before && session.touched.length > 0) await updateFingerprints(before, session.touched);
  if (request.prune) report.logs.removed = gone.length;
  else if (gone.length > 0) {
    const message = `${gone.length > 1 ? `this and ${counted(gone.length - 1, "other log")} are` : "this log is"} missing or empty now; the episodes from before stay unless you import with --prune`;
    addProblem(report, { severity: "warning", file: gone[0]!.path, line: null, message });
  }
  for (const [path] of [...shared.mapped].filter(([, found]) => !found)) {
    const message = `no record has the mapped field "${path}"`;
    addProblem(report, { severity: "warning", file: sources[0]!.root, line: null, message });
  }

  const experiment = await current();
  const configured = sources.flatMap(({ discovery, originOf }) =>
    discovery.settings.map(({ file, settings }) => ({ file: originOf(file), settings })),
  );
  const exported = session.annotations.map(({ origin, fields }) => ({ file: origin, settings: fields }));
  await storeSettings(experiment, [...exported, ...configured], asked, session.growing);
  await storeAnnotations(experiment, session.annotations, report);

  // Only a proposal needs them.
  if (report.leftovers.every(({ unread }) => unread.length === 0)) for (const each of report.leftovers) each.logs = [];
  // This function ends here, so that all it holds for each file is freed before the study is loaded.
  return concluded(await current(), {
    report,
    episodesBefore,
    configured,
    roots: sources.map(({ root }) => root),
    dropped: plan.dropped,
    growing: session.growing,
    seen: session.seen,
    fields: shared.fields,
  });
}

/** The one way in for the terminal, the browser, the watcher and the demo. Source files are only ever read. */
export async function importPaths(
  request: ImportRequest,
  onProgress?: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  return carryOut(await planImport(request), request, onProgress);
}
