import type { Problem } from "@/lib/study/problem";
import type { NewEpisode } from "@/lib/study/stored-study";
import type { Transaction } from "./database";
import { EpisodeBuffer } from "./episode-buffer";
import type { LogReference } from "./episode-rows";
import { writeExperiment, type Experiment } from "./experiments";
import { storeImport, type ImportRow } from "./imports";
import { deleteUnusedRows } from "./shared-rows";
import { TextPacker } from "./text-packer";

export interface LogHead {
  origin: ImportRow;
  path: string;
  seed: string;
  format: string;
}

/** What is known once a log has been read to its end. */
export type LogFacts = typeof UNREAD & { problems: Problem[] };

export interface OpenLog extends LogHead, LogReference {
  started: boolean;
}

/** Logs that have something to write, with the facts of those that have been read to their end. */
type Changed = Map<OpenLog, LogFacts | undefined>;

const UNREAD = {
  run: "",
  fingerprint: "",
  labelling: "",
  contentHash: "",
  size: null as number | null,
  distinctive: false,
  exported: false,
  given: "{}",
  references: "[]",
  kept: 0,
  rejected: 0,
};
const FACTS = Object.keys(UNREAD) as (keyof typeof UNREAD)[];
const FULL_AT_LOGS = 2000;

/**
 * Writes logs in short transactions, so that other importers and readers get their turn. A log stays hidden until its
 * last one, which also deletes the version that it replaces: whenever a process is killed, each log is whole, old or
 * new. Nothing is created until there is something to write.
 */
export class LogWriter {
  private readonly packer = new TextPacker();
  private readonly episodes = new EpisodeBuffer(this.packer);
  private logs: Changed = new Map();
  private writing: Promise<void> = Promise.resolve();
  private readonly importIds = new Map<ImportRow, number>();
  private experiment: Experiment | undefined;
  private seenVersion: number | undefined;
  private leftUnusedRows = false;

  constructor(private readonly createExperiment: () => Promise<Experiment>) {}

  open(head: LogHead): OpenLog {
    return { ...head, id: null, started: false };
  }

  add(log: OpenLog, episode: NewEpisode): void {
    this.logs.set(log, undefined);
    this.episodes.add(log, episode);
  }

  close(log: OpenLog, facts: LogFacts): void {
    this.logs.set(log, facts);
  }

  get full(): boolean {
    return this.episodes.full || this.logs.size >= FULL_AT_LOGS;
  }

  /** Starts a transaction, which goes on while more is read. If it fails, the next `flush` or `finish` does. */
  async flush(): Promise<void> {
    await this.writing;
    const { logs } = this;
    if (logs.size === 0) return;
    this.logs = new Map();
    const [experiment, store] = [(this.experiment ??= await this.createExperiment()), this.episodes.take()];
    this.writing = this.packer.packed().then(() => this.write(experiment, logs, store));
    this.writing.catch(() => {});
  }

  /** Waits for the transaction that is under way, and ends the thread, so that neither outlives an import. */
  async settle(): Promise<void> {
    this.packer.stop();
    await this.writing;
  }

  private write(
    experiment: Experiment,
    changed: Changed,
    storeEpisodes: ReturnType<EpisodeBuffer["take"]>,
  ): Promise<void> {
    const logs = [...changed.keys()];
    const closed = logs.filter((log) => changed.get(log));
    return writeExperiment(experiment, closed.length > 0 ? "study" : "nothing", async (transaction) => {
      const { studyVersion } = await transaction.experiment.findUniqueOrThrow({ where: { id: experiment.id } });
      if (studyVersion - Number(closed.length > 0) !== this.seenVersion) {
        this.episodes.forgetIds();
        this.importIds.clear();
      }
      this.seenVersion = studyVersion;
      for (const log of logs.filter((each) => each.started)) await this.continueLog(transaction, log, changed.get(log));
      await this.startLogs(
        experiment,
        transaction,
        logs.filter((log) => !log.started),
        changed,
      );
      await storeEpisodes(experiment, transaction);
      await this.publish(
        experiment,
        transaction,
        closed.filter((log) => log.id !== null),
        changed,
      );
    });
  }

  async finish(): Promise<void> {
    await this.flush();
    await this.settle();
    const { experiment } = this;
    if (experiment && this.leftUnusedRows) {
      await writeExperiment(experiment, "study", (transaction) => deleteUnusedRows(transaction, experiment.id));
    }
  }

  private async continueLog(transaction: Transaction, log: OpenLog, read: LogFacts | undefined): Promise<void> {
    const { problems, ...facts } = read ?? { ...UNREAD, problems: [] };
    const data = { ...facts, live: read !== undefined };
    // It is gone when an import of the same file that began later has already finished.
    if (log.id !== null && (await transaction.log.updateMany({ where: { id: log.id }, data })).count === 0) {
      log.id = null;
    }
  }

  private async startLogs(
    { db, id: experimentId }: Experiment,
    transaction: Transaction,
    logs: OpenLog[],
    facts: Changed,
  ): Promise<void> {
    for (const origin of new Set(logs.map((log) => log.origin))) {
      if (!this.importIds.has(origin)) this.importIds.set(origin, await storeImport(transaction, experimentId, origin));
    }
    const ids = await db.dialect.reserveIds(transaction, "Log", logs.length);
    logs.forEach((log, index) => Object.assign(log, { id: ids[index], started: true }));
    const rows = logs.map((log) => [
      log.id,
      this.importIds.get(log.origin)!,
      log.path,
      log.seed,
      log.format,
      facts.get(log) !== undefined,
      ...FACTS.map((name) => (facts.get(log) ?? UNREAD)[name]),
    ]);
    await db.dialect.insertRows(
      transaction,
      "Log",
      ["id", "importId", "path", "seed", "format", "live", ...FACTS],
      rows,
    );
  }

  /** Stores the finished logs' problems, and deletes their earlier versions with what killed imports left of them. */
  private async publish(
    { db, id }: Experiment,
    transaction: Transaction,
    logs: OpenLog[],
    facts: Changed,
  ): Promise<void> {
    if (logs.length === 0) return;
    const problems = logs.flatMap((log) =>
      facts.get(log)!.problems.map((each) => [log.id, each.severity, each.file, each.line, each.message]),
    );
    await db.dialect.insertRows(transaction, "Problem", ["logId", "severity", "file", "line", "message"], problems);
    const deleted = await transaction.$executeRawUnsafe(`
      DELETE FROM "Log" WHERE "id" IN (
        SELECT earlier."id" FROM "Log" later CROSS JOIN "Log" earlier CROSS JOIN "Import"
        WHERE later."id" IN (${logs.map((log) => log.id).join(",")}) AND earlier."path" = later."path" AND earlier."id" < later."id"
          AND "Import"."id" = earlier."importId" AND "experimentId" = ${id})`);
    this.leftUnusedRows ||= deleted > 0;
  }
}
