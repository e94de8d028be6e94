import type { ViewTokens } from "@/lib/skills/render";
import { seededRandom } from "@/lib/stats/random";
import type { Factors } from "@/lib/study/condition";
import type { Split } from "@/lib/study/policy";
import { preferencePairs } from "../replay/oracle";

/** Of more candidates than this, only the most relevant are named. */
export const CANDIDATES_NAMED = 10;

export interface CandidateSkills {
  count: number;
  /** Up to `CANDIDATES_NAMED`, each with its card's short views if it has a card. */
  named: { id: string; card: { hint: string; compressed: string } | null }[];
  /** The length of all of them under each view. Null unless every one has a card. */
  tokens: ViewTokens | null;
}

/** All that a policy may see. Prompts and features are made from this alone, so no outcome can reach them. */
export interface Situation {
  block: Factors;
  /** The task's text, or its id when the logs give none. */
  task: string;
  category: string | null;
  candidates: CandidateSkills | null;
  interfaces: readonly string[];
}

/** One task of one block. */
export interface Example {
  /** With `ABSENT` for each of the study's factors that it lacks. */
  block: Factors;
  taskId: string;
  situation: Situation;
  /** The oracle label, as an index into the situation's interfaces. */
  label: number;
  utilities: number[];
}

export function countPairs(examples: readonly { utilities: readonly number[] }[], margin: number): number {
  return examples.reduce((count, { utilities }) => count + preferencePairs(utilities, margin).length, 0);
}

/** Depends on nothing but the id and the seed, so no filter or later import can move a task from training to test. */
export function isHeldOut(taskId: string, { split, seed }: Split): boolean {
  return seededRandom(`split:${seed}:${taskId}`)() < split;
}
