import { digest } from "@/lib/system/digest";
import type { Transaction } from "./database";
import type { SqlValue } from "./dialects/dialect";
import type { Experiment } from "./experiments";

/** The tables whose rows many episodes point to, each stored once by the hash of its content. */
const COLUMNS = {
  Run: ["path", "name", "pool", "simulated", "factors"],
  Task: ["name", "text", "category"],
  SkillSet: ["skills"],
  Context: ["body"],
} as const;

type SharedTable = keyof typeof COLUMNS;

/** A row that an episode points to. `id` is set once the row is known to be stored. */
export interface SharedRow {
  hash: string;
  values(): SqlValue[];
  id?: number;
  /** Whether the next write refers to it. */
  wanted: boolean;
}

const LOOKUPS_PER_QUERY = 2000;
const MOST_CHARS_REMEMBERED = 2_000_000;

/** Values come back from their JSON, because those that were given may hold on to a long piece of a file's text. */
const parsed = (identity: string): SqlValue[] => JSON.parse(identity) as SqlValue[];

export class SharedRows {
  /** The size of the rows that are new since the last write. */
  waitingChars = 0;
  private rememberedChars = 0;
  /** By identity. They outlast a write while they are small, because the same tasks come again in each condition. */
  private readonly rows = new Map<string, SharedRow>();
  /** The latest of those rows for each first value. */
  private readonly latest = new Map<SqlValue, { values: SqlValue[]; row: SharedRow }>();
  private wanted: SharedRow[] = [];
  private readonly ids = new Map<string, number>();

  constructor(private readonly table: SharedTable) {}

  /** `values` is called only if the row turns out to be new, and holds about `chars` until then. */
  want(identity: string, chars: number, values: (identity: string) => SqlValue[]): SharedRow {
    let row = this.rows.get(identity);
    if (!row) {
      this.rows.set(
        identity,
        (row = { hash: digest(identity), values: () => values(identity), id: undefined, wanted: false }),
      );
      this.waitingChars += chars;
    }
    return this.marked(row);
  }

  /** For a row that is known by its values. Comparing them takes far less than spelling them out. */
  wantValues(given: readonly (string | null)[]): SharedRow {
    const latest = this.latest.get(given[0]!);
    if (latest?.values.every((value, at) => value === given[at])) return this.marked(latest.row);
    const identity = JSON.stringify(given);
    const row = this.want(identity, identity.length, parsed);
    const values = row.values();
    this.latest.set(values[0]!, { values, row });
    return row;
  }

  private marked(row: SharedRow): SharedRow {
    if (!row.wanted) this.wanted.push(row);
    row.wanted = true;
    return row;
  }

  /** Another writer may have deleted rows that nothing pointed to. */
  forgetIds(): void {
    this.ids.clear();
  }

  /** The rows that have been wanted since the last call. */
  take(): SharedRow[] {
    const rows = this.wanted;
    for (const row of rows) row.wanted = false;
    this.rememberedChars += this.waitingChars;
    [this.wanted, this.waitingChars] = [[], 0];
    if (this.rememberedChars > MOST_CHARS_REMEMBERED) {
      this.rows.clear();
      this.latest.clear();
      this.rememberedChars = 0;
    }
    return rows;
  }

  /** Gives each row its id, inserting the new ones. */
  async store({ db, id }: Experiment, transaction: Transaction, rows: readonly SharedRow[]): Promise<void> {
    const unknown = (): SharedRow[] => rows.filter((row) => !this.ids.has(row.hash));
    const hashes = unknown().map((row) => `'${row.hash}'`);
    for (let start = 0; start < hashes.length; start += LOOKUPS_PER_QUERY) {
      const some = hashes.slice(start, start + LOOKUPS_PER_QUERY).join(",");
      const sql = `SELECT "hash", "id" FROM "${this.table}" WHERE "experimentId" = ${id} AND "hash" IN (${some})`;
      for (const [hash, rowId] of await db.dialect.selectRows<[string, number]>(transaction, sql)) {
        this.ids.set(hash, rowId);
      }
    }
    const fresh = unknown();
    if (fresh.length > 0) {
      const ids = await db.dialect.reserveIds(transaction, this.table, fresh.length);
      const values = fresh.map((row, index) => [ids[index]!, id, row.hash, ...row.values()]);
      await db.dialect.insertRows(
        transaction,
        this.table,
        ["id", "experimentId", "hash", ...COLUMNS[this.table]],
        values,
      );
      fresh.forEach((row, index) => this.ids.set(row.hash, ids[index]!));
    }
    for (const row of rows) row.id = this.ids.get(row.hash);
  }
}

/** Deletes what no episode points to any more. A run with decisions stays, for when its episodes come back. */
export async function deleteUnusedRows(transaction: Transaction, experimentId: number): Promise<void> {
  for (const [table, column] of [
    ["Task", "taskId"],
    ["SkillSet", "skillSetId"],
    ["Context", "contextId"],
  ]) {
    const unused = `SELECT "id" FROM "${table}" WHERE "experimentId" = ${experimentId} EXCEPT SELECT "${column}" FROM "Episode"`;
    await transaction.$executeRawUnsafe(`DELETE FROM "${table}" WHERE "id" IN (${unused})`);
  }
  await transaction.run.deleteMany({ where: { experimentId, decisions: null, batches: { none: {} } } });
  // One with options stays while any log is below it.
  await transaction.$executeRaw`
    DELETE FROM "Import" WHERE "experimentId" = ${experimentId} AND "id" NOT IN (SELECT "importId" FROM "Log")
      AND ("optionsOrder" = 0 OR NOT EXISTS (
        SELECT 1 FROM "Log" JOIN "Import" holder ON holder."id" = "importId" AND holder."experimentId" = ${experimentId}
        WHERE substr("Log"."path", 1, length("Import"."path")) = "Import"."path"))`;
}
