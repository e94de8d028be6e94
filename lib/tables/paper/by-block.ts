import { leaders } from "@/lib/analysis/means";
import { factorNames, factorsKey, type Factors } from "@/lib/study/condition";
import type { TestedDifference } from "@/lib/study/estimate";
import { labelOf } from "@/lib/study/factor";
import { groupBy } from "@/lib/system/collections";
import { distinctTitles } from "@/lib/text/condition";
import { columnAt, pathOf, type Column, type Table } from "../column";
import { displayCell } from "../formats";
import { starsFor } from "./captions";
import type { PaperCell, PaperTable } from "./paper-table";
import type { OutputRequest } from "./request";

/** Each block's rows under its title. */
export function blockSections<Row extends { block: Factors }>(
  { options }: OutputRequest,
  rows: readonly Row[],
): { title: string; rows: Row[] }[] {
  const blocks = [...groupBy(rows, ({ block }) => factorsKey(block)).values()];
  const titles = distinctTitles(
    blocks.map(([first]) => first!.block),
    options.names,
  );
  return blocks.map((own, at) => ({ title: titles[at]!, rows: own }));
}

/** What a column of those titles is headed, where one factor tells the blocks apart and so they are short. */
export function sectionHeadingOf(rows: readonly { block: Factors }[]): string | null {
  const all = rows.map(({ block }) => block);
  const differing = factorNames(all).filter((name) => all.some((each) => each[name] !== all[0]![name]));
  return differing.length === 1 ? labelOf(differing[0]!) : null;
}

/** The leaders among `rivals`, unless they all tie. */
export function boldAmong<Row>(rivals: readonly Row[], meritOf: (row: Row) => number | null): Row[] {
  const best = leaders(rivals, meritOf);
  return best.length < rivals.filter((row) => meritOf(row) !== null).length ? best : [];
}

interface BlockShape<Row> {
  rowHeading: string;
  nameOf(row: Row): string;
  /** The paths of the columns to print, in groups that stay together. Those that people do not see are left out. */
  groups: (string | false | undefined)[][];
  /** The column in which a block's best rows are bold. */
  bold: { path: string; of(rows: Row[]): Row[] };
}

/** A table of differences with a section for each block. */
export function tableByBlock<Row extends { block: Factors; delta: TestedDifference }>(
  request: OutputRequest,
  flat: Table<Row>,
  shape: BlockShape<Row>,
): PaperTable {
  const groups = shape.groups
    .map((paths) => paths.flatMap((path) => (path && columnAt(flat, path)) || []).filter(({ heading }) => heading))
    .filter((columns) => columns.length > 0);
  const sections = blockSections(request, flat.rows).map(({ title, rows }) => {
    const best = shape.bold.of(rows);
    const cell = (column: Column<Row>, row: Row): PaperCell => ({
      text: displayCell(column, row),
      bold: pathOf(column) === shape.bold.path && best.includes(row),
      mark: pathOf(column) === "delta" && request.options.marks ? starsFor(row.delta.pHolm) : undefined,
    });
    const cellsOf = (row: Row): PaperCell[][] => groups.map((columns) => columns.map((column) => cell(column, row)));
    return { title, rows: rows.map((row) => ({ name: shape.nameOf(row), cells: cellsOf(row) })) };
  });
  const headed = groups.map((columns) => ({ over: [], headings: columns.map((column) => column.heading!) }));
  return { sectionHeading: sectionHeadingOf(flat.rows), rowHeading: shape.rowHeading, groups: headed, sections };
}

export function hasBold({ sections }: PaperTable): boolean {
  return sections.some(({ rows }) => rows.some(({ cells }) => cells.flat().some((cell) => cell?.bold)));
}
