// The product's own format, as JSON Lines, JSON or a table. Lists that it does not define are not kept.
import path from "node:path";
import { hasGrades } from "@/lib/import/checks";
import { pathsOf, valueAt, type Field } from "@/lib/import/labels/field-names";
import { sourceOf, type Rules, type Shape } from "@/lib/import/labels/labelling";
import { withoutExtension } from "@/lib/import/labels/pattern";
import type { ShapedEntry } from "@/lib/import/shapes/entry";
import { openShaped } from "@/lib/import/shapes/open";
import { describeMissing, fieldsOf } from "@/lib/import/to-episode";
import { readBoolean, readNumber } from "@/lib/import/values";
import { foldName } from "@/lib/study/names";
import { messageOf } from "@/lib/system/errors";
import { runAt } from "../harness-log";
import type { Candidate, Importer, LogEntry, RawRecord } from "../importer";
import { omittedAsBlank } from "./omitted-interface";

const EPISODE_FORMAT = "episodes";

const RECORDS_SAMPLED = 20;
/** A program's start-up messages often come before the first record of its log. */
const BAD_LINES_SAMPLED = 1000;
/** With a task id, any of these makes a record an episode that lacks its reward, and not a list of tasks. */
const OUTCOME_FIELDS: readonly Field[] = ["reward", "trajectory", "messages", "steps", "error", "repeat", "interface"];

function looksLikeEpisode(entry: ShapedEntry, rules: Rules, { joiner }: Shape): boolean {
  if (entry.kind === "waiting" || entry.kind === "warning") return false;
  // A damaged log must be reported, where a damaged settings file is none of our business.
  if (entry.kind === "bad") {
    const keys = new Set(entry.text.match(/(?<=")[\w .-]{1,40}(?="\s*:)/g)?.map(foldName));
    const names = [
      "task_id",
      "reward",
      "trial_name",
      ...sourceOf("task_id", rules).split("."),
      ...sourceOf("reward", rules).split("."),
    ];
    return /past the limit/.test(entry.message) || names.some((name) => keys.has(foldName(name)));
  }
  const { own, fields } = fieldsOf({ native: joiner ? { ...joiner.blank, ...entry.value } : entry.value }, rules);
  if (own.task_id !== undefined && own.reward !== undefined) return true;
  if (fields.task_id === undefined) return false;
  if (fields.reward !== undefined || hasGrades(fields.checks)) return true;
  return !("policy" in entry.value) && OUTCOME_FIELDS.some((field) => fields[field] !== undefined);
}

/** A reward without a task id, or a task id with something that could be its reward under another name. */
function lacksOnlyMap(record: Record<string, unknown>, rules: Rules): boolean {
  const { fields } = fieldsOf({ native: record }, rules);
  if (fields.reward !== undefined) return true;
  if (fields.task_id === undefined || "policy" in record) return false;
  return pathsOf(record)
    .filter((place) => foldName(place) !== foldName(sourceOf("task_id", rules)))
    .map((place) => valueAt(record, place))
    .some((value) => readBoolean(value) !== undefined || !Number.isNaN(readNumber(value)));
}

/** `table tasks` and `table hurt` have a task and a reward in each row too. */
const isOwnTable = (record: object): boolean =>
  ["library_size", "simulated", "metric"].every((name) => name in record) &&
  ("episodes" in record || "baseline" in record);

export interface NotEpisodes {
  reason: string;
  /** `near` records may be episodes under other field names; `other` records are plainly something else. */
  holds: "near" | "other" | "damage" | "nothing";
}

/** Null when the file holds episodes, and otherwise why it does not seem to. */
export async function whyNotEpisodes(
  candidate: Candidate,
  rules: Rules,
  shape: Shape = {},
): Promise<NotEpisodes | null> {
  // The pattern says that they are an episode, and one that lacks a part must be reported.
  if (shape.parts) return null;
  let first: NotEpisodes | undefined;
  let near: NotEpisodes | undefined;
  let [records, badLines] = [0, 0];
  try {
    for await (const entry of (await openShaped(candidate, rules, shape, false)).entries) {
      if (entry.kind === "record" && !shape.rows && isOwnTable(entry.value)) {
        return { reason: "it is a table that SkillAlign wrote, whose rows are means and not episodes", holds: "other" };
      }
      if (looksLikeEpisode(entry, rules, shape)) return null;
      if (entry.kind === "bad") {
        first ??= { reason: `line ${entry.line}: ${entry.message}`, holds: "damage" };
        if (++badLines === BAD_LINES_SAMPLED) break;
      }
      if (entry.kind === "record") {
        const { fields } = fieldsOf({ native: entry.value }, rules);
        const missing = (["task_id", "reward"] as const).filter((field) => fields[field] === undefined);
        const reason = (): string => describeMissing(missing, entry.value, rules);
        first ??= { reason: reason(), holds: "other" };
        if (!near && lacksOnlyMap(entry.value, rules)) near = { reason: reason(), holds: "near" };
        if (++records === RECORDS_SAMPLED) break;
      }
    }
  } catch {
    // It may well be a log, and reading it reports the cause.
    return null;
  }
  const reason = `it holds no records${shape.records === undefined ? "" : ` at "${shape.records}"`}`;
  return near ?? first ?? { reason, holds: "nothing" };
}

const SUMMARY =
  /^(?:totals?|sum|summary|averages?|avg|mean|overall|aggregate|accuracy|(?:pass|success|solve|win)rate)$/;
/** These may stand beside a word of summary, or in a row below one. Alone they may be a task. */
const STATISTIC =
  /^(?:grand|macro|micro|weighted|all|of|tasks?|pass|passed|success|solve|solved|win|rate|scores?|rewards?|median|min|max|count|n|std|stdev|dev|sd|se|sem|standard|deviation|error)$/;

/** `Avg.`, `Pass rate` or `Mean reward (n=40)`, but not `mean_of_list`, `sum-2` or `total_score`. */
function namesTotals(taskId: unknown, isBelowTotals: boolean): boolean {
  const text = String(taskId)
    .toLowerCase()
    .replace(/\([^()]*\)/, "");
  const words = text
    .replace(/[ _-]rate\b/, "rate")
    .split(/[\s.:*%]+/)
    .filter(Boolean);
  const isKnown = words.length > 0 && words.every((word) => SUMMARY.test(word) || STATISTIC.test(word));
  return isKnown && (isBelowTotals || words.some((word) => SUMMARY.test(word)));
}

/** A spreadsheet's closing row of totals is not a task, though a row of that name higher up may be. */
async function* withoutTotals(
  rows: AsyncIterable<ShapedEntry>,
  toEntry: (row: ShapedEntry) => LogEntry,
  rules: Rules,
): AsyncGenerator<LogEntry> {
  const tasks = new Set<unknown>();
  let held: RawRecord[] = [];
  const message = "left out, because it reads as the table's totals; if it is a task, move it higher up";
  const leftOut = (): LogEntry[] =>
    held.splice(0).map(({ line }) => ({ kind: "problem", severity: "warning", line, message }));
  for await (const row of rows) {
    const entry = toEntry(row);
    // Each sheet of a workbook ends in its own totals.
    if (entry.kind === "record" && held[0] && held[0].native.sheet !== entry.native.sheet) yield* leftOut();
    const taskId = entry.kind === "record" && fieldsOf(entry, rules).fields.task_id;
    if (entry.kind === "record" && namesTotals(taskId, held.length > 0) && !tasks.has(taskId)) {
      held.push(entry);
      continue;
    }
    for (const record of held) {
      tasks.add(fieldsOf(record, rules).fields.task_id);
      yield record;
    }
    held = [];
    yield entry;
  }
  yield* leftOut();
}

async function* read(candidate: Candidate, rules: Rules, shape: Shape): AsyncGenerator<LogEntry> {
  const asFile = { path: candidate.path, name: withoutExtension(path.basename(candidate.path)) };
  const mapsSheet = Object.values(rules).some((rule) => rule && "path" in rule && foldName(rule.path) === "sheet");
  const toEntry = (entry: ShapedEntry, run = asFile): LogEntry => {
    if (entry.kind === "waiting") return entry;
    // The lines of an episode's parts are no lines of any one file.
    const line = shape.parts ? null : entry.line;
    if (entry.kind === "bad") {
      return { kind: "problem", severity: entry.severity ?? "error", line, message: entry.message };
    }
    if (entry.kind === "warning") return { ...entry, kind: "problem", severity: "warning", line };
    const { value: native, text, decimalMark, sheet } = entry;
    // Each of several sheets is like a file of that name, unless the user says what the names mean.
    const ofSheet = sheet !== undefined && !mapsSheet && { run: { ...run, name: sheet }, settings: { sheet } };
    return { kind: "record", line, native, text, run, decimalMark, ...ofSheet };
  };
  try {
    const { layout, entries } = await openShaped(candidate, rules, shape, true);
    if (layout === "parts") {
      for await (const entry of entries) yield toEntry(entry, runAt(shape.runFolder!));
    } else if (layout === "object") {
      // A file of one object is one episode of its folder's run.
      const [first, second] = [await entries.next(), await entries.next()];
      if (!first.done) yield toEntry(first.value, second.done ? runAt(path.dirname(candidate.path)) : asFile);
      if (!second.done) yield toEntry(second.value);
    }
    if (layout === "table") return yield* withoutTotals(entries, toEntry, rules);
    const filled = omittedAsBlank(candidate, rules, shape);
    for await (const entry of entries) yield filled(toEntry(entry));
  } catch (error) {
    const cutShort = (error as NodeJS.ErrnoException).code === "Z_BUF_ERROR";
    if (cutShort && candidate.growing) yield { kind: "waiting" };
    else throw cutShort ? new Error(`the gzip data is cut short (${messageOf(error)})`) : error;
  }
}

/** Which fields make a file a log depends on the user's `--map`, so this importer is made for a set of rules. */
export function episodeImporter(rules: Rules, shape: Shape = {}): Importer {
  return {
    format: EPISODE_FORMAT,
    looksFor: "episodes with a task_id and a reward in .jsonl, .json, .csv, .tsv, .xlsx or .parquet files",
    companions: (candidate) => shape.parts?.map(({ file }) => file).filter((file) => file !== candidate.path) ?? [],
    recognises: async (candidate) => (await whyNotEpisodes(candidate, rules, shape)) === null,
    read: (candidate) => read(candidate, rules, shape),
  };
}
