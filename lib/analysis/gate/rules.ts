import type { Metric } from "@/lib/study/metric";
import { splitAssignment, type OptionList, type OptionValues } from "@/lib/study/options";
import { UserError } from "@/lib/system/errors";

export const GATE_OPTIONS = {
  margin: {
    kind: "number",
    value: "size",
    min: 0,
    help: "fail unless a loss beyond this is ruled out, where 0.05 is five points",
  },
  max: { kind: "list", value: "metric=limit", help: "the highest mean allowed: a number, or +20% of the baseline's" },
  min: { kind: "list", value: "metric=limit", help: "the lowest mean allowed: a number, or -20% of the baseline's" },
  must_pass: { kind: "list", value: "task", help: "a task that must earn a reward of 1 in every scored episode" },
} as const satisfies OptionList;

export type GateOptions = OptionValues<typeof GATE_OPTIONS>;

/** From best to worst. `too-small` passes, and `undecided` does not. */
export const STATUSES = ["passed", "too-small", "undecided", "failed"] as const;
export type Status = (typeof STATUSES)[number];

export function worstOf(all: readonly { status: Status }[]): Status {
  return STATUSES.findLast((status) => all.some((each) => each.status === status)) ?? "undecided";
}

/** What one rule says of one candidate. */
export interface Ruling {
  rule: "coverage" | "regression" | "margin" | "limit" | "must-pass";
  status: Status;
  text: string;
}

export interface Limit {
  side: "max" | "min";
  metric: string;
  /** A share, if it was typed with `%`. */
  value: number;
  /** `+20%` is a change from the baseline's mean, and `20%` a share of episodes. */
  form: "number" | "share" | "change";
  typed: string;
}

export function limitsIn(options: Pick<GateOptions, "max" | "min">): Limit[] {
  return (["max", "min"] as const).flatMap((side) =>
    options[side].map((assignment): Limit => {
      const [metric, text = ""] = splitAssignment(assignment) ?? [];
      const [, sign, digits, percent] = /^([+-]?)((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)(%?)$/i.exec(text.trim()) ?? [];
      const [typed, value] = [`--${side} ${assignment}`, Number(`${sign}${digits}`)];
      // `+5` reads as five more than the baseline, which it would not be.
      if (!metric || !Number.isFinite(value) || (sign === "+" && !percent)) {
        throw new UserError(`${typed}: write a metric and its limit, such as steps=30 or input_tokens=+20%.`);
      }
      const form = !percent ? "number" : sign ? "change" : "share";
      return { side, metric, value: percent ? value / 100 : value, form, typed };
    }),
  );
}

/** Refuses a limit that is not on its metric's scale, which would always hold or never. */
export function checkScale({ form, value, typed }: Limit, { percent }: Metric): void {
  if (form === "share" && !percent) {
    throw new UserError(`${typed}: a change from the baseline needs its sign, such as +20% or -20%.`);
  }
  if (form !== "change" && percent && (value < 0 || value > 1)) {
    throw new UserError(`${typed}: this metric runs from 0 to 1, so write a limit such as 0.8 or 80%.`);
  }
}
