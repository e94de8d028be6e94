// `--join`: another table's fields are added to the episodes of any format.
// An episode with no row, or with rows that differ, gets no values, and so is unscored if its reward is in the table.
import { isDeepStrictEqual } from "node:util";
import { normaliseInterface } from "@/lib/study/interfaces";
import { foldName } from "@/lib/study/names";
import type { Problem } from "@/lib/study/problem";
import { namesIn, wordsOf, withoutCopyMarks } from "@/lib/study/run-names";
import { getOrSet } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { counted } from "@/lib/text/format";
import type { RawRecord } from "../formats/importer";
import { fieldCalled, objectIn } from "../labels/field-names";
import type { Joiner, Rules } from "../labels/labelling";
import { fieldsOf, guessedInterface } from "../to-episode";
import { isUnknown } from "../values";
import { isOfCondition, labelsOf, labelText, namesLabel, TASK, type RowLabels } from "./row-labels";

type Fields = Record<string, unknown>;

export interface JoinRow {
  line: number | null;
  value: Fields;
  labels: RowLabels;
}

/** How often something happened, with the first case. */
interface Tally {
  count: number;
  example?: string;
}

function tally(so: Tally, example: string): void {
  so.count++;
  so.example ??= example;
}

/** A label that only one side has matches anything. */
function agree(left: RowLabels, right: RowLabels): boolean {
  for (const [name, value] of left) if ((right.get(name) ?? value) !== value) return false;
  return true;
}

const byName = (fields: Fields): Map<string, unknown> =>
  new Map(Object.entries(fields).map(([name, value]) => [foldName(name), value]));

const allAlike = (rows: readonly JoinRow[]): boolean =>
  rows.every((row, at) => at === 0 || isDeepStrictEqual(row.value, rows[0]!.value));

function gradeOf(record: RawRecord, rules: Rules): unknown[] {
  const { reward, checks } = fieldsOf(record, rules).fields;
  return [reward, checks].map((value) => (isUnknown(value) ? null : value));
}

/** What may set an episode's condition apart: its labels, and the words of its run's path. */
function conditionOf({ run }: RawRecord, labels: RowLabels): string[] {
  const own = [...labels].filter(([name]) => isOfCondition(name));
  const words = namesIn(run.path).map(withoutCopyMarks).flatMap(wordsOf);
  return [...own.map(([name, value]) => `${name}=${withoutCopyMarks(value)}`).sort(), words.join("/")];
}

/** The rows of one table, and what became of them during one import. */
export class Join implements Joiner {
  private readonly byTask = new Map<string, JoinRow[]>();
  private readonly used = new Set<JoinRow>();
  private readonly unmatched: Tally = { count: 0 };
  private readonly ambiguous: Tally = { count: 0 };
  private readonly clashes: Tally = { count: 0 };
  /** The first episode that took its grade from each row. */
  private readonly graded = new Map<JoinRow, { condition: string[]; run: string }>();
  /** The table's labels, such as `condition` or `run`, that hold the interface of one of the logs. */
  private readonly interfaceLabels = new Set<string>();
  /** Each column, without a value: what an episode with no row gets. */
  readonly blank: Fields;

  constructor(
    readonly file: string,
    readonly hash: string,
    private readonly rows: readonly JoinRow[],
    /** Those of the logs, as far as their paths and options tell. */
    private readonly interfaces: ReadonlySet<string>,
  ) {
    const columns = new Set<string>();
    for (const row of rows) {
      const task = row.labels.get(TASK)!;
      getOrSet(this.byTask, task, () => []).push(row);
      for (const name in row.value) columns.add(name);
      for (const [name, value] of row.labels.has("interface") ? [] : row.labels) {
        const isName = name !== TASK && /\p{L}/u.test(value);
        if (isName && interfaces.has(normaliseInterface(value))) this.interfaceLabels.add(name);
      }
    }
    this.blank = Object.fromEntries(
      [...columns].filter((name) => fieldCalled(name) !== "task_id").map((name) => [name, null]),
    );
  }

  private rowFor(record: RawRecord, labels: RowLabels, own: ReadonlyMap<string, unknown>): JoinRow | undefined {
    const task = labels.get(TASK)!;
    const named = labels.get("interface")!;
    const naming = this.interfaces.has(named) ? [...this.interfaceLabels].filter((name) => !labels.has(name)) : [];
    const isOwn = (row: JoinRow): boolean =>
      agree(row.labels, labels) && naming.every((name) => normaliseInterface(row.labels.get(name) ?? named) === named);
    let rows = this.byTask.get(task)?.filter(isOwn) ?? [];
    if (!allAlike(rows)) {
      // Any other column that both have may be a factor that nobody declared.
      const sharing = rows.filter(({ value }) =>
        Object.entries(value).every(([name, cell]) => {
          const [theirs, ours] = [cell, own.get(foldName(name))].map((each) => labelText(foldName(name), each));
          return fieldCalled(name) !== undefined || theirs === null || ours === null || theirs === ours;
        }),
      );
      if (sharing.length > 0) rows = sharing;
    }
    for (const row of rows) this.used.add(row);
    if (rows.length === 0) tally(this.unmatched, `task ${task} in ${record.run.name}`);
    else if (allAlike(rows)) return rows[0];
    else tally(this.ambiguous, `task ${task}${rows[0]!.line ? `, lines ${rows[0]!.line} and ${rows[1]!.line}` : ""}`);
    return undefined;
  }

  /** The episode's own value of a field stays. The table's, where it differs, is `joined.NAME`. */
  add(record: RawRecord, rules: Rules): RawRecord {
    const labels = labelsOf(record, rules);
    if (!labels.has(TASK)) return record;
    if (!labels.has("interface")) labels.set("interface", labelText("interface", guessedInterface(record)) ?? "");
    const own = byName(record.fields ? { ...record.rest, ...record.settings, ...record.fields } : record.native);
    const row = this.rowFor(record, labels, own);
    const added = new Map<string, unknown>();
    const beside = new Map<string, unknown>();
    for (const [name, value] of Object.entries({ ...this.blank, ...row?.value })) {
      const [key, field] = [foldName(name), fieldCalled(name)];
      const ours = own.get(key);
      if (labels.has(foldName(name.replace(/^factors\./, ""))) && (field || namesLabel(name))) continue;
      if (ours === undefined || (isUnknown(ours) && !isUnknown(value))) added.set(field ?? name, value);
      else if (field && objectIn(ours) && objectIn(value)) added.set(field, { ...objectIn(value), ...objectIn(ours) });
      else if (!isUnknown(value) && !isSame(key, ours, value)) beside.set(name, value);
    }
    if (beside.size > 0) {
      tally(this.clashes, [...beside.keys()][0]!);
      added.set("joined", { ...objectIn(record.native.joined), ...Object.fromEntries(beside) });
    }
    const some = (known: boolean): Fields =>
      Object.fromEntries([...added].filter(([name]) => (fieldCalled(name) !== undefined) === known));
    const native = { ...record.native, ...Object.fromEntries(added) };
    const joined = record.fields
      ? { ...record, native, fields: { ...record.fields, ...some(true) }, rest: { ...record.rest, ...some(false) } }
      : { ...record, native };
    if (row && !isDeepStrictEqual(gradeOf(record, rules), gradeOf(joined, rules))) this.claim(row, record, labels);
    return joined;
  }

  /** A grade belongs to one condition. Throws when the table does not say which. */
  private claim(row: JoinRow, record: RawRecord, labels: RowLabels): void {
    const own = { condition: conditionOf(record, labels), run: record.run.path };
    const first = getOrSet(this.graded, row, () => own);
    if (isDeepStrictEqual(first.condition, own.condition)) return;
    const [left, right] = [
      [first, own],
      [own, first],
    ].map(([one, other]) => one!.condition.slice(0, -1).find((label) => !other!.condition.includes(label)) ?? one!.run);
    throw new UserError(
      `${this.file}${row.line ? `:${row.line}` : ""}: cannot be joined: its grade for task ${labels.get(TASK)} fits ` +
        `both ${left} and ${right}. Add a column that tells them apart, such as interface, or import each run with its own table.`,
    );
  }

  /** One line on whatever did not match. Rows that no episode took are known only when every log was read. */
  problems(everyLogRead: boolean): Problem[] {
    const { unmatched, ambiguous, clashes } = this;
    const unused = everyLogRead ? this.rows.filter((row) => !this.used.has(row)) : [];
    const findings = [
      unmatched.count && `no row for ${counted(unmatched.count, "episode")} (such as ${unmatched.example})`,
      ambiguous.count &&
        `rows that differ for ${counted(ambiguous.count, "episode")}, so none is added (such as ${ambiguous.example})`,
      unused.length && `no episode for ${counted(unused.length, "row")} (such as task ${unused[0]!.labels.get(TASK)})`,
      clashes.count &&
        `another value than the log's for ${counted(clashes.count, "episode")}, kept beside it (such as joined.${clashes.example})`,
    ].filter(Boolean);
    if (findings.length === 0) return [];
    return [{ severity: "warning", file: this.file, line: null, message: `--join found ${findings.join("; ")}` }];
  }
}

function isSame(name: string, left: unknown, right: unknown): boolean {
  const [ours, theirs] = [left, right].map((each) => labelText(name, each) ?? JSON.stringify(each));
  return ours === theirs || Number(ours) === Number(theirs);
}
