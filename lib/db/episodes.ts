import type { Extras, Step } from "@/lib/study/episode";
import { unpackExtras, unpackSteps, unpackText } from "./blobs";
import type { Experiment } from "./experiments";

/** What an episode's row holds beyond its outcome. Its labels and repeat come from the study, by `id`. */
export interface EpisodeDetails {
  id: number;
  key: string;
  /** The log's path on the importer's machine. Show it through `displayPath`. */
  origin: string;
  line: number | null;
  error: string | null;
  contextId: number | null;
  hasTrajectory: boolean;
  hasExtras: boolean;
  /** Of its stored run. */
  runId: number;
  logId: number;
  taskId: string;
  /** Null when an earlier release stored it. */
  content: number | null;
}

type DetailsRow = [
  number,
  string,
  string,
  number | null,
  string | null,
  number | null,
  number,
  number | null,
  number | null,
  number,
  number | null,
  string,
];

/** By row id. An episode that was replaced since the study was loaded is left out. */
export async function readEpisodes(
  { db, id: experimentId }: Experiment,
  ids: readonly number[],
): Promise<Map<number, EpisodeDetails>> {
  if (ids.length === 0) return new Map();
  // CROSS JOIN keeps SQLite on the episodes asked for, instead of going through all of the experiment's.
  const sql = `
    SELECT e."id", e."key", l."path", e."line", e."error", e."contextId", e."runId", t."episodeId",
      x."episodeId" AS "extras", e."logId", e."content",
      (SELECT "name" FROM "Task" WHERE "id" = e."taskId") AS "task"
    FROM "Episode" e CROSS JOIN "Log" l CROSS JOIN "Import" i LEFT JOIN "Trajectory" t ON t."episodeId" = e."id"
      LEFT JOIN "Extras" x ON x."episodeId" = e."id"
    WHERE e."id" IN (${ids.map(Number).join(",")}) AND l."id" = e."logId" AND l."live"
      AND i."id" = l."importId" AND i."experimentId" = ${experimentId}`;
  const rows = await db.read((transaction) => db.dialect.selectRows<DetailsRow>(transaction, sql));
  return new Map(
    rows.map(([id, key, origin, line, error, contextId, runId, trajectory, extras, logId, content, taskId]) => [
      id,
      {
        id,
        key,
        origin,
        line,
        error,
        contextId,
        runId,
        logId,
        content,
        taskId,
        hasTrajectory: trajectory !== null,
        hasExtras: extras !== null,
      },
    ]),
  );
}

export async function readEpisodesByKey(experiment: Experiment, keys: readonly string[]): Promise<EpisodeDetails[]> {
  const where = { key: { in: [...keys] } };
  const rows = await experiment.db.read((transaction) => transaction.episode.findMany({ where, select: { id: true } }));
  return [
    ...(
      await readEpisodes(
        experiment,
        rows.map((row) => row.id),
      )
    ).values(),
  ];
}

/** By the episodes' row ids, which must come from the experiment's study. Episodes without one are left out. */
async function readBodies<Value>(
  { db }: Experiment,
  table: "Trajectory" | "Extras",
  ids: readonly number[],
  unpack: (body: Uint8Array) => Value,
): Promise<Map<number, Value>> {
  if (ids.length === 0) return new Map();
  const sql = `SELECT "episodeId", "body" FROM "${table}" WHERE "episodeId" IN (${ids.map(Number).join(",")})`;
  const rows = await db.read((transaction) => db.dialect.selectRows<[number, Uint8Array]>(transaction, sql));
  return new Map(rows.map(([id, body]) => [id, unpack(body)]));
}

export function readTrajectories(experiment: Experiment, ids: readonly number[]): Promise<Map<number, Step[]>> {
  return readBodies(experiment, "Trajectory", ids, unpackSteps);
}

/** Checks, outputs and kept fields. Mask them before showing them. */
export function readExtras(experiment: Experiment, ids: readonly number[]): Promise<Map<number, Extras>> {
  return readBodies(experiment, "Extras", ids, unpackExtras);
}

export async function readContext({ db, id: experimentId }: Experiment, id: number): Promise<string | null> {
  const sql = `SELECT "body" FROM "Context" WHERE "id" = ${Number(id)} AND "experimentId" = ${experimentId}`;
  const [row] = await db.read((transaction) => db.dialect.selectRows<[Uint8Array]>(transaction, sql));
  return row ? unpackText(row[0]) : null;
}
