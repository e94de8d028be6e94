import {
  appendFileSync,
  closeSync,
  createReadStream,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import writeFileAtomic from "write-file-atomic";
import { objectIn } from "@/lib/import/labels/field-names";
import { toEpisode } from "@/lib/import/to-episode";
import { ERROR_CODE, hasScore } from "@/lib/study/error-kinds";
import { UserError } from "@/lib/system/errors";
import { makeFolder } from "@/lib/system/make-folder";
import { jobKey } from "./jobs";

/** One line of the log, without its text. */
export interface Entry {
  key: string;
  line: number;
  /** In bytes, with the line break. */
  offset: number;
  length: number;
  contextHash: unknown;
  setupHash: unknown;
  unscored: boolean;
  /** Of the skills' text. */
  version: string | undefined;
  /** The plan's name for the variant, and the log's, which adds the version once that text has changed. */
  variant: string | undefined;
  label: string | undefined;
  /** The agent's and the judge's, or null when they were not counted. */
  tokens: number | null;
}

/** New labels for a logged episode. */
export interface Patch {
  variant?: string;
  version?: string;
}

/** A longer context goes to a file of its own, written once. */
const INLINE_CHARACTERS = 4096;
const LINE_START = '{"benchmark":';

export const candidatesKey = (
  version: string | undefined,
  source: string | null,
  size: number | null,
  taskId: string,
): string => JSON.stringify([version, source, size, taskId]);

function lineOf({ benchmark, ...rest }: Record<string, unknown>): string {
  // By hand, because an object lists keys such as "0" first, wherever they were added.
  return `${LINE_START}${JSON.stringify(benchmark)},${JSON.stringify(rest).slice(1)}\n`;
}

function patched(line: Buffer, { variant, version }: Patch): Buffer {
  const record = JSON.parse(line.toString()) as Record<string, unknown>;
  if (variant !== undefined) record.factors = { ...objectIn(record.factors), variant };
  if (version !== undefined) record.skill_version = version;
  return Buffer.from(lineOf(record));
}

/** The log of a run: an ordinary episode file, one whole line to each call. */
export class RunLog {
  entries: Entry[] = [];
  /** The skills that tasks have been shown, by `candidatesKey`, for the sources that were asked for. */
  readonly candidates = new Map<string, string[]>();
  private size = 0;

  private constructor(
    readonly file: string,
    private readonly remembered: readonly string[],
  ) {}

  /** Reads what is there and changes nothing. A last line that a kill cut short is as good as unwritten. */
  static async read(file: string, remembered: readonly string[]): Promise<RunLog> {
    const log = new RunLog(file, remembered);
    if (!existsSync(file)) return log;
    if (statSync(file).size === 0) return log;
    // Through one descriptor, since another shard may replace its log at any moment.
    const fd = openSync(file, "r");
    const { size } = fstatSync(fd);
    // Latin-1 has one character to a byte, which gives each line's place in the file.
    for await (const raw of createInterface(createReadStream(file, { fd, encoding: "latin1", end: size - 1 }))) {
      const isCut = log.size + raw.length === size && raw.startsWith(LINE_START.slice(0, raw.length));
      if (isCut) return log;
      try {
        if (!raw.startsWith(LINE_START) || !raw.includes('"context_hash":')) throw new Error("not ours");
        log.note(JSON.parse(Buffer.from(raw, "latin1").toString()) as Record<string, unknown>, raw.length + 1);
      } catch {
        throw new UserError(
          `${file}:${log.entries.length + 1}: not an episode that "skillalign run" wrote. Remove the line, or name another output.`,
        );
      }
    }
    if (log.size !== size) {
      throw new UserError(`${file} has had its line endings changed. Restore them, or name another output.`);
    }
    return log;
  }

  private note(record: Record<string, unknown>, length: number): void {
    const native = { ...record, trajectory: null, messages: null };
    const { episode } = toEpisode({ kind: "record", line: null, native, run: { path: "", name: "" } }, {}, () => {});
    const { condition, taskId, skills, reward, errorKind, costs } = episode;
    const version = typeof record.skill_version === "string" ? record.skill_version : undefined;
    const label = version && (objectIn(record.factors)?.variant as string | undefined);
    const variant = label?.split("@")[0];
    const counts = [costs.input_tokens, costs.output_tokens];
    const { source = null, library_size: size } = condition;
    if (skills && this.remembered.includes(source!)) {
      this.candidates.set(candidatesKey(version, source, size === undefined ? null : Number(size), taskId), skills);
    }
    this.entries.push({
      key: jobKey(variant === undefined ? condition : { ...condition, variant }, taskId, episode.repeat!),
      line: this.entries.length + 1,
      offset: this.size,
      length,
      contextHash: record.context_hash,
      setupHash: [record.setup_hash].flat()[0],
      version,
      variant,
      label,
      tokens: counts.every((count) => count === null)
        ? null
        : (counts[0] ?? 0) + (counts[1] ?? 0) + (Number(record.judge_tokens) || 0),
      unscored: !hasScore(ERROR_CODE[errorKind ?? "none"], reward !== null),
    });
    this.size += length;
  }

  /** Drops a line that was cut short, so that the next one starts cleanly. */
  mend(): void {
    if (existsSync(this.file) && statSync(this.file).size > this.size) truncateSync(this.file, this.size);
  }

  /** The field that gives an episode its context. */
  contextField(text: string, hash: string): { context: string } | { context_file: string } {
    if (text.length <= INLINE_CHARACTERS) return { context: text };
    const name = `${path.parse(this.file).name}.contexts/${hash}.txt`;
    const file = path.join(path.dirname(this.file), name);
    makeFolder(path.dirname(file));
    if (!existsSync(file)) writeFileAtomic.sync(file, text);
    return { context_file: name };
  }

  append(record: Record<string, unknown>): Entry {
    const line = lineOf(record);
    this.mend();
    appendFileSync(this.file, line);
    this.note(record, Buffer.byteLength(line));
    return this.entries.at(-1)!;
  }

  /** Replaces the file, all at once, by these of its lines in this order. */
  rewrite(entries: readonly Entry[], patches: ReadonlyMap<Entry, Patch> = new Map()): void {
    const isSame = entries.length === this.entries.length && entries.every((entry, at) => entry === this.entries[at]);
    if (isSame && !entries.some((entry) => patches.has(entry))) return;
    const written: Entry[] = [];
    const draft = `${this.file}.draft`;
    const [from, to] = [openSync(this.file, "r"), openSync(draft, "w", statSync(this.file).mode)];
    try {
      for (const entry of entries) {
        const old = Buffer.allocUnsafe(entry.length);
        readSync(from, old, 0, entry.length, entry.offset);
        const patch = patches.get(entry);
        const bytes = patch ? patched(old, patch) : old;
        writeFileSync(to, bytes);
        written.push({
          ...entry,
          length: bytes.length,
          label: patch?.variant ?? entry.label,
          version: patch?.version ?? entry.version,
        });
      }
      fsyncSync(to);
    } finally {
      [from, to].forEach((descriptor) => closeSync(descriptor));
    }
    renameSync(draft, this.file);
    this.size = 0;
    this.entries = written.map((entry, at) => ({
      ...entry,
      line: at + 1,
      offset: (this.size += entry.length) - entry.length,
    }));
  }
}
