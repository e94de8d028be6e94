import { plainText } from "@/lib/study/note-keys";

/** Each run of letters beyond ASCII as one question mark, which is what a narrower encoding or a wrong one leaves of it. */
const skeleton = (text: string): string => text.replace(/[?\P{ASCII}]+/gu, "?");

function isMisencoded(text: string, cell: string): boolean {
  const letters = [...text];
  const isLossy =
    [...cell].length === letters.length && [...cell].every((each, at) => each === letters[at] || each === "?");
  // UTF-8 that was read as Windows-1252 has a character for each byte.
  return (
    skeleton(text) === skeleton(cell) && (isLossy || (cell.length === Buffer.byteLength(text) && /[Â-ô]/.test(cell)))
  );
}

/** Whether a cell is this text, as a spreadsheet may have saved it without anyone editing it. */
export function isSameCell(written: string, saved: string): boolean {
  const [text, cell] = [plainText(written), plainText(saved)];
  if (text === cell) return true;
  if (/^(?:true|false)$/i.test(text)) return text.toLowerCase() === cell.toLowerCase();
  return (text !== "" && cell !== "" && Number(text) === Number(cell)) || isMisencoded(text, cell);
}
