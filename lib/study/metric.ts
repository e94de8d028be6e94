import { labelOf } from "./factor";

export interface Range {
  min: number;
  max: number;
}

/** Which way is better. */
export const DIRECTIONS = ["higher", "lower"] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** A number that an episode has, with all that is needed to judge and to print it. */
export interface Metric {
  /** As the episode format, options and JSON spell it. */
  name: string;
  kind: "reward" | "cost" | "own";
  /** For a heading or an axis, with the unit where the name does not give it. */
  label: string;
  /** For a narrow column. */
  short: string;
  /** What follows a number in a sentence. `$` goes before it. */
  unit: string | null;
  /** Null until the user says. A change is then only higher or lower. */
  direction: Direction | null;
  /** Whether its values span orders of magnitude, which takes a logarithmic axis and compact numbers. */
  log: boolean;
  /** Whether it shows as a percentage: a reward from 0 to 1, or any other metric that is always 0 or 1. */
  percent: boolean;
  /** The lowest and highest value seen, or null when no episode has one. */
  range: Range | null;
  /** The decimals to print, where a table's options have chosen them. */
  digits?: number;
}

/** What the user has said about one of their metrics. */
export interface MetricSettings {
  label?: string;
  unit?: string;
  direction?: Direction;
}

/** In the order of the episode format, which is also the order in which they are stored. */
export const COST_NAMES = [
  "context_tokens",
  "input_tokens",
  "output_tokens",
  "cost_usd",
  "steps",
  "duration_s",
] as const;
export type CostName = (typeof COST_NAMES)[number];

function cost(name: CostName, label: string, short: string, unit: string, log: boolean): Metric {
  return { name, kind: "cost", label, short, unit, direction: "lower", log, percent: false, range: null };
}

/** In order of preference, where one has to stand for cost. */
export const COSTS: Record<CostName, Metric> = {
  context_tokens: cost("context_tokens", "Context tokens", "Context", "context tokens", true),
  input_tokens: cost("input_tokens", "Input tokens", "Input", "input tokens", true),
  cost_usd: cost("cost_usd", "Cost (USD)", "USD", "$", true),
  steps: cost("steps", "Steps", "Steps", "steps", false),
  duration_s: cost("duration_s", "Time (s)", "Time (s)", "seconds", false),
  output_tokens: cost("output_tokens", "Output tokens", "Output", "output tokens", false),
};

/** Weights that should add up to 1 may give 1.0000000000000002. */
const ROUNDING = 1e-9;

/** Rewards have a scale for each benchmark. */
export function rewardMetric(range: Range | null): Metric {
  const percent = range === null || (range.min >= -ROUNDING && range.max <= 1 + ROUNDING);
  const words = { label: "Reward", short: "Reward", unit: null };
  return { name: "reward", kind: "reward", ...words, direction: "higher", log: false, percent, range };
}

/** For a share, such as a pass rate. */
export const PERCENT = rewardMetric(null);

export function ownMetric(name: string, range: Range | null, binary: boolean, settings: MetricSettings = {}): Metric {
  const { label: short = labelOf(name), unit = null, direction = null } = settings;
  const label = unit === null ? short : `${short} (${unit})`;
  return { name, kind: "own", label, short, unit, direction, log: false, percent: binary, range };
}

/** 1 where more is better or nothing is known, and −1 where less is. */
export function signOf({ direction }: Metric): 1 | -1 {
  return direction === "lower" ? -1 : 1;
}

/** The width of the scale, or null for a metric that has none of its own, as a count of tokens has not. */
export function spanOf({ kind, percent, range }: Metric): number | null {
  return percent ? 1 : kind === "reward" ? range!.max - range!.min : null;
}

/** Puts rewards between 0 and 1, by their observed range if they are on another scale. */
export function unitReward({ percent, range }: Metric): (reward: number) => number {
  if (percent) return (reward) => reward;
  const { min, max } = range!;
  // With one reward throughout, only an agent's error differs from it.
  if (min === max) return (reward) => (reward - Math.min(min, 0)) / Math.abs(min);
  return (reward) => (reward - min) / (max - min);
}
