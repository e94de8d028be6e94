// Writes one log, unless it is as it was at its last import.
import path from "node:path";
import type { LogWriter } from "@/lib/db/log-writer";
import type { KnownLog } from "@/lib/db/logs";
import { contentOf, fingerprintOf, type Content } from "@/lib/import/files/candidate";
import type { Candidate, Importer } from "@/lib/import/formats/importer";
import { givenBy, rulesText, type FileRules } from "@/lib/import/labels/labelling";
import { readLog, type ReadContext } from "@/lib/import/read-log";
import { storable } from "@/lib/import/values";
import { Distinctiveness } from "@/lib/study/distinctiveness";
import type { Problem } from "@/lib/study/problem";
import { memoizedByText } from "@/lib/system/collections";
import { digest } from "@/lib/system/digest";
import type { FoundAnnotations } from "./annotations";
import { filesOf, type Arrival } from "./arrivals";
import type { ImportPlan, Source } from "./plan-import";
import { addProblem, keepProblem, type ImportReport } from "./report";

/** The state of one `importPaths`, across all its paths. */
export interface Session {
  writer: LogWriter;
  known: ReadonlyMap<string, KnownLog>;
  growing: boolean;
  sample: ImportPlan["sample"];
  report: ImportReport;
  shared: Omit<ReadContext, "originOf">;
  /** The origins of the logs that were found, and whether each was written. */
  seen: Map<string, boolean>;
  /** Of those that once had episodes, and now hold nothing. */
  emptied: Set<string>;
  touched: Pick<KnownLog, "id" | "fingerprint">[];
  /** Known logs that are now part of another, such as a trial that was unfinished. */
  absorbed: number[];
  /** Cards, predictions and notes, which are stored after the episodes. */
  annotations: FoundAnnotations[];
  /** The content hash of the context files that a log names. */
  hashReferences(files: readonly string[]): Promise<string>;
  onProgress(filesDone: number): void;
}

export interface Log {
  planned: Arrival;
  candidate: Candidate;
  importer: Importer;
  rules: FileRules;
  /** The anchor and its companions. */
  files: string[];
  known: KnownLog | undefined;
  state?: Arrival["read"];
}

const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;
const WAITING = " waiting";

const digestOfRules = memoizedByText(digest);
const labellingOf = (rules: FileRules): string => digestOfRules(rulesText(rules));
export const beside = ({ candidate }: Log, names: Iterable<string>): string[] =>
  [...names].map((name) => path.resolve(path.dirname(candidate.path), name));

/** Taken before reading, so that a file that grows meanwhile is read again next time. */
async function stateOf(log: Log): Promise<Content & { fingerprint: string }> {
  const { planned, files } = log;
  if (planned.read && String(filesOf(planned)) === String(files)) log.state = planned.read;
  planned.read = undefined;
  return (log.state ??= { fingerprint: fingerprintOf(files), ...(await contentOf(files)) });
}

export async function isUnchanged(log: Log, session: Session): Promise<boolean> {
  const { known } = log;
  const labelling = labellingOf(log.rules);
  if (!known || (known.labelling !== labelling && !(session.growing && known.labelling === labelling + WAITING))) {
    return false;
  }
  const references = beside(log, known.references);
  const fingerprint = fingerprintOf(log.files) + fingerprintOf(references);
  if (fingerprint === known.fingerprint) return true;
  if ((await stateOf(log)).hash + (await session.hashReferences(references)) !== known.contentHash) return false;
  session.touched.push({ id: known.id, fingerprint });
  return true;
}

/** Says whether the log has any episodes now. */
export async function writeLog(
  log: Log,
  { originOf, holderOf }: Source,
  session: Session,
  references: Set<string>,
): Promise<boolean> {
  const { writer, report, sample } = session;
  const logPath = log.planned.origin;
  const { fingerprint, hash: contentHash, size } = await stateOf(log);
  const quiet = session.growing && log.candidate.quiet;
  // With the bytes in it, two machines that write to one path give their episodes different keys.
  const seed = log.known?.seed ?? digest(logPath + contentHash);
  const open = writer.open({ origin: holderOf(logPath), path: logPath, seed, format: log.importer.format });
  const distinctiveness = new Distinctiveness();
  const problems: Problem[] = [];
  let read = 0;
  let [run, kept, rejected, waiting, exported] = [logPath, 0, 0, false, false];

  for await (const entry of readLog(
    log.importer,
    log.candidate,
    log.rules,
    { ...session.shared, originOf },
    references,
    seed,
  )) {
    if (sample && (entry.kind === "episode" || (entry.kind === "problem" && entry.problem.severity === "error"))) {
      // Multiples of the golden ratio fall evenly, and in step with no order of the conditions.
      const isLeftOut = read >= sample.records || (read++ * GOLDEN_RATIO) % 1 >= sample.share;
      report.sampled ||= isLeftOut;
      if (isLeftOut && read >= sample.records) break;
      if (isLeftOut) continue;
    }
    if (entry.kind === "waiting") waiting = true;
    else if (entry.kind === "problem") {
      const problem = { ...entry.problem, message: storable(entry.problem.message) };
      if (problem.severity === "error") rejected++;
      keepProblem(problems, problem);
      addProblem(report, problem);
    } else {
      run = entry.run.path;
      exported ||= entry.exported;
      distinctiveness.add(entry.episode);
      kept++;
      writer.add(open, entry);
      if (++report.episodes % 500 === 0) session.onProgress(0);
      if (writer.full) await writer.flush();
    }
  }
  report.rejected += rejected;
  report.waiting ||= waiting && !quiet;
  // A forgotten --map or a file caught while being rewritten must not wipe out what it brought before.
  if (kept === 0 && log.known?.kept) {
    if (!waiting && rejected === 0) session.emptied.add(logPath);
    else if (!waiting) {
      addProblem(report, {
        severity: "warning",
        file: logPath,
        line: null,
        message: "gave no episodes this time, so those from its last import stay",
      });
    }
    return true;
  }
  writer.close(open, {
    run,
    size,
    exported,
    distinctive: distinctiveness.suffices,
    given: JSON.stringify(givenBy(log.rules)),
    kept,
    rejected,
    problems,
    references: JSON.stringify([...references]),
    labelling: labellingOf(log.rules) + (waiting ? (quiet ? WAITING : " unfinished") : ""),
    // The files that it refers to are known only now, so their hashes are appended.
    fingerprint: fingerprint + fingerprintOf(beside(log, references)),
    contentHash: contentHash + (await session.hashReferences(beside(log, references))),
  });
  session.seen.set(logPath, true);
  report.logs[log.known ? "replaced" : "added"]++;
  const format = report.formats.find((each) => each.format === log.importer.format);
  if (format) format.logs++;
  else report.formats.push({ format: log.importer.format, logs: 1, fields: [] });
  if (writer.full && (report.episodes > 0 || session.known.size > 0)) await writer.flush();
  return kept > 0;
}
