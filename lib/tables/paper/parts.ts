import { clamp, sum } from "@/lib/stats/sample";
import { isColumn, POINTS_PER_INCH } from "@/lib/study/presets";
import { wrap } from "@/lib/text/wrap";
import { hasTitles, type ColumnGroup, type PaperTable } from "./paper-table";

// The document's font is unknown, so lengths are estimated in characters. This errs towards one
// table, which LaTeX shrinks a little if it overflows, rather than two.
const POINTS_PER_CHARACTER = 3.5;
const COLUMN_GAP = 1.6;
/** What a page holds beside a caption, which takes more of a column. */
const PAGE_LINES = { narrow: 39, wide: 47 };

/** Long names are broken, or they would make the whole table small. */
export function brokenInto(characters: number, text: string): string[] {
  return wrap(text, { width: characters, size: 1, maxLines: Infinity }, (line) => [...line].length);
}

export interface Part {
  table: PaperTable;
  /** The characters in a line of a title that runs across the table, and of a row's name. */
  titleLength: number;
  nameLength: number;
}

const longest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, text.length), 0);

function groupLength(table: PaperTable, group: ColumnGroup, at: number): number {
  const cells = table.sections.flatMap(({ rows }) => rows.map((row) => row.cells[at]));
  const lengths = group.headings.map((heading, column) =>
    longest([
      ...headingLines(heading),
      ...cells.map((own) => (own ? own[column]!.text + (own[column]!.mark ?? "") : "")),
    ]),
  );
  return lengths.reduce((sum, length) => sum + length + COLUMN_GAP, 0);
}

/** The longest line of a heading, for each column that it spans. */
export const HEADING_LENGTH = 9;

/** A column grows for a long word or a quotation rather than break it, and for a long heading rather than stack it high. */
export function headingLines(heading: string): string[] {
  const phrases = heading.split(/ (?=“)|(?<=”) /);
  const wholes = phrases.flatMap((phrase) => (phrase.startsWith("“") ? phrase : phrase.split(/ |(?<=[_/-])/)));
  const length = clamp(
    Math.max(longest(wholes), Math.ceil(heading.length / 2.5)),
    HEADING_LENGTH,
    2 * HEADING_LENGTH + 2,
  );
  // A last letter, as in `Adjusted p`, gets no line of its own.
  if (heading.replace(/ .$/, "").length <= length) return [heading];
  return phrases.flatMap((phrase) => brokenInto(length, phrase));
}

/** The table with only these groups, and the rows that have something in them. */
function withGroups(table: PaperTable, from: number, to: number): PaperTable {
  const sections = table.sections.map(({ title, rows }) => ({
    title,
    rows: rows.map((row) => ({ ...row, cells: row.cells.slice(from, to) })).filter(({ cells }) => cells.some(Boolean)),
  }));
  return { ...table, groups: table.groups.slice(from, to), sections: sections.filter(({ rows }) => rows.length > 0) };
}

type Range = [from: number, to: number];

/** As few ranges as fit the room, with the items shared evenly among them. */
function evenRanges(lengths: readonly number[], [first, end]: Range, room: number): Range[] {
  const count = end - first;
  const rangesOf = (size: number): Range[] =>
    Array.from({ length: Math.ceil(count / size) }, (_, at) => [
      first + at * size,
      Math.min(end, first + (at + 1) * size),
    ]);
  const fits = (size: number): boolean => rangesOf(size).every((range) => sum(lengths.slice(...range)) <= room);
  const most = Array.from({ length: count }, (_, at) => at + 1).findLast(fits) ?? 1;
  return rangesOf(Math.ceil(count / Math.ceil(count / most)));
}

/** Groups under the same headings stay together, unless they are too wide for a part of their own. */
function splitAcross(table: PaperTable, room: number): PaperTable[] {
  const { groups } = table;
  const lengths = groups.map((group, at) => groupLength(table, group, at));
  const pathOf = (at: number): string => JSON.stringify(groups[at]?.over);
  const starts = [...groups.keys()].filter((at) => pathOf(at) !== pathOf(at - 1));
  const runs = starts.map((from, at): Range => [from, starts[at + 1] ?? groups.length]);
  const runLengths = runs.map((run) => sum(lengths.slice(...run)));
  const ranges = runLengths.every((length) => length <= room)
    ? evenRanges(runLengths, [0, runs.length], room).map(([from, to]): Range => [runs[from]![0], runs[to - 1]![1]])
    : runs.flatMap((run) => evenRanges(lengths, run, room));
  return ranges.map((range) => withGroups(table, ...range));
}

/** Sections keep a column for their titles only where it costs no further part. */
function partsAcross(table: PaperTable, lineLength: number, nameLength: number): PaperTable[] {
  const stubLength = (texts: string[]): number => Math.min(nameLength, longest(texts)) + COLUMN_GAP;
  const room = lineLength - stubLength(table.sections.flatMap(({ rows }) => rows.map((row) => row.name)));
  const plain = splitAcross({ ...table, sectionHeading: null }, room);
  if (table.sectionHeading === null || !hasTitles(table)) return plain;
  const titled = splitAcross(table, room - stubLength(table.sections.map(({ title }) => title)));
  return titled.length === plain.length ? titled : plain;
}

/** Splits a table into parts that each fit the width, and deals them onto pages. */
export function paginate(whole: PaperTable, inches: number): Part[][] {
  const lineLength = Math.floor((inches * POINTS_PER_INCH) / POINTS_PER_CHARACTER);
  const nameLength = isColumn(inches) ? 23 : 30;
  const titleLength = Math.floor(0.75 * lineLength);
  const pageLines = isColumn(inches) ? PAGE_LINES.narrow : PAGE_LINES.wide;
  const pages: Part[][] = [];
  let left = 0;
  for (const part of partsAcross(
    isColumn(inches) ? { ...whole, sectionHeading: null } : whole,
    lineLength,
    nameLength,
  )) {
    const headLines = 2.5 + 1.5 * (part.groups[0]?.over.length ?? 0);
    const linesOf = (text: string, length: number): number => brokenInto(length, text).length;
    let open: PaperTable | null = null;
    for (const { title, rows } of part.sections) {
      const titleLines = 0.5 + (part.sectionHeading === null ? linesOf(title, titleLength) : 0);
      const rowLines = rows.map((row) => Math.max(1, linesOf(row.name, nameLength)));
      // A section starts on a new page rather than break, unless it is longer than a page.
      const sectionLines = rowLines.reduce((sum, lines) => sum + lines, titleLines + (open ? 0 : headLines));
      if (sectionLines > left && sectionLines + headLines <= pageLines) left = 0;
      rows.forEach((row, at) => {
        if (left < rowLines[at]!) {
          pages.push([]);
          [left, open] = [pageLines, null];
        }
        if (!open) {
          open = { ...part, sections: [] };
          pages.at(-1)!.push({ table: open, titleLength, nameLength });
          left -= headLines;
        }
        if (at === 0 || open.sections.length === 0) {
          open.sections.push({ title, rows: [] });
          left -= titleLines;
        }
        open.sections.at(-1)!.rows.push(row);
        left -= rowLines[at]!;
      });
    }
  }
  return pages;
}
