// One number from those of an episode's steps, whether the steps are rows or the items of a list.
import { isList, readList, readReward, type DecimalMark } from "../values";
import { valueAt } from "./field-names";
import { tidy } from "./scale";
import { EACH_ITEM } from "./shape-options";

export const COMBINE = {
  last: (numbers: readonly number[]): number => numbers.at(-1)!,
  max: (numbers: readonly number[]): number => numbers.reduce((most, each) => Math.max(most, each)),
  sum: (numbers: readonly number[]): number => tidy(numbers.reduce((total, each) => total + each, 0)),
};

export type Combination = keyof typeof COMBINE;

/**
 * The number at a path such as `steps.*.reward`. Null when the list is empty or its items have no value, and undefined
 * when none has the field. Throws for a value that is no number.
 */
export function combinedAt(
  record: Record<string, unknown>,
  path: string,
  how: Combination,
  mark?: DecimalMark,
): number | null | undefined {
  const at = path.indexOf(EACH_ITEM);
  const list = valueAt(record, path.slice(0, at));
  if (!isList(list)) return list === null || list === "" ? null : undefined;
  const values = readList(list).map((item) => valueAt(item, path.slice(at + EACH_ITEM.length)));
  if (values.length > 0 && values.every((value) => value === undefined)) return undefined;
  const numbers = values.flatMap((value) => readReward(value, mark) ?? []);
  return numbers.length > 0 ? COMBINE[how](numbers) : null;
}
