import { isMainThread } from "node:worker_threads";
import type Sqlite from "libsql";
import { getOrSet } from "@/lib/system/collections";
import { quoted, valuesIn, type SqlValue } from "./dialect";

const ROWS_AT_ONCE = 50;
/** Tables of many slim rows under an index in no order. A table of blobs would only be copied twice. */
const STAGED = new Set(["Episode", "Task"]);

/** Inserts rows and commits them. Where they are episodes, the slow parts run on another core. */
export class BulkWriter {
  private readonly statements = new Map<string, Sqlite.Statement<unknown[]>>();
  private isLarge = false;

  constructor(private readonly connection: Sqlite.Database) {}

  /**
   * A statement for each row spends half its time starting and ending. One for a few rows saves that, but first copies
   * every index page that it changes, in case it fails. So slim rows gather in a temporary table without any index, and
   * one statement moves them all.
   */
  async insert(table: string, columns: readonly string[], rows: Iterable<SqlValue[]>): Promise<void> {
    const [names, staged] = [quoted(columns), `temp."Staged${table}"`];
    if (!STAGED.has(table)) return this.fill(`"${table}" (${names})`, columns.length, rows, 1);
    this.isLarge = true;
    this.connection.exec(`CREATE TABLE IF NOT EXISTS ${staged} AS SELECT * FROM "${table}" WHERE 0`);
    this.fill(`${staged} (${names})`, columns.length, rows, ROWS_AT_ONCE);
    await this.inBackground(`INSERT INTO "${table}" (${names}) SELECT ${names} FROM ${staged}; DELETE FROM ${staged}`);
  }

  async commit(): Promise<void> {
    if (!this.isLarge) return void this.connection.exec("COMMIT");
    this.isLarge = false;
    // The cache is full of pages that will not be read again.
    await this.inBackground("COMMIT; PRAGMA shrink_memory");
  }

  private fill(into: string, width: number, rows: Iterable<SqlValue[]>, atOnce: number): void {
    const [usual, single] = [this.statementFor(into, width, atOnce), this.statementFor(into, width, 1)];
    for (const values of valuesIn(rows, atOnce)) {
      for (let at = 0; at < values.length; at++) if (typeof values[at] === "boolean") values[at] = Number(values[at]);
      if (values.length === width * atOnce) usual.run(values);
      else for (let at = 0; at < values.length; at += width) single.run(values.slice(at, at + width));
    }
  }

  private statementFor(into: string, width: number, count: number): Sqlite.Statement<unknown[]> {
    return getOrSet(this.statements, `${count} ${into}`, () =>
      this.connection.prepare(`INSERT INTO ${into} VALUES ${Array(count).fill(`(${Array(width).fill("?")})`)}`),
    );
  }

  /**
   * On the driver's own thread, which costs no second heap. Its two interfaces wrap the same native connection, so one's
   * method works on the other's object. Nothing else uses the connection meanwhile, because a transaction holds it.
   */
  private async inBackground(sql: string): Promise<void> {
    // The driver aborts the process if it answers a worker that has been stopped meanwhile.
    if (!isMainThread) return void this.connection.exec(sql);
    const { default: Asynchronous } = await import("libsql/promise");
    await Asynchronous.prototype.exec.call(this.connection, sql);
  }
}
