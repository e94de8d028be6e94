import type { Outline } from "@/lib/trajectory/outline";
import type { Database, Transaction } from "./database";
import { postgresSearch } from "./dialects/postgres-search";
import type { SearchEntry } from "./dialects/search-index";
import { sqliteSearch } from "./dialects/sqlite-search";
import { writeExperiment, type Experiment } from "./experiments";

const SEARCH = { sqlite: sqliteSearch, postgres: postgresSearch };

/** One value for each row of a query. A single JSON text crosses the driver far quicker than many rows. */
async function gather<Value>(
  db: Database,
  transaction: Transaction,
  expression: string,
  from: string,
  parameters: string[] = [],
): Promise<Value[]> {
  const sql = `SELECT ${db.dialect.jsonArray(expression)} AS gathered FROM ${from}`;
  const [row] = await transaction.$queryRawUnsafe<{ gathered: string }[]>(sql, ...parameters);
  return JSON.parse(row!.gathered) as Value[];
}

/** The episodes `e` that have a trajectory `t` and no outline, among those that `where` selects. */
const waiting = (where: string): string => `
  "Import" i JOIN "Log" l ON l."importId" = i."id" JOIN "Episode" e ON e."logId" = l."id"
  WHERE ${where} AND l."live"
    AND NOT EXISTS (SELECT 1 FROM "Outline" o WHERE o."episodeId" = e."id")
    AND EXISTS (SELECT 1 FROM "Trajectory" t WHERE t."episodeId" = e."id")`;

/** The ids of the episodes that are not yet indexed, rising. */
export async function unindexedEpisodes({ db, id }: Experiment): Promise<number[]> {
  const from = waiting(`i."experimentId" = ${id}`);
  const ids = await db.read((transaction) => gather<number>(db, transaction, 'e."id"', from));
  return ids.sort((left, right) => left - right);
}

export async function hasTrajectories({ db, id }: Experiment): Promise<boolean> {
  // CROSS JOIN keeps SQLite on the trajectories, of which a study of a million outcomes has none.
  const sql = `SELECT 1 FROM "Trajectory" t CROSS JOIN "Episode" e CROSS JOIN "Run" r
    WHERE e."id" = t."episodeId" AND r."id" = e."runId" AND r."experimentId" = ${id} LIMIT 1`;
  return (await db.read((transaction) => db.dialect.selectRows(transaction, sql))).length > 0;
}

export type IndexEntry = SearchEntry & Outline;

/**
 * Skips an episode that another process has indexed or deleted since it was read. Pages refresh only after the `last`
 * batch, in the same transaction, so that none is left saying that the index is still building.
 */
export function writeIndex(experiment: Experiment, entries: readonly IndexEntry[], last: boolean): Promise<void> {
  const { db } = experiment;
  return writeExperiment(experiment, last ? "annotations" : "nothing", async (transaction) => {
    if (entries.length === 0) return;
    const from = waiting(`e."id" IN (${entries.map((entry) => entry.episodeId).join(",")})`);
    const wanted = new Set(await gather<number>(db, transaction, 'e."id"', from));
    const fresh = entries.filter((entry) => wanted.has(entry.episodeId));
    const rows = fresh.map(({ episodeId, actions, behaviours }) => [episodeId, actions, behaviours]);
    await db.dialect.insertRows(transaction, "Outline", ["episodeId", "actions", "behaviours"], rows);
    await SEARCH[db.engine].add(transaction, fresh, db.dialect);
  });
}

/** The ids of the episodes, of any experiment, whose trajectory holds all the terms. */
export async function episodesHolding({ db }: Experiment, terms: readonly string[]): Promise<Set<number>> {
  if (terms.length === 0) return new Set();
  const { sql, parameters } = SEARCH[db.engine].holding(terms);
  return new Set(await db.read((transaction) => gather<number>(db, transaction, "id", `(${sql}) found`, parameters)));
}

/** The outlines that these episodes have so far, by id. */
export async function readOutlines({ db }: Experiment, ids: readonly number[]): Promise<Map<number, Outline>> {
  const from = `"Outline" WHERE "episodeId" IN (${ids.map(Number).join(",")})`;
  const packed = `"episodeId" || ' ' || "actions" || ' ' || "behaviours"`;
  const rows = await db.read((transaction) => gather<string>(db, transaction, packed, from));
  return new Map(
    rows.map((row) => {
      const [id, actions] = row.split(" ", 2) as [string, string];
      return [Number(id), { actions, behaviours: row.slice(id.length + actions.length + 2) }];
    }),
  );
}
