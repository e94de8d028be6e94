import { clamp } from "@/lib/stats/sample";
import type { Metric } from "@/lib/study/metric";
import { formatWith } from "./format";

/** Enough decimals to tell means apart, however small the values are. */
export function digitsOf({ kind, percent, range }: Metric): number {
  if (kind === "cost") return 1;
  const size = range ? (range.max - range.min || Math.abs(range.max)) * (percent ? 100 : 1) : 0;
  const needed = size > 0 ? clamp(2 - Math.floor(Math.log10(size)), 0, 12) : 0;
  return Math.max(needed, percent ? 1 : kind === "reward" || size < 100 ? 2 : 0);
}

function onScale(value: number | null, metric: Metric, options: Intl.NumberFormatOptions): string {
  const digits = metric.digits ?? digitsOf(metric);
  return formatWith(value !== null && metric.percent ? value * 100 : value, {
    ...(metric.digits === undefined && (metric.log || metric.unit?.endsWith(" tokens"))
      ? { notation: "compact", maximumSignificantDigits: 3 }
      : { minimumFractionDigits: digits, maximumFractionDigits: digits }),
    ...(metric.unit === "$" && { style: "currency", currency: "USD" }),
    ...options,
  });
}

/** For a table, without a unit: 0.721 is `72.1` as a percentage, and 4,200 tokens are `4.2K`. */
export function formatValue(value: number | null, metric: Metric): string {
  return onScale(value, metric, {});
}

/** A difference, with its sign: `+11.9`. */
export function formatDelta(value: number | null, metric: Metric): string {
  return onScale(value, metric, { signDisplay: "exceptZero" });
}

/** A relative difference: `−4.2%`. */
export function formatRelative(value: number | null): string {
  return formatWith(value, { style: "percent", signDisplay: "exceptZero", minimumFractionDigits: 1 });
}

function unitAfter({ percent, unit }: Metric, percentUnit: string): string {
  return percent ? percentUnit : unit === null || unit === "$" ? "" : ` ${unit}`;
}

/** A value in a sentence: `72.1%`, `3.40`, `4.2K context tokens` or `$0.03`. */
export function describeAmount(value: number | null, metric: Metric): string {
  return formatValue(value, metric) + unitAfter(metric, "%");
}

/** The size of an effect in a sentence: `11.0 points`. */
export function describeEffect(value: number | null, metric: Metric): string {
  return formatValue(value, metric) + unitAfter(metric, " points");
}

/** A change in a sentence: `+11.9 points`, `+0.35` or `−1.92K input tokens`. */
export function describeChange(value: number | null, metric: Metric): string {
  return formatDelta(value, metric) + unitAfter(metric, " points");
}

/** Lower case for the middle of a sentence, with `USD` and `BLEU` as they are. */
export function inSentence(label: string): string {
  return label.replace(/^\p{Lu}(?!\p{Lu})/u, (letter) => letter.toLowerCase());
}

/** `reward`, `input tokens`, `cost (USD)`. */
export function metricPhrase({ label }: Metric): string {
  return inSentence(label);
}
