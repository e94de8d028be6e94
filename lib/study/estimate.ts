/** A difference is called real when its adjusted p is below this. Intervals cover the complement, 95%. */
export const SIGNIFICANCE = 0.05;

/** What a tooltip or caption says about each way of reaching an interval or a p-value. */
export const METHODS = {
  wilson: "95% Wilson interval",
  "wilson-repeats": "95% Wilson interval, widened because repeats of a task are alike",
  t: "95% t interval over task means",
  mcnemar: "95% Tango interval and exact McNemar test, paired by task",
  "paired-t": "95% t interval and paired t test on task means",
  sign: "Exact sign test and no interval, because every task changed by the same amount",
  bootstrap: "95% bootstrap interval over whole tasks",
  constant: "No interval, because nothing varies",
  "too-few": "No interval or test with fewer than two tasks",
  "near-zero": "No interval, because the baseline's mean is too near zero for one of a ratio",
  "different-scales": "No comparison, because the two sides' rewards are on different scales",
} as const;

export type Method = keyof typeof METHODS;

/** A mean over tasks with its 95% interval. Null means that the data cannot say. */
export interface Estimate {
  mean: number | null;
  low: number | null;
  high: number | null;
  /** The tasks behind the mean. */
  n: number;
  method: Method;
}

/** A mean difference over the tasks that both sides have scored. */
export interface Difference extends Estimate {
  /** Two-sided and unadjusted. */
  p: number | null;
  /** The standard deviation of the tasks' differences, which sets the study's power. */
  sd: number | null;
}

/** A metric without a direction is only higher or lower. */
export type Verdict = "better" | "worse" | "higher" | "lower" | "unclear";

/** A difference judged within its family of comparisons. */
export interface TestedDifference extends Difference {
  pHolm: number | null;
  verdict: Verdict;
}
