import type { RawOptions } from "@/lib/study/options";
import type { Run } from "@/lib/trajectory/diff";
import { markQuery, textOf } from "@/lib/trajectory/terms";

/** A run's index, and its step from 1. */
export interface StepPlace {
  run: number;
  step: number;
}

export interface Sought {
  step: number;
  words: string;
  /** Whether the address names the left episode alone, as a link to one episode beside its partner does. */
  left: boolean;
}

export function soughtIn({ step, q, left_repeat, right_repeat }: RawOptions): Sought | undefined {
  if (step === undefined) return undefined;
  return { step: Number(step), words: String(q ?? ""), left: left_repeat !== undefined && right_repeat === undefined };
}

/** The address gives no side, so it is the one whose step of that number holds most of the words. */
export function soughtStep(runs: readonly Run[], sought: Sought | undefined): StepPlace | null {
  if (!sought) return null;
  const held = runs.map(({ steps }) => {
    const step = steps[sought.step - 1];
    if (!step) return -1;
    const marks = markQuery(textOf(step), sought.words).filter(({ marked }) => marked);
    return new Set(marks.map(({ text }) => text.toLowerCase())).size;
  });
  const most = Math.max(0, ...held);
  const run = !sought.left && held[1] === most ? 1 : held.indexOf(most);
  return run === -1 ? null : { run, step: sought.step };
}
