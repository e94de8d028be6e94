import { MASK } from "@/lib/secrets/mask";
import { factorValue, LONG_TEXT, type KeptField } from "@/lib/study/field";
import { memoizedByText } from "@/lib/system/collections";
import { digest } from "@/lib/system/digest";
import { MAX_LABEL_CHARS } from "./limits";
import { isTidy, isUnknown, readBoolean, readNumber, storable, withSingleSpaces, type DecimalMark } from "./values";

export type KeptValue = Pick<KeptField, "value" | "number" | "text">;

const CREDENTIAL =
  /(?:^| )(?:(?:api|access|secret|private|account|auth|license|subscription|openai|anthropic) ?keys?|secrets?|pass(?:words?|wd|phrase)|pwd|credentials?|authorization|cookies?)(?: |$)|(?:token|apikey|password|bearer|auth)$/;

/** Whether a field is named like a key, a token or a password, or lies within one that is. */
export const isCredential: (name: string) => boolean = memoizedByText((name) => {
  const words = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase();
  return CREDENTIAL.test(words.replace(/[^\p{L}]+/gu, " ").trim());
});

/** The value is never stored, so nothing can show it. A switch stays, and so does `time_to_first_token`. */
export function withoutCredential(name: string, kept: KeptValue): KeptValue {
  const isMeasure =
    !Number.isNaN(kept.number) && (typeof kept.value === "boolean" || /(?:first|last|per)[\W_]*token$/i.test(name));
  return isMeasure ? kept : { value: MASK, number: NaN, text: MASK };
}

/** `none` is a value here, as in `retriever: none`. */
const isMissing = (text: string): boolean => isUnknown(text) && !/^none$/i.test(text);
const PLAIN = /^-?\d+(?:\.\d+)?$/;
/** `007` and a long row of digits are names. */
const isNumeral = (text: string): boolean => /^[-+−$.\d]/.test(text) && !/^0\d|^\d{16}/.test(text);

/**
 * Null for no value. `85%`, `1,5` and `yes` are numbers only with a `mark`: in a table, or as a declared metric.
 * Throws for a numeral that could be read in two ways.
 */
export function keptValue(name: string, given: unknown, mark: DecimalMark | undefined): KeptValue | null {
  if (typeof given === "number") return Number.isFinite(given) ? { value: given, number: given, text: null } : null;
  if (typeof given === "boolean") return { value: given, number: Number(given), text: String(given) };
  if (typeof given !== "string") return null;
  const value = storable(given);
  if (value.length > MAX_LABEL_CHARS) return { value, number: NaN, text: LONG_TEXT + digest(value).slice(0, 8) };
  const text = isTidy(value) ? value : withSingleSpaces(value.trim().normalize());
  if (isMissing(text)) return null;
  const truth = mark && readBoolean(text);
  if (truth !== undefined) {
    return { value: /^[tf]/i.test(text) ? truth : text, number: Number(truth), text: text.toLowerCase() };
  }
  const number = !isNumeral(text) ? NaN : mark ? readNumber(text, mark) : PLAIN.test(text) ? Number(text) : NaN;
  const spelled = factorValue(name, text);
  if (!Number.isFinite(number)) return { value: value.trim(), number: NaN, text: spelled };
  const mayBeVersion = spelled.endsWith("0") && spelled.includes(".") && Number(spelled) === number;
  return mayBeVersion ? { value: spelled, number, text: spelled } : { value: number, number, text: null };
}
