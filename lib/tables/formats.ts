import Papa from "papaparse";
import stringWidth from "string-width";
import { groupBy } from "@/lib/system/collections";
import { escapeLatex, escapeMarkdown, oneLine } from "@/lib/text/escape";
import { MISSING } from "@/lib/text/format";
import { inert } from "@/lib/text/inert";
import { pathOf, type CellValue, type Column, type Table } from "./column";

export type TableRecord = Record<string, CellValue | Record<string, CellValue>>;

/** The rows as JSON has them: every column under its key, unrounded, with null for unknown. */
export function tableRecords<Row>({ columns, rows, nested = [] }: Table<Row>): TableRecord[] {
  const byGroup = groupBy(columns, ({ group }) => group);
  const groups = [...new Set([...nested, ...byGroup.keys()])].filter((group) => group !== undefined);
  const valuesOf = (row: Row, group?: string): Record<string, CellValue> =>
    Object.fromEntries((byGroup.get(group) ?? []).map((column) => [column.key, column.value(row)]));
  return rows.map((row) => {
    const record: TableRecord = valuesOf(row);
    for (const group of groups) record[group] = valuesOf(row, group);
    return record;
  });
}

/** How people read one cell. */
export function displayCell<Row>(column: Column<Row>, row: Row): string {
  return column.display?.(row) ?? String(column.value(row) ?? MISSING);
}

/** Pads each cell to its column's width, to the right where `numeric`. */
function alignCells(lines: readonly string[][], numeric: readonly boolean[]): string[][] {
  const widths = numeric.map((_, at) => lines.reduce((most, line) => Math.max(most, stringWidth(line[at]!)), 0));
  return lines.map((line) =>
    line.map((cell, at) => {
      const padding = " ".repeat(widths[at]! - stringWidth(cell));
      return numeric[at] ? padding + cell : cell + padding;
    }),
  );
}

/** A Markdown table of cells that are already escaped. The first line holds the headings. */
export function markdownLines([headings, ...body]: readonly string[][], numeric: readonly boolean[]): string[] {
  const rule = numeric.map((right) => (right ? "--:" : ":--"));
  return alignCells([headings!, rule, ...body], numeric).map(
    (line, at) => `| ${line.map((cell) => (at === 1 ? cell.replaceAll(" ", "-") : cell)).join(" | ")} |`,
  );
}

function readable<Row>(table: Table<Row>, escape: (text: string) => string): { lines: string[][]; numeric: boolean[] } {
  const columns = table.columns.filter((column) => column.heading !== undefined);
  const body = table.rows.map((row) => columns.map((column) => escape(displayCell(column, row))));
  return {
    lines: [columns.map((column) => escape(column.heading!)), ...body],
    numeric: columns.map((column) => column.numeric ?? false),
  };
}

function asText<Row>(table: Table<Row>): string[] {
  const { lines, numeric } = readable(table, oneLine);
  return alignCells(lines, numeric).map((line) => line.join("  ").trimEnd());
}

function asMarkdown<Row>(table: Table<Row>): string[] {
  const { lines, numeric } = readable(table, escapeMarkdown);
  return markdownLines(lines, numeric);
}

function asLatex<Row>(table: Table<Row>): string[] {
  const { lines, numeric } = readable(table, escapeLatex);
  const [headings, ...body] = alignCells(lines, numeric).map((line) => `${line.join(" & ")} \\\\`);
  const columns = numeric.map((right) => (right ? "r" : "l")).join("");
  return [
    `\\begin{tabular}{${columns}}`,
    "\\toprule",
    headings!,
    "\\midrule",
    ...body,
    "\\bottomrule",
    "\\end{tabular}",
  ];
}

const CSV_ROWS_AT_ONCE = 500;

/** A CSV file in pieces of whole lines, each without its last line feed. */
export function* csvPieces<Row>({ columns, rows }: Table<Row>): Generator<string> {
  const safe = (value: CellValue): CellValue => (typeof value === "string" ? inert(value) : value);
  // Only strings are escaped, so −0.05 stays a number. The default pattern would miss a formula of several lines.
  const write = (lines: CellValue[][]): string =>
    Papa.unparse(lines, { escapeFormulae: /^\s*[=+\-@]|^\t/, newline: "\n" });
  yield write([columns.map((column) => safe(pathOf(column)))]);
  for (let start = 0; start < rows.length; start += CSV_ROWS_AT_ONCE) {
    yield write(
      rows.slice(start, start + CSV_ROWS_AT_ONCE).map((row) => columns.map((column) => safe(column.value(row)))),
    );
  }
}

const asCsv = <Row>(table: Table<Row>): string[] => [...csvPieces(table)];

function asJson<Row>(table: Table<Row>): string[] {
  // JSON escapes the C0 controls itself, but terminals also act on these.
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return [JSON.stringify(tableRecords(table), null, 2).replace(/[\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, escape)];
}

const WRITERS = { text: asText, json: asJson, csv: asCsv, markdown: asMarkdown, latex: asLatex };
export type TableFormat = keyof typeof WRITERS;

/** A table as the whole text of a file, safe to print in a terminal. */
export function formatTable<Row>(table: Table<Row>, format: TableFormat): string {
  return `${WRITERS[format](table).join("\n")}\n`;
}
