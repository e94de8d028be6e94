import { metricOf, tasksOf, type Block } from "@/lib/analysis/blocks";
import { meanOf } from "@/lib/analysis/means";
import type { Movement } from "@/lib/analysis/pairing";
import type { Selection } from "@/lib/analysis/selection";
import { attributeEffects } from "@/lib/analysis/subgroups";
import { levelOf } from "@/lib/charts/chart";
import { valueOf } from "@/lib/study/condition";
import { METHODS, type TestedDifference } from "@/lib/study/estimate";
import { ABSENT, compareValues, labelOf } from "@/lib/study/factor";
import { attributeQuery, type PageTarget } from "@/lib/study/links";
import { groupBy } from "@/lib/system/collections";
import { tasksLink } from "@/lib/tables/columns";
import { formatFactor } from "@/lib/text/condition";
import { describeP } from "@/lib/text/estimate";
import { formatNumber } from "@/lib/text/format";
import { VERDICTS } from "@/lib/text/verdict";
import type { CategoriesChart, HeatCell, HeatPanel, HeatRow } from "./chart";

type Change = Partial<Movement> & { compared: string; delta: TestedDifference };

/** None when no task is paired. `other` names what the change is from. */
export function changeCells({ compared, delta, rose, fell }: Change, other: string, link?: PageTarget): HeatCell[] {
  const value = levelOf(delta);
  if (!value || delta.n === 0) return [];
  const finding =
    delta.pHolm === null
      ? METHODS[delta.method]
      : `${labelOf(VERDICTS[delta.verdict].relation)} ${other}, adjusted ${describeP(delta.pHolm)}`;
  const moves = rose === undefined ? [] : [`${formatNumber(rose)} rose, ${formatNumber(fell!)} fell`];
  return [
    { compared, value, tasks: delta.n, significant: delta.verdict !== "unclear", facts: [...moves, finding], link },
  ];
}

/** A row for each value of an attribute, with each member's paired change on those tasks. */
export function changeRows(block: Block, by: string): HeatRow[] {
  return Array.from(
    groupBy(attributeEffects(block, by), ({ name }) => name),
    ([value, own]) => ({
      name: formatFactor(by, value),
      metric: metricOf(block),
      cells: own.flatMap((group) => {
        const query = { pattern: "paired", ...attributeQuery(by, value) };
        return changeCells(group, block.baseline!.compared, tasksLink({ ...group, block: block.factors }, query));
      }),
    }),
  );
}

/** The same with each member's mean on its own tasks. Empty when no task has the attribute. */
export function meanRows(block: Block, by: string): HeatRow[] {
  const groups = [...groupBy(tasksOf(block), (task) => valueOf(block.benchmark.tasks[task]!.attributes, by))];
  if (groups.every(([value]) => value === ABSENT)) return [];
  return groups
    .sort(([left], [right]) => Number(left === ABSENT) - Number(right === ABSENT) || compareValues(by, left, right))
    .map(([value, tasks]) => ({
      name: formatFactor(by, value),
      metric: metricOf(block),
      cells: block.members.flatMap((member) => {
        const [{ compared }, mean] = [member, meanOf(member, tasks)];
        const level = levelOf(mean);
        const link = tasksLink({ block: block.factors, compared }, attributeQuery(by, value));
        return level ? [{ compared, value: level, tasks: mean.n, significant: false, facts: [], link }] : [];
      }),
    }));
}

export const MOST_ROWS = 40;

/** Those with most tasks, in their order. */
export function largestRows(rows: readonly HeatRow[]): HeatRow[] {
  const size = ({ cells }: HeatRow): number => Math.max(0, ...cells.map(({ tasks }) => tasks));
  const kept = new Set(rows.toSorted((left, right) => size(right) - size(left)).slice(0, MOST_ROWS));
  return rows.filter((row) => kept.has(row));
}

/** Leaves out whatever has no cell in `columns`, which by default are all in the factor's order. Null if that is all. */
export function heatmap(
  { compare, baseline }: Selection,
  given: readonly HeatPanel[],
  { values, heading, columns: wanted }: Pick<CategoriesChart, "values" | "heading"> & { columns?: string[] },
): CategoriesChart | null {
  const present = new Set(given.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.map((cell) => cell.compared))));
  const columns =
    wanted?.filter((name) => present.has(name)) ??
    [...present].sort((left, right) => compareValues(compare.name, left, right));
  const panels = given
    .map(({ factors, rows }) => ({
      factors,
      rows: rows
        .map((row) => ({ ...row, cells: row.cells.filter(({ compared }) => columns.includes(compared)) }))
        .filter(({ cells }) => cells.length > 0),
    }))
    .filter(({ rows }) => rows.length > 0);
  if (panels.length === 0) return null;
  return { kind: "categories", compare: compare.name, baseline, values, heading, columns, panels };
}
