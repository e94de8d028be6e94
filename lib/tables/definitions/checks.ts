import type { Block } from "@/lib/analysis/blocks";
import type { Cells } from "@/lib/analysis/cells";
import { chanceOn, changeOn, countChance, countChanges, type Sides } from "@/lib/analysis/checks/changes";
import type { CheckLine, CheckMatrix } from "@/lib/analysis/checks/matrix";
import type { Tally } from "@/lib/analysis/checks/tallies";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import type { Selection } from "@/lib/analysis/selection";
import { compareNames } from "@/lib/study/interfaces";
import { groupBy } from "@/lib/system/collections";
import { giveWay, mapInTurns } from "@/lib/system/turns";
import { describeChance, describeChanges } from "@/lib/text/checks";
import { describeCondition, describeFactor } from "@/lib/text/condition";
import { formatCount, formatWith } from "@/lib/text/format";
import type { Column, Table } from "../column";
import { blockColumns, comparedColumn, ifAny, numberColumn, otherColumn, textColumn } from "../columns";
import type { TableDefinition, TableRequest } from "../definition";

interface CheckRow {
  cells: Cells;
  compared: string;
  line: CheckLine;
  tally: Tally;
  fixed: number | null;
  broke: number | null;
  brokeByChance: number | null;
  everyone: CheckLine["everyone"];
}

function rowsOf({ members }: Block, matrix: CheckMatrix): CheckRow[] {
  return members.flatMap((cells, place) => {
    const sides: Sides | null = matrix.baseline === null || matrix.baseline === place ? null : [matrix.baseline, place];
    const chance = sides && countChance(matrix, sides);
    const average = chance && chance.broke / countChanges(matrix.lines, sides).paired;
    return matrix.lines.flatMap((line): CheckRow | [] => {
      const tally = line.tallies[place];
      if (!tally) return [];
      const change = sides && changeOn(line, sides);
      const { fixed = null, broke = null } = change ?? {};
      const brokeByChance = change && (chanceOn(line, matrix) ?? average);
      return { cells, compared: cells.compared, line, tally, fixed, broke, brokeByChance, everyone: line.everyone };
    });
  });
}

/** A condition that several blocks share has one row for each check, with what holds in all of them. */
function merged(rows: CheckRow[]): CheckRow[] {
  return Array.from(groupBy(rows, ({ tally }) => tally).values(), (same) => {
    const agreed = <Key extends keyof CheckRow>(key: Key): CheckRow[Key] | null =>
      same.every((row) => row[key] === same[0]![key]) ? same[0]![key] : null;
    if (same.length === 1) return same[0]!;
    const [fixed, broke, brokeByChance] = [agreed("fixed"), agreed("broke"), agreed("brokeByChance")];
    return { ...same[0]!, fixed, broke, brokeByChance, everyone: agreed("everyone") };
  });
}

/** The totals that the Checks page opens on. */
function totalsOf({ compare }: Selection, block: Block, matrix: CheckMatrix): string[] {
  const { baseline } = matrix;
  return block.members.flatMap(({ condition }, place) => {
    if (baseline === null || place === baseline) return [];
    const changes = countChanges(matrix.lines, [baseline, place]);
    const chance = describeChance(countChance(matrix, [baseline, place])?.broke, matrix.rerunAcross);
    const subject = `Against ${describeFactor(compare.name, block.baseline!.compared)}, ${describeCondition(condition, compare.name)}`;
    return changes.paired === 0 ? [] : `${subject} ${describeChanges(changes)}; ${chance}.`;
  });
}

/** The tasks on which a member of the block was graded, but not on every check. */
function differingTasks({ members, benchmark }: Block, { lines }: CheckMatrix): unknown[] {
  const differ = (own: CheckLine[]): boolean =>
    members.some((_, place) => new Set(own.map(({ tallies }) => !tallies[place])).size > 1);
  return [...groupBy(lines, ({ task }) => task)].flatMap(([task, own]) => (differ(own) ? benchmark.tasks[task] : []));
}

async function build({ selection, stored }: TableRequest): Promise<Table<CheckRow>> {
  const blocks: [Block, CheckMatrix][] = [];
  for (const block of readableBlocks(selection)) blocks.push([block, await stored.checks(block)]);
  const differing = new Set(blocks.flatMap((each) => differingTasks(...each)));
  const order = new Map(selection.conditions.map((cells, at) => [cells, at]));
  const byName = (left: string, right: string): number => (left === right ? 0 : compareNames(left, right));
  const rows = merged((await mapInTurns(blocks, (each) => rowsOf(...each))).flat());
  await giveWay();
  // A check's conditions come together, so that they can be read against each other.
  rows.sort(
    (left, right) =>
      byName(left.cells.condition.benchmark, right.cells.condition.benchmark) ||
      left.line.task - right.line.task ||
      byName(left.line.name, right.line.name) ||
      order.get(left.cells)! - order.get(right.cells)!,
  );
  await giveWay();
  const share = (key: string, heading: string, value: (row: CheckRow) => number | null): Column<CheckRow> =>
    ifAny(
      rows,
      numberColumn(key, heading, value, (each) => formatWith(each, { maximumFractionDigits: 2 })),
    );
  return {
    rows,
    columns: [
      ...blockColumns(selection, rows, (row) => row.cells.condition),
      textColumn("task_id", "Task", ({ cells, line }) => cells.outcomes.benchmark.tasks[line.task]!.id),
      textColumn("check", "Check", (row) => row.line.name),
      comparedColumn(selection),
      numberColumn("episodes", "Episodes", (row) => row.tally.episodes),
      numberColumn("passed", "Passed", (row) => row.tally.passed),
      otherColumn(selection, "baseline", undefined, () => selection.baseline),
      share("fixed", "Fixed", (row) => row.fixed),
      share("broke", "Broke", (row) => row.broke),
      share("broke_by_chance", "By chance", (row) => row.brokeByChance),
      ifAny(
        rows,
        textColumn("everyone", "Everyone", (row) => row.everyone),
      ),
    ],
    notes: [
      ...blocks.flatMap((each) => totalsOf(selection, ...each)),
      ...(differing.size > 0
        ? [`Tasks whose checks differ between compared conditions, if only in wording: ${formatCount(differing.size)}.`]
        : []),
    ],
  };
}

const checks: TableDefinition = { build, empty: "No selected episode has checks." };
export default checks;
