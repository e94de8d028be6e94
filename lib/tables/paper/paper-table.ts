import { escapeMarkdown } from "@/lib/text/escape";
import { markdownLines } from "../formats";

export interface PaperCell {
  text: string;
  bold?: boolean;
  /** Stars for significance. */
  mark?: string;
}

/** Columns that stay together, such as the reward and cost of one backend. */
export interface ColumnGroup {
  /** The headings above them, from the top down. Every group has as many. */
  over: string[];
  headings: string[];
}

export interface PaperRow {
  name: string;
  /** For each group its cells, or null where the row was not run. */
  cells: (PaperCell[] | null)[];
}

/** A table as a paper sets it: named rows in sections, under grouped columns. */
export interface PaperTable {
  /** The heading of a first column for the sections' titles. Without it, a title runs across the table. */
  sectionHeading: string | null;
  rowHeading: string;
  groups: ColumnGroup[];
  sections: { title: string; rows: PaperRow[] }[];
}

export function hasTitles(table: PaperTable): boolean {
  return table.sections.some(({ title }) => title !== "");
}

/** Under the heading `Iteration`, the title `iteration 15` need only say `15`. */
export function titleUnder(heading: string, title: string): string {
  return title.toLowerCase().startsWith(`${heading.toLowerCase()} `) ? title.slice(heading.length + 1) : title;
}

/** Every cell of a row, with empty ones where it was not run. */
export function cellsAcross(groups: readonly ColumnGroup[], row: PaperRow): PaperCell[] {
  return groups.flatMap((group, at) => row.cells[at] ?? group.headings.map(() => ({ text: "" })));
}

/** For each level of heading, the runs of columns that share one. */
export function headingSpans(groups: readonly ColumnGroup[]): { text: string; span: number }[][] {
  return (groups[0]?.over ?? []).map((_, level) => {
    const pathOf = (group?: ColumnGroup): string => JSON.stringify(group?.over.slice(0, level + 1));
    const spans: { text: string; span: number }[] = [];
    groups.forEach((group, at) => {
      if (pathOf(group) === pathOf(groups[at - 1])) spans.at(-1)!.span += group.headings.length;
      else spans.push({ text: group.over[level]!, span: group.headings.length });
    });
    return spans;
  });
}

/** Markdown has one row of headings and no spans, so each heading and section is named in full. */
export function paperTableMarkdown(table: PaperTable, caption: string): string {
  const titled = hasTitles(table);
  const stubs = [...(titled ? [table.sectionHeading ?? "Condition"] : []), table.rowHeading];
  const headings = table.groups.flatMap(({ over, headings }) =>
    headings.map((heading) => [...over, heading].join(" · ")),
  );
  const cell = ({ text, bold, mark = "" }: PaperCell): string =>
    (bold ? `**${escapeMarkdown(text)}**` : escapeMarkdown(text)) + (mark && `<sup>${escapeMarkdown(mark)}</sup>`);
  const body = table.sections.flatMap(({ title, rows }) =>
    rows.map((row) => [
      ...(titled ? [title, row.name] : [row.name]).map(escapeMarkdown),
      ...cellsAcross(table.groups, row).map(cell),
    ]),
  );
  const numeric = [...stubs.map(() => false), ...headings.map(() => true)];
  const lines = markdownLines([[...stubs, ...headings].map(escapeMarkdown), ...body], numeric);
  return `${lines.join("\n")}\n\n${escapeMarkdown(caption)}\n`;
}
