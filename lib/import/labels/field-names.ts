import { BUILT_IN_FACTOR_NAMES, type BuiltInFactorName } from "@/lib/study/factor";
import { foldName } from "@/lib/study/names";
import { memoizedByText } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { isObject, parseJson } from "../files/json";
import { isCredential } from "../kept-value";
import { MAX_LABEL_CHARS } from "../limits";

/** The fields of the episode format. */
export const FIELDS = [
  "benchmark",
  "backend",
  "source",
  "library_size",
  "interface",
  "task_id",
  "repeat",
  "task",
  "category",
  "reward",
  "error",
  "error_kind",
  "steps",
  "skills",
  "context",
  "context_file",
  "context_tokens",
  "input_tokens",
  "output_tokens",
  "cost_usd",
  "duration_s",
  "trajectory",
  "trajectory_file",
  "messages",
  "checks",
  "output",
  "factors",
  "metrics",
  "kept",
  "simulated",
  "episode_key",
  "episode_hash",
] as const;

export type Field = (typeof FIELDS)[number];

export type Fields = Partial<Record<Field, unknown>>;

const BY_FOLDED_NAME = new Map(FIELDS.map((field) => [foldName(field), field]));

export const snakeCase = (name: string): string =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, "_")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");

const fieldOrNot = memoizedByText((name) => BY_FOLDED_NAME.get(foldName(name)) ?? false);

export const fieldCalled = (name: string): Field | undefined => fieldOrNot(name) || undefined;

export function builtInFactorCalled(name: string): BuiltInFactorName | undefined {
  return BUILT_IN_FACTOR_NAMES.find((factor) => factor === fieldCalled(name));
}

export function fieldNamed(name: string, where: string): Field {
  const field = fieldCalled(name);
  if (field) return field;
  throw new UserError(`${where}: there is no field "${name}". The fields are ${FIELDS.join(", ")}.`);
}

/** What `--set` or a pattern gives a value: a field, or one of the user's own factors. */
export type Target = Field | `factors.${string}`;

export const isOwnFactor = (target: string): boolean => target.startsWith("factors.");

/** Whether one letter was added, lost, changed, or swapped with the next. */
function isNearMiss(typed: string, field: string): boolean {
  let same = 0;
  while (same < typed.length && typed[same] === field[same]) same++;
  const [left, right] = [typed.slice(same), field.slice(same)];
  const swapped = left.slice(1, 2) + left.slice(0, 1) + left.slice(2);
  return [left.slice(1), swapped].includes(right) || [left, left.slice(1)].includes(right.slice(1));
}

/** A name that is no field is a factor, unless it looks like a slip. `factors.NAME` says that it is none. */
export function targetNamed(given: string, where: string): Target {
  const name = given.trim().replace(/^factors\./i, "");
  const field = fieldCalled(name);
  if (field) return field;
  const near = name === given.trim() && FIELDS.find((each) => isNearMiss(foldName(name), foldName(each)));
  if (near) {
    throw new UserError(
      `${where}: there is no field "${name}". Did you mean ${near}? For a new factor, write factors.${name}.`,
    );
  }
  if (foldName(name) === "" || name.length > MAX_LABEL_CHARS) {
    throw new UserError(`${where}: "${name.slice(0, 60)}" cannot name a factor.`);
  }
  if (isCredential(name)) {
    throw new UserError(`${where}: "${name}" is named like a credential, so it cannot be a factor.`);
  }
  return `factors.${name}`;
}

/** A record's own fields of the episode format. An exact name beats another spelling of it. */
export function knownFields(record: Record<string, unknown>): Fields {
  const fields: Fields = {};
  for (const name in record) {
    const field = fieldCalled(name);
    if (field && (name === field || fields[field] === undefined)) fields[field] = record[name];
  }
  return fields;
}

/** An object, which a table's cell holds as JSON. */
export function objectIn(value: unknown): Record<string, unknown> | undefined {
  try {
    const parsed = typeof value === "string" && value.trimStart().startsWith("{") ? parseJson(value) : value;
    return isObject(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

/** A record's value under any spelling of a name. */
export function valueNamed(record: Record<string, unknown>, name: string): unknown {
  if (Object.hasOwn(record, name)) return record[name];
  const wanted = foldName(name);
  const key = wanted && Object.keys(record).find((each) => foldName(each) === wanted);
  return key ? record[key] : undefined;
}

/** Follows `meta.score` or `scores.0.value`. A key may itself hold dots, as a flattened table's columns do. */
export function valueAt(value: unknown, path: string): unknown {
  if (typeof value !== "object" || value === null) return undefined;
  const record = value as Record<string, unknown>;
  if (Object.hasOwn(record, path)) return record[path];
  for (let dot = path.indexOf("."); dot !== -1; dot = path.indexOf(".", dot + 1)) {
    const inner = valueNamed(record, path.slice(0, dot));
    // A null on the way, such as a trial with no verifier result, is an unknown value and not a wrong path.
    const found = inner === null ? null : valueAt(inner, path.slice(dot + 1));
    if (found !== undefined) return found;
  }
  return valueNamed(record, path);
}

export const PATH_DEPTH = 4;

/** The paths that `--map` could name in a record. */
export function pathsOf(record: Record<string, unknown>, depth = PATH_DEPTH): string[] {
  return Object.entries(record).flatMap(([name, value]) =>
    isObject(value) && depth > 1 ? pathsOf(value, depth - 1).map((path) => `${name}.${path}`) : [name],
  );
}
