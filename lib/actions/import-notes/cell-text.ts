import iconv from "iconv-lite";
import { plainCell } from "@/lib/study/note-keys";

/** Saved in an encoding that lacks some of its letters, each of which became a question mark. */
function isLossy(text: string, cell: string): boolean {
  const [letters, kept] = [[...text], [...cell]];
  const isKept = (each: string, at: number): boolean => each === letters[at] || (each === "?" && letters[at]! > "\x7f");
  return kept.length === letters.length && kept.every(isKept);
}

/** UTF-8 that was read as Windows-1252, as Excel does without a byte-order mark. Tags come back in lower case. */
function isMisread(text: string, cell: string): boolean {
  const misread = plainCell(iconv.decode(Buffer.from(text), "windows-1252").replaceAll("\uFFFD", ""));
  return misread !== text && [misread, misread.toLowerCase()].includes(cell);
}

/** Whether a cell is this text, as a spreadsheet may have saved it without anyone editing it. */
export function isSameCell(written: string, saved: string): boolean {
  const [text, cell] = [plainCell(written), plainCell(saved)];
  if (text === cell) return true;
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === cell.toLowerCase();
  return (text !== "" && cell !== "" && Number(text) === Number(cell)) || isLossy(text, cell) || isMisread(text, cell);
}
