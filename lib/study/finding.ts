import type { Query } from "./links";

export type FindingKind =
  | "best"
  | "cheapest"
  | "better"
  | "worse"
  | "higher"
  | "lower"
  | "not-worse"
  | "power"
  | "leaders"
  | "worse-elsewhere"
  | "nothing-scored"
  | "unscored"
  | "unmeasured"
  | "policy-disagrees"
  | "uneven-tasks"
  | "no-baseline"
  | "several-baselines"
  | "borrowed-baseline"
  | "different-scales"
  | "different-checks"
  | "odd-reward"
  | "rejected"
  | "text-conflict"
  | "stray-text"
  | "skill-never-loaded"
  | "baseline-read-skill"
  | "only-baseline"
  | "no-repeats"
  | "no-cost";

export interface Evidence {
  label: string;
  /** Null stays on the page that shows the finding, as a link that flips a switch does. */
  page: string | null;
  query: Query;
  hash?: string;
}

/** Something that the data says, or cannot say, in plain sentences. */
export interface Finding {
  kind: FindingKind;
  /** `good` and `bad` only where a test says so. */
  tone: "neutral" | "good" | "bad" | "warn";
  headline: string;
  /** The numbers behind it, or how to fill the gap. */
  detail: string;
  evidence: Evidence[];
}

export function findingText({ headline, detail }: Finding): string {
  return `${headline} ${detail}`;
}

const ALWAYS_SHOWN: readonly FindingKind[] = ["borrowed-baseline", "no-baseline", "only-baseline"];

/** Whether a caveat or a gap changes how to read the answer, and so belongs beside it. */
export function qualifiesAnswer({ tone, kind }: Finding): boolean {
  return tone === "warn" || ALWAYS_SHOWN.includes(kind);
}
