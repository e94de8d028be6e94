import type { RawOptions } from "@/lib/study/options";
import type { Run } from "@/lib/trajectory/diff";
import { wordsOf } from "@/lib/trajectory/phrase";
import { markQuery, termsOf, textOf } from "@/lib/trajectory/terms";

/** A run's index, and its step from 1. */
export interface StepPlace {
  run: number;
  step: number;
}

export interface Sought {
  step: number;
  words: string;
  /** The side whose repeat the address names alone, as a link to one episode beside its partner does. */
  side: number | null;
}

export function soughtIn({ step, q, left_repeat, right_repeat }: RawOptions): Sought | undefined {
  if (step === undefined) return undefined;
  const named = [left_repeat, right_repeat].flatMap((repeat, side) => (repeat === undefined ? [] : side));
  return { step: Number(step), words: String(q ?? ""), side: named.length === 1 ? named[0]! : null };
}

/** The step of the side that the address names or, failing that, of the one that holds most of the words. */
export function soughtStep(runs: readonly (Run & { episode: number })[], sought: Sought | undefined): StepPlace | null {
  if (!sought) return null;
  const held = runs.map(({ steps }) => {
    const step = steps[sought.step - 1];
    if (!step) return -1;
    const marks = markQuery(textOf(step), sought.words).filter(({ marked }) => marked);
    return termsOf(marks.map(({ text }) => wordsOf(text))).length;
  });
  const most = Math.max(0, ...held);
  const named = runs.findIndex(({ episode }, run) => episode === sought.side && held[run]! >= Math.min(1, most));
  const run = named !== -1 ? named : held[1] === most ? 1 : held.indexOf(most);
  return run === -1 ? null : { run, step: sought.step };
}
