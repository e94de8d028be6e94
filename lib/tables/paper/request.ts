import type { Cells } from "@/lib/analysis/cells";
import type { Selection } from "@/lib/analysis/selection";
import { factorsKey, valueOf, type Factors } from "@/lib/study/condition";
import { ABSENT, type Factor } from "@/lib/study/factor";
import { groupBy } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import type { Column, Table } from "../column";
import type { TableRequest } from "../definition";
import type { OutputOptions } from "./options";
import type { PaperTable } from "./paper-table";

/** What a figure or a paper table is made from. */
export interface OutputRequest extends TableRequest {
  options: OutputOptions & { intervals: boolean };
}

export interface CaptionedTable<Row> {
  table: PaperTable;
  caption: string;
  /** Those that it shows, in its order. */
  rows: Row[];
  /** Those of its CSV, where its rows are not the definition's. */
  columns?: Column<Row>[];
}

/** A file in `shapes`. It arranges the rows and cells that the table's definition built. */
export interface PaperShape {
  default(flat: Table<unknown>, request: OutputRequest): CaptionedTable<unknown> | Promise<CaptionedTable<unknown>>;
}

/** Valid options for which the data holds nothing. `paper` and `report` skip such an output of their own sets. */
export function nothingToShow(reason: string): UserError {
  return new UserError(reason, 404);
}

export function isNothingToShow(error: unknown): error is UserError {
  return error instanceof UserError && error.status === 404;
}

/** A row's block with its value of the compared factor. */
export function conditionOf(
  { compare }: Selection,
  { block, compared }: { block: Factors; compared: string },
): Factors {
  return compared === ABSENT ? block : { ...block, [compare.name]: compared };
}

/** As with any filter, the baseline stays. */
function isChosen({ options: { interfaces }, selection }: OutputRequest, { interface: name }: Factors): boolean {
  if (interfaces.length === 0 || name === undefined || interfaces.includes(name)) return true;
  return selection.compare.name === "interface" && name === selection.baseline;
}

/**
 * The items of the chosen interfaces, with each factor's values in the order in which the options list them. A value
 * that they do not list, such as the baseline, leads. Ties keep their order.
 */
export function chosenInOrder<Item>(
  request: OutputRequest,
  items: readonly Item[],
  factorsOf: (item: Item) => Factors,
): Item[] {
  const { study, compare, filters } = request.selection;
  const { interfaces } = request.options;
  const arrange = (rest: Item[], [factor, ...deeper]: readonly Factor[]): Item[] => {
    if (!factor) return rest;
    const { name } = factor;
    const wanted = name === "interface" && interfaces.length > 0 ? interfaces : (filters.factors.get(name) ?? []);
    return [...groupBy(rest, (item) => valueOf(factorsOf(item), name))]
      .sort(([one], [other]) => wanted.indexOf(one) - wanted.indexOf(other))
      .flatMap(([, group]) => arrange(group, deeper));
  };
  const chosen = items.filter((item) => isChosen(request, factorsOf(item)));
  return arrange(chosen, [...study.factors.filter((factor) => factor !== compare), compare]);
}

/** Whether the choice of interfaces left out a rival of those shown. */
export function hidesRivals(request: OutputRequest): boolean {
  const { compare, conditions } = request.selection;
  return compare.name === "interface" && conditions.some(({ condition }) => !isChosen(request, condition));
}

/** The selected conditions behind these rows. */
export function cellsBehind({ conditions }: Selection, rows: readonly { condition: Factors }[]): Cells[] {
  const keys = new Set(rows.map(({ condition }) => factorsKey(condition)));
  return conditions.filter(({ condition }) => keys.has(factorsKey(condition)));
}

/** The conditions of these rows' blocks, their baselines included. */
export function membersBehind({ blocks }: Selection, rows: readonly { block: Factors }[]): Cells[] {
  const keys = new Set(rows.map(({ block }) => factorsKey(block)));
  return [...new Set(blocks.filter(({ factors }) => keys.has(factorsKey(factors))).flatMap(({ members }) => members))];
}
