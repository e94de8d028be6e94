import type { Condition } from "@/lib/study/condition";
import { ERROR_CODE } from "@/lib/study/error-kinds";
import { BUILT_IN_FACTOR_NAMES } from "@/lib/study/factor";
import { COST_NAMES } from "@/lib/study/metric";
import { SLOT, SLOTS, type NewEpisode } from "@/lib/study/stored-study";
import { numberDigest } from "@/lib/system/digest";
import { packExtras, packText, textOfSteps } from "./blobs";
import type { Transaction } from "./database";
import type { SqlValue } from "./dialects/dialect";
import { insertEpisodes, type LogReference, type Waiting } from "./episode-rows";
import type { Experiment } from "./experiments";
import type { FieldCell } from "./field-blocks";
import { SharedRows, type SharedRow } from "./shared-rows";
import type { TextPacker } from "./text-packer";

const [FEWEST_EPISODES, MOST_EPISODES] = [4000, 24_000];
const BYTES_PER_FIELD = 80;
const BYTES_PER_EPISODE = 400;
const MOST_BYTES = 8_000_000;
const USUAL_COMPRESSION = 3;
const NO_FIELDS: readonly FieldCell[] = [];

/** Episodes on their way to the database, held only until there are enough for one short transaction. */
export class EpisodeBuffer {
  private waiting: Waiting[] = [];
  /** `SLOTS` for each waiting episode. */
  private numbers = new Float64Array(SLOTS);
  private bytes = 0;
  private fullAt = FEWEST_EPISODES;
  private last: { of: NewEpisode; run: SharedRow } | undefined;
  private readonly runs = new SharedRows("Run");
  private readonly tasks = new SharedRows("Task");
  private readonly skillSets = new SharedRows("SkillSet");
  private readonly contexts = new SharedRows("Context");
  private readonly shared = [this.runs, this.tasks, this.skillSets, this.contexts];

  constructor(private readonly packer: TextPacker) {}

  get full(): boolean {
    const bytes = this.shared.reduce((sum, rows) => sum + rows.waitingChars, this.bytes);
    return this.waiting.length >= this.fullAt || bytes >= Math.min(MOST_BYTES, this.fullAt * BYTES_PER_EPISODE);
  }

  add(log: LogReference, added: NewEpisode): void {
    const { episode, key, content, contextHash, attempt } = added;
    const { context, fields, skills } = episode;
    const extras = packExtras(episode);
    const steps = episode.trajectory && textOfSteps(episode.trajectory);
    this.bytes +=
      (steps?.length ?? 0) / USUAL_COMPRESSION +
      (extras?.length ?? 0) +
      fields.length * BYTES_PER_FIELD +
      (episode.error?.length ?? 0);
    this.waiting.push({
      log,
      start: this.addNumbers(added),
      key,
      content,
      extras,
      fields:
        fields.length > 0 ? fields.map(({ name, kind, number, text }) => ({ name, kind, number, text })) : NO_FIELDS,
      attempt,
      body: steps === null ? null : this.packer.pack(steps),
      error: episode.error,
      run: this.runOf(added),
      task: this.tasks.wantValues([episode.taskId, episode.task, episode.category]),
      skillSet: skills && this.skillSets.wantValues([JSON.stringify(skills)]),
      context: context === null ? null : this.contexts.want(contextHash!, context.length, packer(context)),
    });
  }

  /** Fills all its slots but the ids, and says where they start. */
  private addNumbers({ episode, key, line }: NewEpisode): number {
    const start = this.waiting.length * SLOTS;
    if (start === this.numbers.length) {
      const before = this.numbers;
      (this.numbers = new Float64Array(2 * start)).set(before);
    }
    const { numbers } = this;
    numbers[start + SLOT.key] = numberDigest(key);
    numbers[start + SLOT.line] = line ?? NaN;
    numbers[start + SLOT.repeat] = episode.repeat ?? NaN;
    numbers[start + SLOT.reward] = episode.reward ?? NaN;
    numbers[start + SLOT.error] = ERROR_CODE[episode.errorKind ?? "none"];
    COST_NAMES.forEach((name, at) => (numbers[start + SLOT.firstCost + at] = episode.costs[name] ?? NaN));
    return start;
  }

  private runOf(added: NewEpisode): SharedRow {
    if (!this.last || !isSameRun(this.last.of, added)) {
      const { run, episode } = added;
      const identity = runIdentity(added);
      this.last = {
        of: added,
        run: this.runs.want(identity, identity.length, runValues(run, episode.simulated, episode.condition)),
      };
    }
    return this.last.run;
  }

  forgetIds(): void {
    for (const rows of this.shared) rows.forgetIds();
  }

  /** Empties the buffer, and gives what stores its episodes once their texts are packed. More may be added meanwhile. */
  take(): (experiment: Experiment, transaction: Transaction) => Promise<void> {
    const { waiting, numbers } = this;
    // Each write changes most pages of the index of keys, so small writes would cost more the more there is.
    this.fullAt = Math.min(MOST_EPISODES, this.fullAt + waiting.length / 8);
    const wanted = this.shared.map((rows) => [rows, rows.take()] as const);
    [this.waiting, this.numbers, this.bytes, this.last] = [[], new Float64Array(SLOTS), 0, undefined];
    return async (experiment, transaction) => {
      for (const [rows, own] of wanted) await rows.store(experiment, transaction, own);
      await insertEpisodes(
        experiment.db.dialect,
        transaction,
        waiting.filter(({ log }) => log.id !== null),
        numbers,
      );
    };
  }
}

/** Neighbours mostly are, and comparing takes far less than spelling out each one's identity. */
function isSameRun({ run, episode }: NewEpisode, other: NewEpisode): boolean {
  return (
    run.path === other.run.path &&
    run.name === other.run.name &&
    run.pool === other.run.pool &&
    episode.simulated === other.episode.simulated &&
    BUILT_IN_FACTOR_NAMES.every((name) => episode.condition[name] === other.episode.condition[name])
  );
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

/** Outside `add`, so that the closure holds its own text and not the whole episode. */
function packer(text: string): () => SqlValue[] {
  return () => [packText(text)];
}
