// Turns what people and programs write in a field into its value. Each reader throws what is wrong with it.
import { startOf } from "@/lib/secrets/mask";
import { parseJson } from "./files/json";
import { MAX_ID_CHARS, MAX_LABEL_CHARS } from "./limits";

/** The decimal mark of the table that a value came from; "unknown" when nothing in the table shows it. */
export type DecimalMark = "." | "," | "unknown";

const UNKNOWN_WORDS = /^(?:|-|–|—|#?n\/?a|<na>|nan|null|none)$/i;

export function isUnknown(value: unknown): boolean {
  if (typeof value === "string") return value.length < 32 && UNKNOWN_WORDS.test(value.trim());
  return value === null || value === undefined;
}

export function wrong(expected: string, value: unknown): Error {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return new Error(`must be ${expected}; found ${text.length > 60 ? `${startOf(text, 60)}…` : text}`);
}

/** Text that both database engines store unchanged: no NUL, and no half of a surrogate pair. */
export const storable = (text: string): string =>
  (text.includes("\0") ? text.replaceAll("\0", "\uFFFD") : text).toWellFormed();

export function readText(value: unknown): string | null {
  if (isUnknown(value)) return null;
  return storable(typeof value === "string" ? value : JSON.stringify(value));
}

/** A spreadsheet's date in ISO 8601, without the time when that is midnight. */
export function dateText(date: Date): string | null {
  return Number.isNaN(date.getTime()) ? null : date.toISOString().replace(/T00:00:00\.000Z$|\.000(?=Z$)/, "");
}

/** Words of ASCII with one space between them, as nearly every name is. Tidying would change nothing. */
export const isTidy = (text: string): boolean => /^[!-~]+(?: [!-~]+)*$/.test(text);

function readName(value: unknown, limit: number, tidy: (name: string) => string = String): string {
  if (typeof value === "string" && value.length <= limit && isTidy(value)) return value;
  // Past 2⁵³ JSON.parse rounds, and two ids could become one.
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw wrong("quoted when it has so many digits", value);
  }
  if (typeof value === "object") throw wrong("text or a number", value);
  const name = storable(String(value)).trim().normalize();
  if (name === "" || name.length > limit) throw wrong(`from 1 to ${limit} characters`, value);
  return tidy(name);
}

/** Ids stay text: `007` is not 7, and `NA` may be a task. */
export const readId = (value: unknown): string => readName(value, MAX_ID_CHARS);

export const withSingleSpaces = (text: string): string => text.replace(/\s+/g, " ");

export function readLabel(value: unknown): string | null {
  return isUnknown(value) ? null : readName(value, MAX_LABEL_CHARS, withSingleSpaces);
}

export function readBoolean(value: unknown): boolean | undefined {
  if (typeof value !== "string") return typeof value === "boolean" ? value : undefined;
  const word = value.trim().toLowerCase();
  return word === "true" || word === "yes" ? true : word === "false" || word === "no" ? false : undefined;
}

const PASS = /^(?:pass(?:ed)?|success(?:ful)?|succeeded|correct|✓|✔|✅)\uFE0F?$/i;
const FAIL = /^(?:fail(?:ed|ure)?|unsuccessful|incorrect|✗|✘|❌)\uFE0F?$/i;

/** Whether something passed. Only for a field that is known to be an outcome: elsewhere these words are text. */
export function readVerdict(value: unknown): boolean | undefined {
  if (value === 0 || value === 1) return value === 1;
  const word = typeof value === "string" ? value.trim() : "";
  return PASS.test(word) ? true : FAIL.test(word) ? false : readBoolean(value);
}

const WITH_DOT = /^[+-]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:e[+-]?\d+)?$/i;
const swapMarks = (text: string): string => text.replace(/[.,]/g, (mark) => (mark === "." ? "," : "."));
const withDot = (text: string): number => (WITH_DOT.test(text) ? Number(text.replaceAll(",", "")) : NaN);

/** What a numeral means with a decimal point and with a decimal comma; NaN where it cannot be read that way. */
export function readings(text: string): { dot: number; comma: number } {
  const bare = text
    .trim()
    .replace("−", "-")
    .replace(/^\$\s*|\s*[$%]$/g, "")
    .replace(/(?<=\d)[\s'’](?=\d{3}\b)/g, "");
  return { dot: withDot(bare), comma: withDot(swapMarks(bare)) };
}

function readNumeral(text: string, mark: DecimalMark, whole: boolean): number {
  const { dot, comma } = readings(text);
  if (Number.isNaN(dot) || dot === comma) return comma;
  if (Number.isNaN(comma) || mark === ".") return dot;
  if (mark === ",") return comma;
  if (whole && Number.isInteger(dot) !== Number.isInteger(comma)) return Number.isInteger(dot) ? dot : comma;
  throw new Error(
    `"${text.trim()}" could be ${dot} or ${comma}; write it without a thousands separator, or with other than three decimals`,
  );
}

/** NaN when the value is not a number. `whole` settles `1,234` in a table that shows no decimal mark. */
export function readNumber(value: unknown, mark: DecimalMark = ".", whole = false): number {
  if (typeof value !== "string") return typeof value === "number" && Number.isFinite(value) ? value : NaN;
  if (value.length > 64) return NaN;
  const number = readNumeral(value, mark, whole);
  // Moving the point in text gives 0.721 for 72.1%, where dividing gives 0.7209999999999999.
  const [digits, exponent] = number.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) - (value.trimEnd().endsWith("%") ? 2 : 0)}`);
}

export function readReward(value: unknown, mark?: DecimalMark): number | null {
  if (isUnknown(value)) return null;
  const reward = Number(readVerdict(value) ?? readNumber(value, mark));
  if (!Number.isFinite(reward)) throw wrong("a number or true/false", value);
  return reward;
}

export function readAmount(value: unknown, mark?: DecimalMark, whole = false): number | null {
  if (isUnknown(value)) return null;
  const amount = readNumber(value, mark, whole);
  if (!(amount >= 0 && Number.isFinite(amount))) throw wrong("a number from 0 up", value);
  return amount;
}

export function readIndex(value: unknown, mark?: DecimalMark): number | null {
  if (isUnknown(value)) return null;
  const index = readNumber(value, mark, true);
  if (!Number.isInteger(index) || index < 0 || index >= 2 ** 31) {
    throw wrong("a whole number from 0 to 2,147,483,647", value);
  }
  return index;
}

export const isList = (value: unknown): boolean =>
  Array.isArray(value) || (typeof value === "string" && value.trimStart().startsWith("["));

/** A list, which a table's cell holds as JSON. */
export function readList(value: unknown): unknown[] {
  const list = typeof value === "string" && value.trimStart().startsWith("[") ? parseJson(value) : value;
  if (!Array.isArray(list)) throw wrong("a list", value);
  return list;
}

/** In a table's cell, names may also be a Python list, or be separated by commas, semicolons or bars. */
export function readNames(value: unknown): string[] | null {
  if (isUnknown(value)) return null;
  if (typeof value !== "string") return readList(value).map(readId);
  const listed = /^\s*\[(.*)\]\s*$/s.exec(value)?.[1];
  const names = listed?.match(/"[^"]*"|'[^']*'|[^,\s][^,]*/g)?.map((name) => name.replace(/^["']|["']$/g, ""));
  return (listed === undefined ? value.split(/[,;|]/) : (names ?? [])).filter((name) => name.trim()).map(readId);
}
