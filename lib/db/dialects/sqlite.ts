import path from "node:path";
import { Sqlite3Client, Sqlite3Transaction, type Client, type Transaction } from "@libsql/client/sqlite3";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import Sqlite from "libsql";
import { makeFolder } from "@/lib/system/make-folder";
import { isOnNetwork } from "@/lib/system/network-mount";
import { PrismaClient } from "../generated/sqlite/client";
import { pendingMigrations, type Format } from "../migrations";
import type { Dialect } from "./dialect";
import { BulkWriter } from "./sqlite-bulk";

const APPLICATION_ID = 0x536b416c; // "SkAl"
const BUSY_TIMEOUT_MS = 30_000;

/** The stock client opens a connection for each transaction and leaks its descriptors. */
class OneConnectionClient extends Sqlite3Client {
  constructor(
    file: string,
    private readonly connection: Sqlite.Database,
    private readonly bulk: BulkWriter,
  ) {
    super(file, {}, connection, "bigint");
  }

  override async transaction(): Promise<Transaction> {
    // A commit that fails, as on a full disk, can leave its transaction open.
    if (this.connection.inTransaction) this.connection.exec("ROLLBACK");
    this.connection.exec("BEGIN");
    return Object.assign(new Sqlite3Transaction(this.connection, "bigint"), { commit: () => this.bulk.commit() });
  }
}

class OneConnectionAdapter extends PrismaLibSql {
  constructor(private readonly client: Client) {
    super({ url: "file:" });
  }

  override createClient(): Client {
    return this.client;
  }
}

function firstRow(connection: Sqlite.Database, sql: string): unknown[] {
  return (connection.prepare(sql).raw().all()[0] ?? []) as unknown[];
}

function formatOf(connection: Sqlite.Database): Format {
  const [application, version, tables] = firstRow(
    connection,
    "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version",
  );
  if (application === APPLICATION_ID) return Number(version);
  return application === 0 && tables === 0 ? 0 : "foreign";
}

function migrate(connection: Sqlite.Database, file: string, migrations: readonly string[]): void {
  if (pendingMigrations(file, formatOf(connection), migrations).length === 0) return;
  // Prisma rebuilds a table by dropping it, which would cascade, and this pragma does nothing inside a transaction.
  connection.exec("PRAGMA page_size = 16384; PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE");
  try {
    // Another process may have migrated while this one waited for the lock.
    for (const sql of pendingMigrations(file, formatOf(connection), migrations)) connection.exec(sql);
    if (firstRow(connection, "PRAGMA foreign_key_check").length > 0) throw new Error("a migration broke a foreign key");
    connection.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${migrations.length}; COMMIT`);
  } finally {
    if (connection.inTransaction) connection.exec("ROLLBACK");
  }
}

/** Changing the journal ignores the busy timeout, and several processes may create a database at once. */
async function setJournal(connection: Sqlite.Database, mode: "WAL" | "DELETE"): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ;) {
    try {
      return void connection.exec(`PRAGMA journal_mode = ${mode}`);
    } catch (error) {
      if (!String(error).includes("locked") || Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
}

export async function connect(file: string, migrations: readonly string[]): Promise<Dialect> {
  makeFolder(path.dirname(file));
  const connection = new Sqlite(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    migrate(connection, file, migrations);
    // The write-ahead log needs memory that every process shares, which machines on a network do not have.
    const networked = isOnNetwork(file);
    await setJournal(connection, networked ? "DELETE" : "WAL");
    connection.exec(
      `PRAGMA foreign_keys = ON; PRAGMA synchronous = ${networked ? "FULL" : "NORMAL"}; PRAGMA cache_size = -32000`,
    );
  } catch (error) {
    connection.close();
    throw error;
  }
  const bulk = new BulkWriter(connection);
  const prisma = new PrismaClient({
    adapter: new OneConnectionAdapter(new OneConnectionClient(file, connection, bulk)),
  });

  // These share Prisma's connection, so they run inside whichever transaction holds it.
  return {
    prisma,
    snapshot: "Serializable",
    jsonArray: (expression) => `json_group_array(${expression})`,
    selectRows: async <Row>(_transaction: unknown, sql: string) => connection.prepare(sql).raw().all() as Row[],
    async reserveIds(_transaction, table, count) {
      const [last = 0] = firstRow(connection, `SELECT seq FROM sqlite_sequence WHERE name = '${table}'`);
      return Array.from({ length: count }, (_, index) => Number(last) + index + 1);
    },
    insertRows: (_transaction, table, columns, rows) => bulk.insert(table, columns, rows),
    async close() {
      try {
        // Leaves one self-contained file, unless another process is using it.
        connection.exec("PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)");
      } catch {
        // On a full disk the log stays, and the next connection reads it.
      }
      await prisma.$disconnect();
    },
  };
}
