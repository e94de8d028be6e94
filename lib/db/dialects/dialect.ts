import type { Prisma, PrismaClient } from "../generated/sqlite/client";

/** Both engines' clients come from one schema, so SQLite's types describe either. */
export type Transaction = Prisma.TransactionClient;

export type SqlValue = string | number | boolean | Uint8Array | null;

/** A migrated database, and the few operations whose SQL differs between engines. */
export interface Dialect {
  prisma: PrismaClient;
  /** The isolation level under which several reads see one state. */
  snapshot: Prisma.TransactionIsolationLevel;
  /** Ids for rows about to be inserted, in rising order. The transaction must already have written. */
  reserveIds(transaction: Transaction, table: string, count: number): Promise<number[]>;
  /** Many times quicker than Prisma's `createMany`. Rows are taken a few at a time, so they need not all exist at once. */
  insertRows(
    transaction: Transaction,
    table: string,
    columns: readonly string[],
    rows: Iterable<SqlValue[]>,
  ): Promise<void>;
  /** Many times quicker than `findMany`. Each row is a list, and the SQL takes no parameters. */
  selectRows<Row extends unknown[]>(transaction: Transaction, sql: string): Promise<Row[]>;
  /** SQL that gathers an expression over all rows into the text of one JSON array. */
  jsonArray(expression: string): string;
  close(): Promise<void>;
}

/** The values of `size` rows at a time, in one list. */
export function* valuesIn(rows: Iterable<SqlValue[]>, size: number): Generator<SqlValue[]> {
  let [values, count]: [SqlValue[], number] = [[], 0];
  for (const row of rows) {
    for (const value of row) values.push(value);
    if (++count < size) continue;
    yield values;
    [values, count] = [[], 0];
  }
  if (count > 0) yield values;
}

export const quoted = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(", ");
