// Writes the rows of episodes that an `EpisodeBuffer` has gathered.
import { COST_NAMES } from "@/lib/study/metric";
import { SLOT, SLOTS, type NewEpisode } from "@/lib/study/stored-study";
import { groupBy } from "@/lib/system/collections";
import type { Transaction } from "./database";
import type { Dialect, SqlValue } from "./dialects/dialect";
import { bytesOf, packFields, type FieldCell } from "./field-blocks";
import type { SharedRow } from "./shared-rows";
import type { Packing } from "./text-packer";

/** A log's row id is known only once it is written, and is null if another import took its place. */
export interface LogReference {
  id: number | null;
}

export interface Waiting extends Pick<NewEpisode, "key" | "content" | "attempt"> {
  log: LogReference;
  /** Where its slots start among the buffer's numbers. */
  start: number;
  run: SharedRow;
  task: SharedRow;
  skillSet: SharedRow | null;
  context: SharedRow | null;
  error: string | null;
  body: Packing | null;
  extras: Uint8Array | null;
  fields: readonly FieldCell[];
}

const OWN_COLUMNS = ["key", "content", "logId", "runId", "contextId", "error", "id"];
const NUMBER_COLUMNS = Object.entries({
  line: SLOT.line,
  taskId: SLOT.task,
  skillSetId: SLOT.skillSet,
  repeat: SLOT.repeat,
  reward: SLOT.reward,
  errorCode: SLOT.error,
  ...Object.fromEntries(COST_NAMES.map((name, at) => [name, SLOT.firstCost + at])),
});

type RowOf = (episode: Waiting, id: number) => SqlValue[] | null | undefined;

/** One for each run of each log. */
function* batchesOf(waiting: readonly Waiting[], numbers: Float64Array): Generator<SqlValue[]> {
  for (const [logId, own] of groupBy(waiting, ({ log }) => log.id)) {
    for (const [runId, batch] of groupBy(own, ({ run }) => run.id!)) {
      const [body, contents] = [new Float64Array(batch.length * SLOTS), new Float64Array(batch.length)];
      batch.forEach(({ start, content }, index) => {
        for (let slot = 0; slot < SLOTS; slot++) body[index * SLOTS + slot] = numbers[start + slot]!;
        contents[index] = content;
      });
      yield [logId, runId, bytesOf(body), bytesOf(contents), ...packFields(batch.map(({ fields }) => fields))];
    }
  }
}

/** Their logs and shared rows must have ids. `numbers` has `SLOTS` for each, and gets the ids too. */
export async function insertEpisodes(
  dialect: Dialect,
  transaction: Transaction,
  waiting: readonly Waiting[],
  numbers: Float64Array,
): Promise<void> {
  if (waiting.length === 0) return;
  const ids = await dialect.reserveIds(transaction, "Episode", waiting.length);
  waiting.forEach(({ start, task, skillSet }, index) => {
    numbers[start + SLOT.episodeId] = ids[index]!;
    numbers[start + SLOT.task] = task.id!;
    numbers[start + SLOT.skillSet] = skillSet?.id ?? NaN;
  });

  function* rowsOf(rowOf: RowOf): Generator<SqlValue[]> {
    for (let index = 0; index < waiting.length; index++) {
      const row = rowOf(waiting[index]!, ids[index]!);
      if (row) yield row;
    }
  }
  const insert = (table: string, columns: string[], rowOf: RowOf): Promise<void> =>
    dialect.insertRows(transaction, table, columns, rowsOf(rowOf));
  // Most logs lack most costs, and the driver takes as long over a null as over a number.
  const used = NUMBER_COLUMNS.filter(([, slot]) => waiting.some(({ start }) => !Number.isNaN(numbers[start + slot])));
  const [names, slots] = [used.map(([name]) => name), used.map(([, slot]) => slot)];
  await insert("Episode", [...OWN_COLUMNS, ...names], ({ key, content, log, run, context, error, start }, id) => {
    const row: SqlValue[] = [key, content, log.id, run.id!, context?.id ?? null, error, id];
    for (const slot of slots) row.push(Number.isNaN(numbers[start + slot]) ? null : numbers[start + slot]!);
    return row;
  });
  await insert("Trajectory", ["episodeId", "body"], ({ body }, id) => body && [id, body.bytes!]);
  await insert("Extras", ["episodeId", "body"], ({ extras }, id) => extras && [id, extras]);
  await insert(
    "Attempt",
    ["episodeId", "group", "position"],
    ({ attempt }, id) => attempt && [id, attempt.group, attempt.order],
  );
  await dialect.insertRows(
    transaction,
    "OutcomeBatch",
    ["logId", "runId", "body", "contents", "fieldLayout", "fieldCells", "fieldTexts"],
    batchesOf(waiting, numbers),
  );
}
