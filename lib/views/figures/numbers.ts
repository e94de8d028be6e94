import type { ResultRow } from "@/lib/analysis/results";
import type { Selection } from "@/lib/analysis/selection";
import type { TransferRow } from "@/lib/analysis/transfer";
import type { Experiment } from "@/lib/db/experiments";
import type { Factors } from "@/lib/study/condition";
import { builtInFactor } from "@/lib/study/factor";
import type { AnalysisOptions } from "@/lib/study/options";
import { analysisOptions } from "@/lib/study/parse-options";
import type { PolicyRow } from "@/lib/study/replay";
import type { Study } from "@/lib/study/study";
import { pathOf, type Column } from "@/lib/tables/column";
import type { TableRequest } from "@/lib/tables/definition";
import { breakdownAttribute } from "@/lib/tables/definitions/categories";
import { displayCell } from "@/lib/tables/formats";
import { TABLES, type TableName } from "@/lib/tables/list";
import { categoryMeans, type CategoryMean } from "@/lib/tables/paper/category-grid";
import { tableInNotation, type Notation } from "@/lib/tables/paper/notation";
import type { Quotable } from "@/lib/tables/paper/macros";
import { conditionOf, isNothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { formatValue } from "@/lib/text/metric";
import { tableRequest } from "../table/load";
import { outputSelection, type Output } from "./output";
import { comparesInterfaces } from "./output-set";
import { outputSpec } from "./output-spec";
import { outputRequest } from "./request";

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
  prefix: Quotable["path"][number],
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

/** The means of the table by category, which are not its definition's rows. None where it cannot be made. */
function categoryQuotables(prefix: Quotable["path"][number], request: OutputRequest): Quotable[] {
  const { selection, options } = request;
  const attribute = breakdownAttribute(selection, options.by).name;
  const keyOf = ({ over, category }: CategoryMean): Quotable["path"][number] =>
    category === null ? (over === "categories" ? "macro_average" : "all_tasks") : [attribute, category];
  try {
    return categoryMeans(request, attribute)
      .filter(({ mean }) => mean !== null)
      .map((row) => ({
        path: [prefix, ...factorPath(selection.study, conditionOf(selection, row)), keyOf(row)],
        text: formatValue(row.mean, row.metric),
      }));
  } catch (error) {
    if (!isNothingToShow(error)) throw error;
    return [];
  }
}

/** The tables whose numbers prose can quote. */
const QUOTED: TableName[] = ["results", "transfer", "policy", "categories"];

type Settings = Notation & Partial<Pick<AnalysisOptions, "across" | "by">>;

/** Those of the whole study, each printed as the paper's first table of its kind prints it. */
async function studyNumbers(
  experiment: Experiment,
  selection: Selection,
  shared: Settings,
  tables: readonly Output[],
): Promise<Quotable[]> {
  const { across, by } = shared;
  const notationOf = (name: TableName): Notation => tables.find(({ spec }) => spec.table === name)?.spec ?? shared;
  const numbers = (prefix: string, name: TableName, options = analysisOptions()): Promise<Quotable[]> =>
    quotables(prefix, name, tableRequest(experiment, selection, {}, options), notationOf(name));
  const { digits, scale } = notationOf("categories");
  const byCategory = { ...outputSpec({ table: "categories" }), by, digits, scale };
  return [
    ...(await numbers("results", "results")),
    ...(await numbers("transfer", "transfer")),
    ...(across === undefined ? [] : await numbers("overall", "transfer", analysisOptions({ across }))),
    ...(comparesInterfaces(selection) ? await numbers("policy", "policy") : []),
    ...categoryQuotables("categories", await outputRequest(experiment, selection, byCategory)),
  ];
}

const placeOf = ([, ...rest]: Quotable["path"]): string => JSON.stringify(rest);

export interface PaperNumbers {
  numbers: Quotable[];
  /** About tables that print another number than the study's key for it gives. */
  warnings: string[];
}

/** The study's numbers, and under `table=FILE` those of each `chosen` table, which has a set-up of its own. */
export async function quotableNumbers(
  experiment: Experiment,
  selection: Selection,
  shared: Settings,
  chosen: readonly Output[],
): Promise<PaperNumbers> {
  const tables = chosen.filter(({ spec }) => spec.table && QUOTED.includes(spec.table));
  const general = await studyNumbers(experiment, selection, shared, tables);
  const all: PaperNumbers = { numbers: general, warnings: [] };
  for (const { spec, stem } of tables) {
    const request = await outputRequest(experiment, await outputSelection(experiment, spec), spec);
    const own =
      spec.table === "categories"
        ? categoryQuotables(["table", stem], request)
        : await quotables(["table", stem], spec.table!, request, spec);
    const prefix = spec.across === undefined ? spec.table! : "overall";
    const usual = new Map(general.flatMap(({ path, text }) => (path[0] === prefix ? [[placeOf(path), text]] : [])));
    if (own.some(({ path, text }) => (usual.get(placeOf(path)) ?? text) !== text)) {
      all.warnings.push(
        `${stem} prints other numbers than the macros ${prefix}/… do, since it has a set-up of its own. Quote it with table=${stem}/… in their place.`,
      );
    }
    all.numbers = [...all.numbers, ...own];
  }
  return all;
}
