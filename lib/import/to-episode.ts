import type { Condition } from "@/lib/study/condition";
import type { Episode, Step } from "@/lib/study/episode";
import { UNKNOWN } from "@/lib/study/factor";
import { NONE, normaliseInterface } from "@/lib/study/interfaces";
import { messageOf } from "@/lib/system/errors";
import { stepsFromMessages } from "@/lib/trajectory/from-messages";
import { readChecks, sharePassed } from "./checks";
import { errorKindOf } from "./error-kind";
import type { FieldKeeper } from "./field-keeper";
import { Undecided, type RawRecord } from "./formats/importer";
import {
  builtInFactorCalled,
  knownFields,
  objectIn,
  pathsOf,
  valueAt,
  type Field,
  type Fields,
} from "./labels/field-names";
import type { Rule, Rules } from "./labels/labelling";
import { combinedAt } from "./labels/combine";
import { interfaceOfSwitch } from "./labels/switches";
import { scaled } from "./labels/scale";
import { readSteps } from "./steps";
import {
  isList,
  isUnknown,
  readAmount,
  readBoolean,
  readId,
  readIndex,
  readLabel,
  readList,
  readNames,
  readReward,
  readText,
  wrong,
  type DecimalMark,
} from "./values";

const NO_SKILLS_WORD = /(?<![a-z])(?:no|without)[\s_-]*skills?(?![a-z])/i;
const FIELDS_LISTED = 40;

export function ruled(rule: Rule, { native, decimalMark }: Pick<RawRecord, "native" | "decimalMark">): unknown {
  if ("value" in rule) return rule.value;
  const { path, scale, of } = rule;
  if (scale === undefined && of === undefined) return valueAt(native, path);
  // A column may itself be called `score/100`.
  if (scale !== undefined && Object.hasOwn(native, path + scale)) return native[path + scale];
  try {
    const value = of ? combinedAt(native, path, of, decimalMark) : valueAt(native, path);
    return value === undefined || scale === undefined ? value : scaled(value, scale, decimalMark);
  } catch (error) {
    return new Undecided(`${path} ${messageOf(error)}`);
  }
}

/** The interface of a record that names none. */
export function guessedInterface({ inferredInterface, run }: Pick<RawRecord, "inferredInterface" | "run">): string {
  return inferredInterface ?? (NO_SKILLS_WORD.test(run.name) ? NONE : run.name);
}

function isEmpty(rules: Rules): boolean {
  for (const _ in rules) return false;
  return true;
}

/** A record's fields once the user's rules have had their say. */
export function fieldsOf(
  record: Pick<RawRecord, "native" | "fields" | "decimalMark">,
  rules: Rules,
): { own: Fields; fields: Fields } {
  const own = (record.fields as Fields | undefined) ?? knownFields(record.native);
  const fields = own.factors === undefined && isEmpty(rules) ? own : { ...own };
  const declared = rules.factors ? ruled(rules.factors, record) : own.factors;
  const factors = declared === undefined ? undefined : objectIn(declared);
  for (const name in factors) {
    const factor = builtInFactorCalled(name);
    if (factor) fields[factor] ??= factors[name];
  }
  for (const field in rules) {
    // Never falling back on the record's own field: after a mistyped path, that would be a number nobody asked for.
    const value = ruled(rules[field as Field]!, record);
    // An export among its logs has the field under its own name.
    if (value !== undefined || own.episode_hash === undefined) fields[field as Field] = value;
  }
  if (fields.interface !== undefined && own.episode_hash === undefined) {
    const rule = rules.interface ?? (record.fields ? undefined : { path: "interface" });
    if (rule && "path" in rule) fields.interface = interfaceOfSwitch(rule.path, fields.interface) ?? fields.interface;
  }
  return { own, fields };
}

/** Says which required fields a record lacks and how to supply them. */
export function describeMissing(missing: readonly Field[], native: Record<string, unknown>, rules: Rules): string {
  const paths = pathsOf(native);
  const listed = paths.slice(0, FIELDS_LISTED).join(", ") + (paths.length > FIELDS_LISTED ? ", …" : "");
  const names = missing.map((field) => {
    const rule = rules[field];
    return rule && "path" in rule ? `${rule.path} (mapped to ${field})` : field;
  });
  const fix = missing.map((field) => `--map ${field}=FIELD`).join(" ");
  return `no ${names.join(" or ")} among its fields (${listed || "none"}); name the right one with ${fix}`;
}

/** Loggers fill the field with false, an exit code of 0 or an empty collection when all went well. */
function saysNoError(value: unknown): boolean {
  if (value === undefined || value === null) return true;
  const text = typeof value === "string" ? value.trim() : JSON.stringify(value);
  return readBoolean(value) === false || ["0", "[]", "{}"].includes(text);
}

type Read<Value> = (value: unknown, mark?: DecimalMark) => Value;

const readCount: Read<number | null> = (value, mark) => readAmount(value, mark, true);
const readInterface: Read<string | null> = (value) => (/^\s*none\s*$/i.test(String(value)) ? NONE : readLabel(value));
const readMessages: Read<Step[]> = (value) => stepsFromMessages(readList(value));
const readContext: Read<string> = (value) => (typeof value === "string" ? value : JSON.stringify(value));
const readKey: Read<string> = (value) => {
  if (typeof value === "string" && /^[\w-]{1,40}$/.test(value)) return value;
  throw wrong("up to 40 letters, digits and hyphens", value);
};

export interface Labelled {
  episode: Episode;
  /** Nobody named the interface: it comes from the run's name or the harness's own guess. */
  inferred: boolean;
  /** The interface before it was put in lower case. */
  spelled: string;
  contextFile: string | null;
  trajectoryFile: string | null;
  /** What tells the episode from others in its log, whatever labels the user gives. */
  identity: string;
  /** The key that an exported experiment carries, so that its notes stay attached. */
  key: string | null;
  /** The hash of its first record, which an export carries too. */
  hash: number | null;
}

/** Validates a record. A fault in its labels or reward throws; any other goes to `warn`, and the outcome is kept. */
export function toEpisode(
  record: RawRecord,
  rules: Rules,
  warn: (message: string) => void,
  keeper?: FieldKeeper,
): Labelled {
  const { own, fields } = fieldsOf(record, rules);
  const mark = record.decimalMark;

  function required<Value>(field: Field, read: Read<Value>): Value {
    const value = fields[field];
    if (value instanceof Undecided) throw new Error(value.message);
    try {
      return read(value, mark);
    } catch (error) {
      throw new Error(`${field} ${error instanceof SyntaxError ? "is not valid JSON" : messageOf(error)}`);
    }
  }
  function optional<Value>(field: Field, read: Read<Value>): Value | null {
    try {
      return isUnknown(fields[field]) ? null : required(field, read);
    } catch (error) {
      warn(`${messageOf(error)}; the episode is kept without it`);
      return null;
    }
  }

  const error = saysNoError(fields.error) ? null : optional("error", readText);
  // Some logs have a count or a word under this name, which is kept like any other field.
  const checks = isList(fields.checks) ? optional("checks", readChecks) : null;
  const graded =
    checks?.length && !rules.reward && (error === null || fields.reward === undefined) ? sharePassed(checks) : null;
  // A run that crashed often writes no reward at all, and losing it would hide the crash.
  const missing = (["task_id", "reward"] as const).filter(
    (field) => fields[field] === undefined && (field === "task_id" || (error === null && graded === null)),
  );
  if (missing.length > 0) throw new Error(describeMissing(missing, record.native, rules));

  const named = required("interface", readInterface);
  // A harness's reader knows what its own blanks mean. A blank in a user's file would be pooled under the file's name.
  const rule = rules.interface;
  const isBlank = rule
    ? fields.interface !== undefined || ("path" in rule && rule.path in record.native)
    : "interface" in fields;
  if (named === null && isBlank && !record.fields) {
    const found = String(fields.interface ?? "").trim();
    throw new Error(
      `interface is ${found ? JSON.stringify(found) : "blank"}; name it, with "none" for a run without skills`,
    );
  }
  const steps = optional("trajectory", readSteps);
  const trajectory = steps?.length ? steps : (optional("messages", readMessages) ?? steps);
  const spelled = named ?? guessedInterface(record);
  const condition: Record<string, string> = {
    benchmark: required("benchmark", readLabel) ?? UNKNOWN,
    backend: required("backend", readLabel) ?? UNKNOWN,
    interface: normaliseInterface(spelled) || UNKNOWN,
  };
  const [source, size] = [required("source", readLabel), required("library_size", readIndex)];
  if (source !== null) condition.source = source;
  if (size !== null) condition.library_size = String(size);
  const episode: Episode = {
    condition: condition as Condition,
    taskId: required("task_id", readId),
    repeat: required("repeat", readIndex),
    reward: required("reward", readReward) ?? graded,
    error,
    errorKind: required("error_kind", (value) => errorKindOf(error, value)),
    task: optional("task", readText),
    category: optional("category", readLabel),
    skills: optional("skills", readNames),
    context: fields.context === "" && mark === undefined ? "" : optional("context", readContext),
    costs: {
      context_tokens: optional("context_tokens", readCount),
      input_tokens: optional("input_tokens", readCount),
      output_tokens: optional("output_tokens", readCount),
      cost_usd: optional("cost_usd", readAmount),
      // A list under this name is a trajectory, and no count.
      steps: (Array.isArray(fields.steps) ? null : optional("steps", readCount)) ?? trajectory?.length ?? null,
      duration_s: optional("duration_s", readAmount),
    },
    trajectory: trajectory?.length ? trajectory : null,
    checks: checks?.length ? checks : null,
    output: optional("output", readText),
    fields: [],
    simulated: readBoolean(fields.simulated) ?? Number(fields.simulated) === 1,
  };
  if (keeper) episode.fields = keeper.keep(record, own, fields, warn);
  return {
    episode,
    inferred: named === null,
    spelled,
    contextFile: optional("context_file", readId),
    trajectoryFile: optional("trajectory_file", readId),
    identity: JSON.stringify([
      own.benchmark,
      own.backend,
      own.source,
      own.library_size,
      own.interface,
      own.repeat,
      episode.taskId,
    ]),
    hash: Number.isSafeInteger(fields.episode_hash) ? (fields.episode_hash as number) : null,
    key: optional("episode_key", readKey),
  };
}
