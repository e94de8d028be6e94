import { setImmediate } from "node:timers/promises";
import { studyFrom } from "@/lib/analysis/settle/load";
import type { Condition } from "@/lib/study/condition";
import type { Decision, SettledStudy, StoredLog, StoredStudy } from "@/lib/study/stored-study";
import type { Experiment } from "./experiments";
import { doublesOf, fieldUnpacker, type PackedFields } from "./field-blocks";
import { findFieldSettings } from "./field-settings";
import { readImports } from "./imports";

const LOGS_AT_ONCE = 1000;

/** With a file for each episode, the driver's buffers for all rows at once would take far more than what they hold. */
async function readBatches(
  select: <Row extends unknown[]>(sql: string) => Promise<Row[]>,
  logIds: readonly number[],
): Promise<StoredStudy["batches"]> {
  const batches: StoredStudy["batches"] = [];
  const unpack = fieldUnpacker();
  // Small copies share Node's pool.
  const pooled = <Bytes extends Uint8Array | null>(bytes: Bytes): Bytes =>
    bytes && bytes.length < Buffer.poolSize / 2 ? (Buffer.from(bytes) as Uint8Array as Bytes) : bytes;
  for (let start = 0; start < logIds.length; start += LOGS_AT_ONCE) {
    if (start > 0) await setImmediate();
    const rows = await select<[number, number, Uint8Array, Uint8Array | null, ...PackedFields]>(
      `SELECT "logId", "runId", "body", "contents", "fieldLayout", "fieldCells", "fieldTexts" FROM "OutcomeBatch"
       WHERE "logId" IN (${logIds.slice(start, start + LOGS_AT_ONCE).join(",")})`,
    );
    for (const [logId, runId, body, contents, layout, cells, texts] of rows) {
      batches.push({
        logId,
        runId,
        numbers: doublesOf(pooled(body)),
        contents: contents && doublesOf(pooled(contents)),
        fields: layout === null ? null : unpack(layout, pooled(cells), pooled(texts)),
      });
    }
  }
  return batches;
}

function readStored({ db, id }: Experiment): Promise<StoredStudy> {
  const liveLogs = `"Log" JOIN "Import" ON "Import"."id" = "importId" AND "experimentId" = ${id} AND "live"`;
  return db.read(async (transaction) => {
    const select = <Row extends unknown[]>(sql: string): Promise<Row[]> => db.dialect.selectRows<Row>(transaction, sql);
    const runs = await transaction.run.findMany({ where: { experimentId: id } });
    const logs = await select<[number, number, string, string, string, string, string | null, number, ...unknown[]]>(
      `SELECT "Log"."id", "importId", "Log"."path", "run", "seed", "contentHash", "given", "optionsOrder", "distinctive",
        "exported", "gone" FROM ${liveLogs}`,
    );
    const batches = await readBatches(
      select,
      logs.map(([logId]) => logId),
    );
    const tasks = await select<[number, string, string | null, string | null]>(
      `SELECT "id", "name", "text", "category" FROM "Task" WHERE "experimentId" = ${id}`,
    );
    const skillSets = await select<[number, string]>(
      `SELECT "id", "skills" FROM "SkillSet" WHERE "experimentId" = ${id} ORDER BY "hash"`,
    );
    // CROSS JOIN keeps SQLite on the small table first: most studies have no attempts, and a million episodes.
    const attempts = await select<[number, number, string, string]>(
      `SELECT "episodeId", "logId", "group", "position" FROM "Attempt" CROSS JOIN "Episode" WHERE "Episode"."id" = "episodeId"`,
    );
    const logIds = new Set(logs.map(([logId]) => logId));
    return {
      runs: runs.map(({ id: runId, path, name, pool, simulated, factors, decisions }) => ({
        id: runId,
        path,
        name,
        pool,
        simulated,
        factors: JSON.parse(factors) as Condition,
        decisions: JSON.parse(decisions ?? "[]") as Decision[],
      })),
      settings: await findFieldSettings(transaction, id),
      logs: logs.map(
        ([logId, importId, path, run, seed, contentHash, given, optionsOrder, distinctive, exported, gone]) => ({
          id: logId,
          importId,
          path,
          run,
          seed,
          contentHash,
          given: JSON.parse(given ?? "null") as StoredLog["given"],
          optionsOrder,
          distinctive: Boolean(distinctive),
          exported: Boolean(exported),
          gone: Boolean(gone),
        }),
      ),
      // By first episode id, which is the order within a log. Sorting in SQL would copy every body.
      batches: batches.sort((left, right) => left.numbers[0]! - right.numbers[0]!),
      tasks: new Map(tasks.map(([rowId, name, text, category]) => [rowId, { id: name, text, category }])),
      skillSets: new Map(skillSets.map(([rowId, skills]) => [rowId, JSON.parse(skills) as string[]])),
      attempts: attempts
        .filter(([, logId]) => logIds.has(logId))
        .map(([episodeId, logId, group, position]) => ({ episodeId, logId, group, position })),
    };
  });
}

export async function readStudy(experiment: Experiment): Promise<SettledStudy> {
  const rejected = (await readImports(experiment)).reduce((sum, each) => sum + each.rejected, 0);
  return studyFrom(await readStored(experiment), rejected);
}
