// The cells of an .xlsx file. The library unpacks without limits and reads errors, merged cells and formulas that were
// never calculated as empty, so it is given a checked and amended copy.
import path from "node:path";
import { zipSync } from "fflate";
import readXlsxFile from "read-excel-file/node";
import { messageOf } from "@/lib/system/errors";
import { inMegabytes, MAX_CELLS, MAX_DOCUMENT_CHARS } from "../limits";
import { dateText } from "../values";
import { contentHashOf } from "./candidate";
import { openZip, readEntry } from "./zip";

export type Cell = string | number | boolean;

export interface Sheet {
  name: string;
  /** From row 1. An empty cell is "". */
  rows: Cell[][];
}

const NEEDED = /^xl\/(?:[^/]+\.xml|_rels\/workbook\.xml\.rels|worksheets\/[^/]+\.xml)$/;
const UNCALCULATED = /<c ([^<>]*)><f(?: [^<>]*)?>([^<]*)<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/g;

async function partsOf(file: string): Promise<Map<string, string>> {
  const zip = await openZip(file);
  try {
    const needed = [...zip.entries].filter(([name]) => NEEDED.test(name));
    if (!zip.entries.has("xl/workbook.xml")) throw new Error("it is not an Excel workbook");
    if (needed.reduce((sum, [, entry]) => sum + entry.uncompressedSize, 0) > MAX_DOCUMENT_CHARS) {
      throw new Error(`it unpacks to more than the limit of ${inMegabytes(MAX_DOCUMENT_CHARS)}; save it as CSV`);
    }
    const parts = new Map<string, string>();
    for (const [name, entry] of needed) parts.set(name, (await readEntry(zip, entry)).toString());
    return parts;
  } finally {
    zip.file.close();
  }
}

/** From 1: `A` is 1, and `AA` 27. */
const columnOf = (letters: string): number =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

/** The library fills the whole rectangle from A1 to the farthest value, and every row down to the last. */
function areaOf(xml: string): number {
  let [rows, columns, last] = [0, 0, 0];
  for (const [, letters, row, closed] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)[^<>/]*(\/)?/g)) {
    last = Math.max(last, Number(row));
    if (letters && !closed) [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, columnOf(letters))];
  }
  return Math.max(rows * columns, last);
}

/** An error such as `#DIV/0!`, or a formula without a value, becomes text, as in the sheet's CSV. */
function amended(xml: string): string {
  return xml
    .replace(UNCALCULATED, (cell, attributes: string, formula: string) =>
      /\bt="str"/.test(attributes)
        ? cell
        : `<c ${attributes.replace(/ ?\bt="\w*"/, "")} t="str"><v>=${formula}</v></c>`,
    )
    .replace(/(<c [^<>]*)\bt="e"/g, '$1t="str"');
}

/** The XML of each worksheet, in the order of their tabs. */
function worksheetsIn(parts: Map<string, string>): string[] {
  const targets = new Map<string | undefined, string | undefined>();
  for (const [tag] of parts.get("xl/_rels/workbook.xml.rels")?.matchAll(/<Relationship [^<>]*/g) ?? []) {
    targets.set(/\bId="([^"]*)"/.exec(tag)?.[1], /worksheets\/([^"/]*\.xml)"/.exec(tag)?.[1]);
  }
  return [...parts.get("xl/workbook.xml")!.matchAll(/<sheet [^<>]*:id="([^"]*)"/g)].flatMap(
    ([, id]) => parts.get(path.posix.join("xl/worksheets", targets.get(id) ?? "")) ?? [],
  );
}

/** From 0, without the `end`. */
type Merge = [column: number, top: number, end: number];

const mergesIn = (xml: string): Merge[] =>
  Array.from(xml.matchAll(/<mergeCell ref="([A-Z]+)(\d+):\1(\d+)"/g), ([, letters, first, last]) => [
    columnOf(letters!) - 1,
    Number(first) - 1,
    Number(last),
  ]);

/** A label that is merged down over several rows, as pandas writes an index, belongs to each. */
function fillMerged(rows: Cell[][], merges: readonly Merge[]): void {
  let filled = 0;
  for (const [column, top, end] of merges) {
    const value = rows[top]?.[column];
    for (const row of value === undefined ? [] : rows.slice(top + 1, end)) {
      if (++filled > MAX_CELLS) throw new Error("its merged cells overlap");
      row[column] = value!;
    }
  }
}

function cellOf(value: unknown): Cell {
  return value instanceof Date ? (dateText(value) ?? "") : ((value as Cell | null) ?? "");
}

/** The copy for the library, and for each worksheet the merged ranges that the library leaves out. */
async function copyOf(file: string): Promise<{ packed: Uint8Array; merges: Merge[][] }> {
  const parts = await partsOf(file);
  if ([...parts.values()].reduce((sum, xml) => sum + areaOf(xml), 0) > MAX_CELLS) {
    const limit = MAX_CELLS.toLocaleString("en-US");
    throw new Error(`its sheets span more than the limit of ${limit} cells; clear any stray cell, or save it as CSV`);
  }
  const merges = worksheetsIn(parts).map(mergesIn);
  const copy: Record<string, Buffer> = {};
  for (const [name, xml] of parts) {
    copy[name] = Buffer.from(amended(xml));
    parts.delete(name);
  }
  return { packed: zipSync(copy, { level: 0 }), merges };
}

async function sheetsOf(file: string): Promise<Sheet[]> {
  const { packed, merges } = await copyOf(file);
  const sheets = await readXlsxFile(Buffer.from(packed.buffer, packed.byteOffset, packed.length), {
    trim: false,
    // Past 2⁵³ a whole number keeps its digits as text, so that two ids stay two.
    parseNumber: (text) => (/^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? text : Number(text)),
  }).catch((error: unknown) => {
    throw new Error(`it is not a whole workbook (${messageOf(error).slice(0, 200)})`);
  });
  return sheets.map(({ sheet: name, data }, index) => {
    const rows = data as unknown as Cell[][];
    for (const row of rows) row.forEach((value, column) => (row[column] = cellOf(value)));
    if (merges.length === sheets.length) fillMerged(rows, merges[index]!);
    return { name, rows };
  });
}

/** An import looks into a file before it reads it. The last workbook serves again for as long as it is in memory. */
let last: { key: string; sheets: WeakRef<Sheet[]> } | undefined;

export async function readWorkbook(file: string): Promise<readonly Sheet[]> {
  const key = await contentHashOf([file]);
  const sheets = (last?.key === key && last.sheets.deref()) || (await sheetsOf(file));
  last = { key, sheets: new WeakRef(sheets) };
  return sheets;
}
