import { hashText } from "@/lib/stats/random";
import type { Step } from "@/lib/study/episode";
import { actionKey } from "./action";
import { mineBehaviours } from "./behaviours";

/** Enough of a trajectory to compare thousands of them without reading any. Changing it needs a migration. */
export interface Outline {
  /** `HASH_LENGTH` characters for each step. */
  actions: string;
  /** A line for each behaviour: the step at which it first shows, a space, and its name. */
  behaviours: string;
}

const HASH_LENGTH = 4;
const HASH_VALUES = 36 ** HASH_LENGTH;

/** Only actions at the same step are compared, so about one comparison in a million errs. */
function hashAction(step: Step): string {
  return (hashText(actionKey(step)) % HASH_VALUES).toString(36).padStart(HASH_LENGTH, "0");
}

export function outlineOf(steps: readonly Step[]): Outline {
  return {
    actions: steps.map(hashAction).join(""),
    behaviours: Array.from(mineBehaviours(steps), ([name, step]) => `${step} ${name}`).join("\n"),
  };
}

export function stepCount({ actions }: Outline): number {
  return actions.length / HASH_LENGTH;
}

export function behavioursIn({ behaviours }: Outline): [name: string, step: number][] {
  if (behaviours === "") return [];
  return behaviours.split("\n").map((line) => [line.slice(line.indexOf(" ") + 1), parseInt(line)]);
}

/** The step, from 1, at which two runs part; null when they take the same actions throughout. */
export function partingStep({ actions: left }: Outline, { actions: right }: Outline): number | null {
  if (left === right) return null;
  let at = 0;
  while (left[at] === right[at]) at++;
  return Math.floor(at / HASH_LENGTH) + 1;
}
