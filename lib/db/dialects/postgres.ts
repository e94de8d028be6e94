import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { PrismaClient } from "../generated/postgres/client";
import { pendingMigrations, type Format } from "../migrations";
import { quoted, valuesIn, type Dialect, type Transaction } from "./dialect";

const MIGRATION_LOCK = 0x536b416c;
const MAX_PARAMETERS = 30_000;

async function formatOf(client: pg.Client): Promise<Format> {
  const tables = await client.query<{ tablename: string }>(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
  );
  if (!tables.rows.some((row) => row.tablename === "SkillAlignFormat")) return tables.rows.length ? "foreign" : 0;
  return (await client.query<{ format: number }>('SELECT format FROM "SkillAlignFormat"')).rows[0]!.format;
}

async function migrate(config: pg.ClientConfig, url: string, migrations: readonly string[]): Promise<void> {
  const client = new pg.Client(config);
  // The query in flight fails with the same error.
  client.on("error", () => {});
  await client.connect();
  try {
    await client.query(`BEGIN; SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    const pending = pendingMigrations(url, await formatOf(client), migrations);
    if (pending.length === 0) return;
    for (const sql of pending) await client.query(sql);
    await client.query(`
      CREATE TABLE IF NOT EXISTS "SkillAlignFormat" (format integer NOT NULL);
      DELETE FROM "SkillAlignFormat";
      INSERT INTO "SkillAlignFormat" VALUES (${migrations.length});
      COMMIT`);
  } finally {
    // Ending the session rolls back whatever was not committed.
    await client.end();
  }
}

export async function connect(url: string, migrations: readonly string[]): Promise<Dialect> {
  // Prisma qualifies its tables with `public`, so raw SQL has to look in the same place.
  const config = { connectionString: url, connectionTimeoutMillis: 10_000, options: "-c search_path=public" };
  await migrate(config, url, migrations);
  const prisma = new PrismaClient({ adapter: new PrismaPg(config) });

  return {
    prisma: prisma as unknown as Dialect["prisma"],
    snapshot: "RepeatableRead" as Dialect["snapshot"],
    jsonArray: (expression) => `coalesce(json_agg(${expression}), '[]')::text`,
    selectRows: async <Row>(transaction: Transaction, sql: string) =>
      (await transaction.$queryRawUnsafe<object[]>(sql)).map((row) => Object.values(row) as Row),
    async reserveIds(transaction, table, count) {
      const rows = await transaction.$queryRawUnsafe<{ id: number }[]>(
        `SELECT nextval(pg_get_serial_sequence('"${table}"', 'id'))::int AS id FROM generate_series(1, ${count})`,
      );
      return rows.map((row) => row.id);
    },
    async insertRows(transaction, table, columns, rows) {
      for (const values of valuesIn(rows, Math.floor(MAX_PARAMETERS / columns.length))) {
        let parameter = 0;
        const places = Array.from(
          { length: values.length / columns.length },
          () => `(${columns.map(() => `$${++parameter}`).join(",")})`,
        );
        await transaction.$executeRawUnsafe(
          `INSERT INTO "${table}" (${quoted(columns)}) VALUES ${places.join(",")}`,
          ...values,
        );
      }
    },
    close: () => prisma.$disconnect(),
  };
}
