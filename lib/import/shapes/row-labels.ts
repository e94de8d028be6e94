// What tells one episode's rows from another's, for the shapes that bring rows together.
import { hintOf } from "@/lib/analysis/settle/name-hints";
import { BUILT_IN_FACTOR_NAMES } from "@/lib/study/factor";
import { factorValue } from "@/lib/study/field";
import { normaliseInterface } from "@/lib/study/interfaces";
import { foldName } from "@/lib/study/names";
import { memoizedByText } from "@/lib/system/collections";
import type { RawRecord } from "../formats/importer";
import { fieldCalled, isOwnFactor, objectIn } from "../labels/field-names";
import type { Rules } from "../labels/labelling";
import { fieldsOf } from "../to-episode";
import { isUnknown } from "../values";

/** By folded name. */
export type RowLabels = Map<string, string>;

export const TASK = foldName("task_id");

const LABEL_FIELDS = [...BUILT_IN_FACTOR_NAMES, "repeat", "episode_key"] as const;
const ATTEMPT =
  /^(?:trial|repeat|rep|attempt|run|epoch|rollout|episode|ep|trajectory|traj|session|seed)(?:id|idx|index|num|number|no)?$/;

/** Whether a label, by its folded name, is part of the condition, unlike the task and the number of an attempt. */
export const isOfCondition = (key: string): boolean =>
  key !== TASK && key !== foldName("episode_key") && !ATTEMPT.test(key);

/** A declared factor, a setting such as `model`, or the number of an attempt such as `seed`. */
export const namesLabel: (name: string) => boolean = memoizedByText(
  (name) =>
    (isOwnFactor(name) || ATTEMPT.test(foldName(name)) || hintOf(name) === "setting") &&
    fieldCalled(name) === undefined,
);

/** A value as it is compared: a table's `1.0` is JSON's 1, and `None` is a value. Null for no value. */
export function labelText(name: string, value: unknown): string | null {
  if (typeof value === "object" || value === undefined) return null;
  const text = String(value).trim().normalize();
  if (name === TASK) return text || null;
  if (isUnknown(text) && !/^none$/i.test(text)) return null;
  if (name === "interface") return normaliseInterface(text);
  return /^(?:true|false)$/i.test(text)
    ? text.toLowerCase()
    : factorValue(name, text.replace(/(?<=^\d+),(?=\d+$)/, "."));
}

/** A record's task and labels once the user's rules have had their say. */
export function labelsOf(record: Pick<RawRecord, "native" | "fields" | "settings">, rules: Rules): RowLabels {
  const { fields } = fieldsOf(record, rules);
  const own = record.fields ? (record.settings ?? {}) : record.native;
  const given: [string, unknown][] = [
    ...Object.entries(own).filter(([name]) => record.fields || namesLabel(name)),
    ...Object.entries(objectIn(fields.factors) ?? {}),
    ...Object.entries(fields).filter(([name]) => isOwnFactor(name)),
    ...(["task_id", ...LABEL_FIELDS] as const).map((field): [string, unknown] => [field, fields[field]]),
  ];
  const labels: RowLabels = new Map();
  for (const [name, value] of given) {
    const key = foldName(name.replace(/^factors\./, ""));
    const text = labelText(key, value);
    if (text !== null) labels.set(key, text);
  }
  return labels;
}

export const keyOf = (labels: RowLabels): string => JSON.stringify([...labels].sort());
