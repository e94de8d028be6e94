import { METHODS, type Estimate, type TestedDifference } from "@/lib/study/estimate";
import type { Metric } from "@/lib/study/metric";
import { counted, formatP, MISSING } from "./format";
import { describeChange, formatDelta, formatRelative } from "./metric";

/** `[61.9, 77.0]`, with each end written by `format`. */
export function formatInterval({ low, high }: Estimate, format: (value: number) => string): string {
  return low === null || high === null ? MISSING : `[${format(low)}, ${format(high)}]`;
}

/** What a tooltip says about an estimate. */
export function describeMethod({ method, n }: Estimate): string {
  return `${METHODS[method]}; ${counted(n, "task")}`;
}

/** `p = 0.012` or `p < 0.001`. */
export function describeP(p: number): string {
  const text = formatP(p);
  return text.startsWith("<") ? `p < ${text.slice(1)}` : `p = ${text}`;
}

/** To follow a p. Tango's interval is bolder than the exact test, and no interval is adjusted. */
export function intervalCaveat({ low, high, pHolm, verdict }: TestedDifference): string {
  const excludesZero = low !== null && high !== null && (low > 0 || high < 0);
  return excludesZero && pHolm !== null && verdict === "unclear"
    ? "; the interval excludes 0, but the test is stricter"
    : "";
}

function figuresOf({ mean, low, high, pHolm }: TestedDifference, metric: Metric): string {
  return [
    describeChange(mean, metric),
    low !== null && `95% CI ${formatDelta(low, metric)} to ${formatDelta(high, metric)}`,
    pHolm !== null && `adjusted ${describeP(pHolm)}`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** `+11.9 points, 95% CI +4.1 to +20.0, adjusted p = 0.005`, leaving out what the data cannot give. */
export function describeDifference(delta: TestedDifference, metric: Metric): string {
  return figuresOf(delta, metric) + intervalCaveat(delta);
}

/** `−3.0 points, 95% CI … (−4.2% of the baseline)`. */
export function describeTransfer({
  delta,
  metric,
  relative,
}: {
  delta: TestedDifference;
  metric: Metric;
  relative: Estimate | null;
}): string {
  const share = relative ? ` (${formatRelative(relative.mean)} of the baseline)` : "";
  return figuresOf(delta, metric) + share + intervalCaveat(delta);
}
