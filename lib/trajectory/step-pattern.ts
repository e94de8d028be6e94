import { PATTERN_PARTS, type StepPattern } from "@/lib/study/behaviour";
import type { Step } from "@/lib/study/episode";
import { textOf } from "./terms";

const fold = (text: string): string => text.toLowerCase().normalize();

/** One pass finds the pieces between stars in turn, so no pattern can make a scan slow, as a regular expression can. */
function holds(text: string, pieces: readonly string[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    const at = text.indexOf(piece, from);
    from = at + piece.length;
    return at !== -1;
  });
}

/** Case does not count, and `*` stands for any text. */
export function stepMatcher(pattern: StepPattern): (step: Step) => boolean {
  const asked = PATTERN_PARTS.flatMap((part) =>
    pattern[part] ? { part, phrases: pattern[part].map((phrase) => fold(phrase).split("*")) } : [],
  );
  return (step) =>
    asked.every(({ part, phrases }) => {
      const text = fold(part === "text" ? textOf(step) : (step[part] ?? ""));
      return phrases.some((pieces) => holds(text, pieces));
    });
}
