import { benjaminiHochberg, fisherP } from "@/lib/stats/significance";
import { precedenceOf } from "@/lib/study/behaviour";
import { SIGNIFICANCE, type Difference } from "@/lib/study/estimate";
import { compareNames } from "@/lib/study/interfaces";
import type { Block } from "../blocks";
import { scoredTasks, type Scored } from "../cells";
import { pairedDifference } from "../paired";
import { pairingsOf } from "../pairing";
import type { Candidate } from "./candidates";
import { hurtContrast, twinsOf, type HurtContrast } from "./hurt-runs";
import { behaviourScores, type Seen } from "./sightings";

/** How often one side shows a behaviour, on the paired tasks. */
export interface Rate {
  /** With each task weighted equally. */
  rate: number;
  count: number;
  episodes: number;
}

/** One behaviour under one condition, beside the baseline. */
export interface Measured extends Candidate {
  compared: string;
  own: Rate;
  baseline: Rate;
  delta: Difference;
  contrast: HurtContrast;
}

export interface Judgement {
  pAdjusted: number | null;
  verdict: "more" | "less" | "unclear";
}

export interface BehaviourRow extends Measured {
  /** Whether the condition changes how often the agent does it. */
  change: Judgement;
  /** Whether it sets the hurt runs apart. */
  harm: Judgement;
}

export function rateOn({ mean, episodes }: Scored, tasks: readonly number[]): Rate {
  const total = { rate: 0, count: 0, episodes: 0 };
  for (const task of tasks) {
    total.rate += mean[task]!;
    total.count += Math.round(mean[task]! * episodes[task]!);
    total.episodes += episodes[task]!;
  }
  return { ...total, rate: total.rate / tasks.length };
}

/**
 * When every task moved alike there is no spread for a t test, and a sign test ignores repeats: 0 of 50 against 50 of
 * 50 on ten tasks would not survive adjustment. The p is then the exact chance of such a move in every task.
 */
function differenceOf(before: Scored, after: Scored, tasks: readonly number[]): Difference {
  const difference = pairedDifference(before, after, tasks);
  if (difference.method !== "sign" || difference.mean === 0) return difference;
  const sides = difference.mean! > 0 ? [after, before] : [before, after];
  const p = tasks.reduce((product, task) => {
    const [more, less] = sides.map((side) => rateOn(side, [task]));
    return product * fisherP(more!.count, more!.episodes, less!.count, less!.episodes);
  }, 2);
  return { ...difference, p: Math.min(1, p) };
}

/** Measures one behaviour at a time, so that a server can answer others in between. */
export function measurer(block: Block, seen: Seen): (candidate: Candidate) => Measured[] {
  const pairings = pairingsOf(block).map((pairing) => ({ pairing, twins: twinsOf(pairing, seen) }));
  return (candidate) => {
    const before = block.baseline && behaviourScores(seen, block.baseline, candidate.name);
    return pairings.flatMap(({ pairing, twins }) => {
      const after = behaviourScores(seen, pairing.cells, candidate.name);
      const tasks = scoredTasks([before!, after]);
      if (tasks.length === 0) return [];
      return {
        ...candidate,
        compared: pairing.cells.compared,
        own: rateOn(after, tasks),
        baseline: rateOn(before!, tasks),
        delta: differenceOf(before!, after, tasks),
        contrast: hurtContrast(pairing, twins, seen, candidate.name),
      };
    });
  };
}

/** What each of the two questions asks of a row: its p, and the size and sign of what was seen. */
const QUESTIONS = {
  change: ({ delta }: Measured) => ({ p: delta.p, size: delta.mean! }),
  harm: ({ contrast: { p, hurt } }: Measured) => ({ p, size: (hurt.runs - hurt.twins) / (hurt.pairs || 1) }),
};

export type Question = keyof typeof QUESTIONS;

/**
 * Strongest evidence first. Among the findings about hurt runs, what they do comes before what they lack, since they
 * always lack the steps that finish a task.
 */
export function ranked(rows: readonly BehaviourRow[], question: Question): BehaviourRow[] {
  const leads = ({ harm }: BehaviourRow): number => Number(question === "harm" && harm.verdict === "more");
  return rows.toSorted((left, right) => {
    const [one, other] = [QUESTIONS[question](left), QUESTIONS[question](right)];
    return (
      leads(right) - leads(left) ||
      (one.p ?? 2) - (other.p ?? 2) ||
      Math.abs(other.size) - Math.abs(one.size) ||
      precedenceOf(left.name) - precedenceOf(right.name) ||
      compareNames(left.name, right.name)
    );
  });
}

/** Adjusts each question's tests over all of a block's rows, by Benjamini and Hochberg's method. */
export function judged(rows: readonly Measured[]): BehaviourRow[] {
  const judge = (question: Question): Judgement[] => {
    const tests = rows.map(QUESTIONS[question]);
    return benjaminiHochberg(tests.map(({ p }) => p)).map((pAdjusted, at) => ({
      pAdjusted,
      verdict: pAdjusted === null || pAdjusted >= SIGNIFICANCE ? "unclear" : tests[at]!.size > 0 ? "more" : "less",
    }));
  };
  const [changes, harms] = [judge("change"), judge("harm")];
  return ranked(
    rows.map((row, at) => ({ ...row, change: changes[at]!, harm: harms[at]! })),
    "change",
  );
}
