import { requireValue } from "@/lib/analysis/filters";
import { reselect, type Selection } from "@/lib/analysis/selection";
import { facetOf, valueSpelled, type Attribute } from "@/lib/study/factor";
import { findNamed, requireNamed } from "@/lib/study/names";
import type { OptionList, RawOptions } from "@/lib/study/options";
import { readOptions } from "@/lib/study/parse-options";
import { shownName, type Study } from "@/lib/study/study";
import { LIST_OPTIONS, MAX_COLUMNS, SIDE_OPTIONS, type CompareOptions, type ListOptions } from "@/lib/study/task-list";
import { UserError } from "@/lib/system/errors";

export const MAX_QUERY_LENGTH = 500;

export function listOptions(raw: RawOptions): ListOptions {
  const list = readOptions(LIST_OPTIONS, raw);
  const [q, tag] = [list.q?.trim() || undefined, list.tag?.trim().toLowerCase() || undefined];
  if (q && q.length > MAX_QUERY_LENGTH) {
    throw new UserError(`q: expected at most ${MAX_QUERY_LENGTH} characters; found ${q.length}`);
  }
  return { ...list, q, tag };
}

const COMPARE_OPTIONS = {
  task: { kind: "text", value: "id", help: "the task" },
  ...SIDE_OPTIONS,
  also: { kind: "list", value: "value", help: "a further column" },
} as const satisfies OptionList;

export function compareOptions(raw: RawOptions): CompareOptions {
  const asked = readOptions(COMPARE_OPTIONS, raw);
  if (asked.also.length > MAX_COLUMNS - 2) throw new UserError(`also: at most ${MAX_COLUMNS} columns can be compared`);
  return asked;
}

/** A study of one interface compares another factor by default. A request that names its interface compares that. */
export function comparingNamed(selection: Selection, typed: readonly (string | undefined)[]): Selection {
  const { study, compare, options } = selection;
  const interfaces = findNamed(study.factors, "interface")!;
  const isInterface = (name: string | undefined): boolean =>
    name !== undefined && valueSpelled(compare, name) === undefined && valueSpelled(interfaces, name) !== undefined;
  return options.compare === undefined && typed.some(isInterface)
    ? reselect(selection, { compare: interfaces.name, baseline: undefined })
    : selection;
}

/** A value of the compared factor as the study spells it. One that it lacks is left for a block to refuse. */
export function spelled({ compare, study }: Selection, typed: string | undefined): string | undefined {
  return typed === undefined ? undefined : (valueSpelled(compare, shownName(study, typed)) ?? typed);
}

/** The attribute that a list's `category` is a value of. */
export function attributeOf({ attributes }: Study, { by }: ListOptions): Attribute {
  if (by !== undefined) return requireNamed("attribute", attributes, by);
  return findNamed(attributes, "category") ?? facetOf("category", []);
}

/** A list with its names as the study spells them. Refuses an attribute, or a value of one, that the study lacks. */
export function resolveList(selection: Selection, list: ListOptions): ListOptions {
  const attribute = attributeOf(selection.study, list);
  return {
    ...list,
    interface: spelled(selection, list.interface),
    versus: spelled(selection, list.versus),
    of: spelled(selection, list.of),
    by: list.by && attribute.name,
    category: list.category && requireValue(attribute, list.category),
  };
}

/** The values of the compared factor that a list names. */
export function valuesIn(list: ListOptions): string[] {
  return [list.interface, list.versus, list.of].filter((value) => value !== undefined);
}
