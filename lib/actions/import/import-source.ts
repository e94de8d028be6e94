import { setImmediate } from "node:timers/promises";
import { candidateAt } from "@/lib/import/files/candidate";
import { FileMarks, isInside } from "@/lib/import/files/walk";
import { episodeImporter, whyNotEpisodes, type NotEpisodes } from "@/lib/import/formats/episodes/reader";
import { ANNOTATED_IMPORTERS } from "@/lib/import/formats/experiment/reader";
import { notesAmongLogs } from "@/lib/import/formats/notes/reader";
import { HARNESS_IMPORTERS } from "@/lib/import/formats/harnesses";
import type { Importer } from "@/lib/import/formats/importer";
import { layoutOf } from "@/lib/import/formats/workspace/layout";
import { isReshaped, rulesFor } from "@/lib/import/labels/labelling";
import { findAnnotations } from "./annotations";
import { filesOf, type Arrival } from "./arrivals";
import { harnessFiles, isAside, isOtherData, type Leftovers } from "./leftovers";
import type { Source } from "./plan-import";
import { addProblem } from "./report";
import { Strays } from "./strays";
import { beside, isUnchanged, writeLog, type Log, type Session } from "./write-log";

/** Those that are recognised without the user's rules. */
export const IMPORTERS: readonly Importer[] = [...HARNESS_IMPORTERS, ...ANNOTATED_IMPORTERS, notesAmongLogs];

const PASSED_OVER_LISTED = 20;
const PAUSE_EVERY_MS = 20;

/** Imports the new and changed logs under one path. */
export async function importSource(source: Source, session: Session): Promise<Leftovers> {
  const { report } = session;
  const leftovers: Leftovers = { root: source.discovery.root, unread: [], others: [], logs: [], unnamed: [] };
  const trials: string[] = [];
  const claimed = new FileMarks(source.discovery.files);
  /** Sessions and contexts that episodes name, which are no strays. */
  const named = new Set<string>();
  const strays = new Strays();
  const doubted = new Map<Arrival, NotEpisodes>();

  async function importFile(found: Arrival): Promise<void> {
    const { origin } = found;
    const known = session.known.get(origin);
    if (claimed.has(found.path)) return void (known && session.absorbed.push(known.id));
    if (session.seen.has(origin)) return;
    const candidate = candidateAt(found.path, source.discovery.files, session.growing);
    const rules = rulesFor(found.path, found.layers);
    const ownFormat = episodeImporter(rules.rules, rules.shape);
    const logOf = (importer: Importer): Log => ({
      planned: found,
      candidate,
      importer,
      rules,
      known,
      files: importer === found.importer ? filesOf(found) : [found.path, ...(importer.companions?.(candidate) ?? [])],
    });

    const references = new Set<string>();
    let hasEpisodes = Boolean(known?.kept);
    let log = known && logOf(IMPORTERS.find((each) => each.format === known.format) ?? ownFormat);
    if (log && (await isUnchanged(log, session))) {
      report.logs.unchanged++;
      for (const name of known!.references) references.add(name);
      report.rejectedBefore += known!.rejected;
    } else {
      // The format that the names suggest goes first, which saves the others from opening the file.
      const offered = new Set([isReshaped(rules) ? ownFormat : undefined, found.importer, ...IMPORTERS]);
      const importer = await findAsync(offered, async (each) => Boolean(await each?.recognises(candidate)));
      const doubt =
        importer || known || doubted.has(found) ? null : await whyNotEpisodes(candidate, rules.rules, rules.shape);
      if (doubt && found.explicit && !session.growing) {
        report.rejected++;
        leftovers.unread.push(found);
        return addProblem(report, { severity: "error", file: origin, line: null, message: doubt.reason });
      }
      if (doubt) return void doubted.set(found, doubt);
      if (log?.importer !== (importer ?? ownFormat)) log = logOf(importer ?? ownFormat);
      hasEpisodes = await writeLog(log, source, session, references);
      // Any of its files may have stood for it before.
      for (const file of log.files.slice(1)) {
        const former = session.known.get(source.originOf(file));
        if (former) session.absorbed.push(former.id);
      }
    }
    if (!session.seen.has(origin)) session.seen.set(origin, false);
    if (hasEpisodes || log.importer !== ownFormat) leftovers.logs.push(found);
    else leftovers.unread.push(found);
    if (log.importer !== ownFormat && log.files.length > 1) trials.push(found.path);
    if (log.importer === ownFormat) strays.addLog(found.path);
    else strays.addResult(found.path);
    const annotated = ANNOTATED_IMPORTERS.find((each) => each === log.importer);
    const annotations = annotated && (await findAnnotations(annotated, found.path, origin));
    if (annotations) session.annotations.push(annotations);
    for (const companion of log.files) claimed.add(companion);
    for (const file of beside(log, references)) named.add(file);
  }

  let [done, pauseAt] = [0, 0];
  for (const found of source.files) {
    await importFile(found);
    done++;
    if (performance.now() < pauseAt) continue;
    session.onProgress(done);
    // Small files are read without a pause, in which no request is answered and no native memory is freed.
    await setImmediate();
    [done, pauseAt] = [0, performance.now() + PAUSE_EVERY_MS];
  }
  if (done > 0) session.onProgress(done);

  // Last, because what a file is meant to be shows in the logs around it.
  const isHarnessFile = harnessFiles(trials);
  for (const [found, doubt] of doubted) {
    if (named.has(found.path)) continue;
    const [file, verdict] = [found.origin, strays.judge(found.path, doubt)];
    if (verdict === "log") {
      await importFile(found);
      continue;
    }
    // Settings are often JSON with comments.
    const isEmpty = doubt.holds === "nothing" || (doubt.holds === "damage" && found.path.endsWith(".json"));
    const isData = !isEmpty && !isAside(found.path) && !isHarnessFile(found.path);
    // With no log at all, a config may be a part of an episode, and a summary may be all there is.
    if (isData || leftovers.logs.length === 0) leftovers.unread.push(found);
    if (verdict === "suspect" && (doubt.holds === "near" || !session.growing)) {
      addProblem(report, { severity: "warning", file, line: null, message: `not imported: ${doubt.reason}` });
      continue;
    }
    if (isData) leftovers.unnamed.push(found.path);
    if (++report.passedOverCount <= PASSED_OVER_LISTED) report.passedOver.push({ file, reason: doubt.reason });
  }
  const tables = source.joins.map(({ file }) => file);
  const isUsed = (file: string): boolean =>
    claimed.has(file) ||
    named.has(file) ||
    tables.includes(file) ||
    layoutOf(source.discovery.files).isWork(file) ||
    isHarnessFile(file);
  for (const file of source.discovery.others()) if (!isUsed(file.path)) leftovers.others.push(file);
  leftovers.unnamed = [...leftovers.unnamed, ...leftovers.others.map((file) => file.path).filter(isOtherData)];
  for (const origin of tables
    .map(source.originOf)
    .filter((each) => isInside(source.root, each) && !session.seen.has(each))) {
    // Its rows are now in the episodes that it is joined to, and would count twice.
    const known = session.known.get(origin);
    if (known && leftovers.logs.length > 0) session.absorbed.push(known.id);
  }
  return leftovers;
}

async function findAsync<Item>(
  items: Iterable<Item>,
  test: (item: Item) => Promise<boolean>,
): Promise<Item | undefined> {
  for (const item of items) if (await test(item)) return item;
  return undefined;
}
