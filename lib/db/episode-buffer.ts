import type { Condition } from "@/lib/study/condition";
import { ERROR_CODE } from "@/lib/study/error-kinds";
import { COST_NAMES } from "@/lib/study/metric";
import { SLOTS, type NewEpisode } from "@/lib/study/stored-study";
import { groupBy } from "@/lib/system/collections";
import { numberDigest } from "@/lib/system/digest";
import { packExtras, packSteps, packText } from "./blobs";
import type { Transaction } from "./database";
import type { SqlValue } from "./dialects/dialect";
import type { Experiment } from "./experiments";
import { bytesOf, packFields, type FieldCell } from "./field-blocks";
import { SharedRows, type SharedRow } from "./shared-rows";

/** A log's row id is known only once it is written, and is null if another import took its place. */
export interface LogReference {
  id: number | null;
}

interface Waiting extends Pick<NewEpisode, "key" | "content" | "line" | "attempt"> {
  log: LogReference;
  run: SharedRow;
  task: SharedRow;
  skillSet: SharedRow | null;
  context: SharedRow | null;
  error: string | null;
  /** Repeat, reward, error code and the costs. */
  numbers: (number | null)[];
  body: Uint8Array | null;
  extras: Uint8Array | null;
  fields: FieldCell[];
}

const EPISODE_COLUMNS = [
  "key",
  "content",
  "logId",
  "runId",
  "contextId",
  "error",
  "id",
  "line",
  "taskId",
  "skillSetId",
  "repeat",
  "reward",
  "errorCode",
  ...COST_NAMES,
];

const FULL_AT_EPISODES = 4000;
const BYTES_PER_FIELD = 80;
const FULL_AT_BYTES = 8 * 1024 * 1024;

/** Episodes on their way to the database, held only until there are enough for one short transaction. */
export class EpisodeBuffer {
  private waiting: Waiting[] = [];
  private bytes = 0;
  private readonly shared = {
    runs: new SharedRows("Run"),
    tasks: new SharedRows("Task"),
    skillSets: new SharedRows("SkillSet"),
    contexts: new SharedRows("Context"),
  };

  get full(): boolean {
    return this.waiting.length >= FULL_AT_EPISODES || this.bytes >= FULL_AT_BYTES;
  }

  add(log: LogReference, { episode, key, content, line, run, contextHash, attempt }: NewEpisode): void {
    const { runs, tasks, skillSets, contexts } = this.shared;
    const want = (rows: SharedRows, identity: string, size: number, values: () => SqlValue[]): SharedRow => {
      if (!rows.has(identity)) this.bytes += size;
      return rows.want(identity, values);
    };
    const plain = (rows: SharedRows, values: SqlValue[]): SharedRow => {
      const identity = JSON.stringify(values);
      return want(rows, identity, identity.length, giving(values));
    };
    const { condition, context, simulated, fields } = episode;
    const extras = packExtras(episode);
    const body = episode.trajectory && packSteps(episode.trajectory);
    this.bytes +=
      (body?.length ?? 0) + (extras?.length ?? 0) + fields.length * BYTES_PER_FIELD + (episode.error?.length ?? 0);
    this.waiting.push({
      log,
      key,
      content,
      extras,
      fields: fields.map(({ name, kind, number, text }) => ({ name, kind, number, text })),
      line,
      attempt,
      body,
      error: episode.error,
      run: runs.want(runIdentity({ run, episode }), runValues(run, simulated, condition)),
      task: plain(tasks, [episode.taskId, episode.task, episode.category]),
      skillSet: episode.skills && plain(skillSets, [JSON.stringify(episode.skills)]),
      context: context === null ? null : want(contexts, contextHash!, context.length, packer(context)),
      numbers: [
        episode.repeat,
        episode.reward,
        ERROR_CODE[episode.errorKind ?? "none"],
        ...COST_NAMES.map((name) => episode.costs[name]),
      ],
    });
  }

  forgetIds(): void {
    for (const rows of Object.values(this.shared)) rows.forgetIds();
  }

  async store(experiment: Experiment, transaction: Transaction): Promise<void> {
    const { dialect } = experiment.db;
    const waiting = this.waiting.filter((each) => each.log.id !== null);
    [this.waiting, this.bytes] = [[], 0];
    for (const rows of Object.values(this.shared)) await rows.store(experiment, transaction);
    const ids = await dialect.reserveIds(transaction, "Episode", waiting.length);
    const rows = waiting.map((each, index) => ({
      each,
      id: ids[index]!,
      values: [each.line, each.task.id!, each.skillSet?.id ?? null, ...each.numbers],
    }));
    const insert = (table: string, columns: string[], values: SqlValue[][]): Promise<void> =>
      dialect.insertRows(transaction, table, columns, values);

    await insert(
      "Episode",
      EPISODE_COLUMNS,
      rows.map(({ each, id, values }) => [
        each.key,
        each.content,
        each.log.id,
        each.run.id!,
        each.context?.id ?? null,
        each.error,
        id,
        ...values,
      ]),
    );
    await insert(
      "Trajectory",
      ["episodeId", "body"],
      rows.flatMap(({ each, id }) => (each.body ? [[id, each.body]] : [])),
    );
    await insert(
      "Extras",
      ["episodeId", "body"],
      rows.flatMap(({ each, id }) => (each.extras ? [[id, each.extras]] : [])),
    );
    await insert(
      "Attempt",
      ["episodeId", "group", "position"],
      rows.flatMap(({ each: { attempt }, id }) => (attempt ? [[id, attempt.group, attempt.order]] : [])),
    );
    const batches = [...groupBy(rows, ({ each }) => `${each.log.id} ${each.run.id}`).values()].map(
      (batch): SqlValue[] => {
        const numbers = new Float64Array(batch.length * SLOTS);
        batch.forEach(({ each, id, values }, index) => {
          // In the order of SLOT.
          const slots = [id, numberDigest(each.key), ...values].map((value) => value ?? NaN);
          numbers.set(slots, index * SLOTS);
        });
        return [
          batch[0]!.each.log.id,
          batch[0]!.each.run.id!,
          bytesOf(numbers),
          bytesOf(Float64Array.from(batch, ({ each }) => each.content)),
          ...packFields(batch.map(({ each }) => each.fields)),
        ];
      },
    );
    await insert(
      "OutcomeBatch",
      ["logId", "runId", "body", "contents", "fieldLayout", "fieldCells", "fieldTexts"],
      batches,
    );
  }
}

/** Its hash is how importing again finds a stored run with the user's labels, so its form is fixed. */
function runIdentity({ run, episode: { simulated, condition } }: Pick<NewEpisode, "run" | "episode">): string {
  const { benchmark, backend, source = null, library_size: size } = condition;
  const factors = [benchmark, backend, source, size === undefined ? null : Number(size), condition.interface];
  return JSON.stringify([run.path, run.name, run.pool, simulated, ...factors]);
}

function runValues(run: NewEpisode["run"], simulated: boolean, condition: Condition): () => SqlValue[] {
  return () => [run.path, run.name, run.pool, simulated, JSON.stringify(condition)];
}

// These are outside `add`, so that each closure holds its own values and not the whole episode.
function giving(values: SqlValue[]): () => SqlValue[] {
  return () => values;
}

function packer(text: string): () => SqlValue[] {
  return () => [packText(text)];
}
