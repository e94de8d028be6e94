// The words of an explanation that the page, the terminal and the report share. The browser loads this file.
import type { Copy } from "@/lib/trajectory/copies";
import type { Alignment } from "./alignment";
import type { Clue } from "./explanation";

/** The clues, and last where the runs diverge. */
export function reasonsOf({ explanation, sentence, diff, runs }: Alignment): Clue[] {
  const row = diff.firstDivergence ?? diff.firstOtherResult;
  const at = row === null ? null : { run: runs.findLastIndex(({ steps }) => row < steps.length), step: row + 1 };
  return [...explanation.clues, ...(sentence ? [{ kind: "divergence" as const, text: sentence, at }] : [])];
}

export function describeSource({ title, loadedAt }: Copy): string {
  return `Skill text${loadedAt === null ? "" : ` loaded at step ${loadedAt}`}${title === null ? "" : `, in ${title}`}`;
}
