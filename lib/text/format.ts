import { SIGNIFICANCE } from "@/lib/study/estimate";

/** What an unknown value looks like. It is never shown as zero. */
export const MISSING = "–";

const formats = new Map<string, Intl.NumberFormat>();

export function formatWith(value: number | null, options: Intl.NumberFormatOptions): string {
  if (value === null || Number.isNaN(value)) return MISSING;
  const key = JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat("en-US", { signDisplay: "negative", ...options }));
  return formats.get(key)!.format(value).replace("-", "−");
}

export function formatNumber(value: number | null, digits = 0): string {
  return formatWith(value, { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

/** A count of tasks, which repeats can make fractional: `12` or `8.8`. */
export function formatCount(value: number | null): string {
  return formatWith(value, { maximumFractionDigits: 1 });
}

/** `80`, `4.2K`, `900K`. */
export function formatCompact(value: number | null): string {
  return formatWith(value, { notation: "compact", maximumSignificantDigits: 3 });
}

/** A share from 0 to 1, with its unit: `72%`. */
export function formatShare(value: number | null): string {
  return formatWith(value, { style: "percent", maximumFractionDigits: 0 });
}

export function formatP(value: number | null): string {
  if (value !== null && value < 0.001) return "<0.001";
  const text = formatNumber(value, 3);
  // Rounding must not lift a significant p to the level that it is below.
  return Number(text) === SIGNIFICANCE && value! < SIGNIFICANCE ? `<${text}` : text;
}

/** `1 task`, `140 tasks`. */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${formatCount(count) === "1" ? singular : plural}`;
}

const conjunction = new Intl.ListFormat("en-GB");

/** `a, b and c`. */
export function formatList(items: readonly string[]): string {
  return conjunction.format(items);
}

/** How many items a sentence names before it counts the rest. */
const NAMED = 4;

/** `a, b, c, d and 7 more`. */
export function shortList(items: readonly string[]): string {
  return formatList(items.length > NAMED + 1 ? [...items.slice(0, NAMED), `${items.length - NAMED} more`] : items);
}

/** A factor's value in a sentence, where a bare `none` or `full` would read as an ordinary word. */
export function quoted(name: string): string {
  return `“${name}”`;
}
