import Papa from "papaparse";
import { foldName } from "@/lib/study/names";
import { inMegabytes, MAX_RECORD_CHARS } from "../limits";
import { readings, readVerdict, type DecimalMark } from "../values";
import type { RecordEntry, RecordOptions } from "./record-entry";
import { withLineFeeds } from "./text";

const DELIMITERS = [",", ";", "\t", "|"];
export const ROWS_SEARCHED = 50;

interface Layout {
  delimiter: string;
  /** The header's index among the rows. Titles and empty rows may come before it. */
  headerRow: number;
}

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim() !== "").length;
const unquoted = (cell: string): string => cell.trim().replace(/^"(.*)"$/s, "$1");

const formOf = (cell = ""): string => cell.trim().replace(/\d+/g, "0");

/** Under a row that could head it, a row is data when a cell is a number, a verdict, or like another in its column. */
function isData(rows: readonly string[][], index: number): boolean {
  const cells = rows[index]!;
  // pandas leaves the first name empty.
  const widthOf = (row: readonly string[]): number => filled(row.slice(1));
  if (!rows.slice(0, index).some((above) => widthOf(above) >= Math.max(1, widthOf(cells)))) return false;
  const others = rows.filter((other) => other.join() !== cells.join());
  const isValue = (form: string, column: number): boolean =>
    /^[-+.,0%]+$/.test(form) ||
    readVerdict(form) !== undefined ||
    others.some((other) => formOf(other[column]) === form);
  return cells.map(formOf).some((form, column) => form !== "" && isValue(form, column));
}

/** The header is the first row with most of the expected names, or failing those, the first as wide as the table. */
export function headerAmong(
  rows: readonly string[][],
  expected: readonly string[],
): { headerRow: number; score: number } {
  const wanted = new Set(expected.map(foldName));
  let best = { headerRow: 0, score: 0 };
  rows.forEach((cells, headerRow) => {
    const names = new Set(cells.map(foldName).filter((name) => wanted.has(name)));
    // On its own, `error` is as likely to be a status.
    const isName = names.size > Number(names.has("error")) && !isData(rows, headerRow);
    const named = isName ? names.size : 0;
    const alike = rows.filter((other) => other.length === cells.length).length;
    const score = named * 1e6 + (filled(cells) > 1 ? alike * 1e3 + Math.min(filled(cells), 3) : 0);
    if (score > best.score) best = { headerRow, score };
  });
  return best;
}

function layoutOf(head: string, expected: readonly string[]): Layout {
  return DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(head, { delimiter, newline: "\n", preview: ROWS_SEARCHED });
    return { delimiter, ...headerAmong(data, expected) };
  }).reduce((best, layout) => (layout.score > best.score ? layout : best));
}

/** A numeral that can be read only one way, such as `0,5` or `0.25`, shows how the others are meant. */
export function decimalMarkAmong(cells: readonly string[], otherwise: DecimalMark): DecimalMark {
  const votes = { ".": 0, ",": 0 };
  for (const cell of cells) {
    if (cell.length > 32 || !/\d[.,]\d/.test(cell)) continue;
    const { dot, comma } = readings(cell);
    if (Number.isNaN(dot) !== Number.isNaN(comma)) votes[Number.isNaN(dot) ? "," : "."]++;
  }
  if (votes["."] === 0 && votes[","] === 0) return otherwise;
  return votes[","] === 0 ? "." : votes["."] === 0 ? "," : "unknown";
}

function decimalMarkOf(head: string, delimiter: string): DecimalMark {
  const cells = Papa.parse<string[]>(head, { delimiter, newline: "\n" }).data.flat();
  return decimalMarkAmong(cells, delimiter === "," ? "." : "unknown");
}

/** Cells are null where a quote is never closed. */
type Row = { line: number; cells: string[] | null; unfinished: boolean };

async function* rowsOf(chunks: AsyncIterable<string>, delimiter: string): AsyncGenerator<Row[]> {
  let pending = "";
  let line = 1;

  function takeRows(atEnd: boolean): Row[] {
    const rows: Row[] = [];
    for (let broken = true; broken;) {
      // A carriage return at the very end may be half of a line break.
      const held = !atEnd && pending.endsWith("\r") ? "\r" : "";
      const text = withLineFeeds(held ? pending.slice(0, -1) : pending);
      let taken = 0;
      broken = false;
      Papa.parse<string[]>(text, {
        delimiter,
        newline: "\n",
        step({ data, errors, meta }, parser) {
          const open = errors.length > 0 && errors.every((error) => error.code === "MissingQuotes");
          const unfinished = open || (meta.cursor >= text.length && !text.endsWith("\n"));
          if (taken >= text.length || (unfinished && !atEnd)) return parser.abort();
          // After a stray quote, start again on the next line, so that it costs one row only.
          broken = errors.length > 0;
          const end = broken ? text.indexOf("\n", taken) + 1 || text.length : meta.cursor;
          rows.push({ line, cells: broken ? null : data, unfinished });
          for (let at = text.indexOf("\n", taken); at !== -1 && at < end; at = text.indexOf("\n", at + 1)) line++;
          taken = end;
          if (broken) parser.abort();
        },
      });
      pending = text.slice(taken) + held;
    }
    return rows;
  }

  // A long row is parsed again only when its text has doubled, which keeps the work linear.
  let parseAt = 0;
  for await (const chunk of chunks) {
    pending += chunk;
    if (pending.length < parseAt) continue;
    yield takeRows(false);
    if (pending.length > MAX_RECORD_CHARS) {
      throw new Error(
        `the row at line ${line} is past the limit of ${inMegabytes(MAX_RECORD_CHARS)}; is a quote left open?`,
      );
    }
    parseAt = Math.min(pending.length * 2, MAX_RECORD_CHARS);
  }
  yield takeRows(true);
}

export function headerOf(cells: readonly string[], line: number, expected: readonly string[]): string[] {
  const names = cells.map(unquoted);
  const twice = expected.find((name) => names.filter((each) => foldName(each) === foldName(name)).length > 1);
  if (twice) throw new Error(`the header on line ${line} has two columns named ${twice}`);
  return names;
}

/** The rows of a CSV or TSV file, keyed by its header. Every value is text. */
export async function* tableRecords(
  rawHead: string,
  chunks: AsyncIterable<string>,
  { expected = [], growing = false, quiet = false }: RecordOptions,
): AsyncGenerator<RecordEntry[]> {
  const head = withLineFeeds(rawHead);
  const { delimiter, headerRow } = layoutOf(head, expected);
  const decimalMark = decimalMarkOf(head, delimiter);
  let header: string[] = [];
  let index = 0;
  /** As in a table that was typed with a space after each comma. */
  let isSpaced = false;

  function entryOf({ line, cells, unfinished }: Row): RecordEntry[] {
    if (index++ < headerRow) return [];
    if (unfinished && growing && !(quiet && cells?.length === header.length)) return [{ kind: "waiting" }];
    if (cells === null) return [{ kind: "bad", line, message: "a quote is opened and not closed", text: "" }];
    if (index === headerRow + 1) {
      header = headerOf(cells, line, expected);
      isSpaced = cells.length > 1 && cells.slice(1).every((cell) => cell.startsWith(" "));
    }
    // Files joined end to end repeat their header.
    if (filled(cells) === 0 || cells.every((cell, column) => unquoted(cell) === header[column])) return [];
    if (filled(cells.slice(header.length)) > 0) {
      const message = `the row has ${cells.length} cells and the header ${header.length}; quote any value that holds ${JSON.stringify(delimiter)}`;
      return [{ kind: "bad", line, message, text: "" }];
    }
    const values = isSpaced ? cells.map((cell) => cell.trimStart()) : cells;
    const named = header.flatMap((name, column) => (name ? [[name, values[column]] as const] : []));
    return [{ kind: "record", line, value: Object.fromEntries(named), decimalMark }];
  }

  for await (const rows of rowsOf(chunks, delimiter)) yield rows.flatMap(entryOf);
}
