import type { ResultRow } from "@/lib/analysis/results";
import type { Selection } from "@/lib/analysis/selection";
import type { TransferRow } from "@/lib/analysis/transfer";
import type { Experiment } from "@/lib/db/experiments";
import type { Factors } from "@/lib/study/condition";
import { builtInFactor } from "@/lib/study/factor";
import { analysisOptions } from "@/lib/study/parse-options";
import type { PolicyRow } from "@/lib/study/replay";
import type { Study } from "@/lib/study/study";
import { pathOf, type Column } from "@/lib/tables/column";
import type { TableRequest } from "@/lib/tables/definition";
import { displayCell } from "@/lib/tables/formats";
import { TABLES, type TableName } from "@/lib/tables/list";
import { tableInNotation, type Notation } from "@/lib/tables/paper/notation";
import type { Quotable } from "@/lib/tables/paper/macros";
import { conditionOf } from "@/lib/tables/paper/request";
import { tableRequest } from "../table/load";
import { comparesInterfaces } from "./output-set";

/**
 * A built-in factor's value stands bare, as its place says what it is. The user's have their names, and so has a value
 * that could be read as that of a later factor, such as the source `1000` in a study with that library size.
 */
function factorPath({ factors }: Study, own: Factors): Quotable["path"] {
  return factors.flatMap(({ name }, at): Quotable["path"] => {
    const value = own[name];
    if (value === undefined) return [];
    const isUnclear = factors
      .slice(at + 1)
      .some(
        (later) =>
          builtInFactor(later.name) &&
          own[later.name] === undefined &&
          later.name !== "interface" &&
          later.values.includes(value),
      );
    const builtIn = builtInFactor(name);
    return [builtIn?.always || (builtIn && !isUnclear) ? value : [name, value]];
  });
}

/** A metric has one key, whether it is the outcome or beside it. People read both ends of an interval as one. */
function columnKey({ metric }: Selection, column: Column<unknown>): string {
  const ofOutcome = metric.kind === "own" ? `metrics.${metric.name}` : metric.name;
  if (column.group !== undefined) return column.key === "reward" ? "reward" : pathOf(column);
  return column.key.replace(/_low$/, "_ci").replace(/^reward(?=_ci$|$)/, () => ofOutcome);
}

function isQuotable({ numeric, heading, group, key }: Column<unknown>): boolean {
  if (group !== undefined) return group === "metrics";
  return numeric === true && heading !== undefined && !builtInFactor(key);
}

/** Every known number that people see in a table, under `prefix`, the row's factors and the column's key. */
async function quotables(
  prefix: string,
  name: TableName,
  request: TableRequest,
  notation: Notation,
): Promise<Quotable[]> {
  const { selection } = request;
  const { columns, rows } = tableInNotation(await (await TABLES[name].load()).default.build(request), notation);
  const quotable = columns.filter(
    (column) => isQuotable(column) && pathOf(column) !== `metrics.${selection.metric.name}`,
  );
  return (rows as (ResultRow | TransferRow | PolicyRow)[]).flatMap((row) => {
    const path =
      "selector" in row
        ? [...factorPath(selection.study, row.block), row.selector]
        : factorPath(selection.study, "condition" in row ? row.condition : conditionOf(selection, row));
    return quotable
      .filter((column) => column.value(row) !== null)
      .map((column) => ({ path: [prefix, ...path, columnKey(selection, column)], text: displayCell(column, row) }));
  });
}

export async function quotableNumbers(
  experiment: Experiment,
  selection: Selection,
  { across, ...notation }: Notation & { across?: string | undefined },
): Promise<Quotable[]> {
  const request = tableRequest(experiment, selection, {}, analysisOptions());
  return [
    ...(await quotables("results", "results", request, notation)),
    ...(await quotables("transfer", "transfer", request, notation)),
    ...(across === undefined
      ? []
      : await quotables("overall", "transfer", { ...request, options: analysisOptions({ across }) }, notation)),
    ...(comparesInterfaces(selection) ? await quotables("policy", "policy", request, notation) : []),
  ];
}
