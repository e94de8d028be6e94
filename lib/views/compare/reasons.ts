// The words of an explanation that the page, the terminal and the report share. The browser loads this file.
import type { Copy } from "@/lib/trajectory/copies";
import type { Alignment } from "./alignment";
import type { Clue } from "./explanation";

/** The clues, and last where the runs diverge. */
export function reasonsOf({ explanation, sentence, diff, runs }: Alignment): Clue[] {
  const row = diff.firstDivergence ?? diff.firstOtherResult;
  // Every earlier row is shared, so the row's index is also that of each run's step.
  const going = [...runs.keys()].filter((run) => row !== null && row < runs[run]!.steps.length);
  const run = going.find((each) => runs[each]!.episode === explanation.worst) ?? going.at(-1);
  const at = run === undefined ? null : { run, step: row! + 1 };
  return [...explanation.clues, ...(sentence ? [{ kind: "divergence" as const, text: sentence, at }] : [])];
}

export function describeSource({ title, loadedAt }: Copy): string {
  return `Skill text${loadedAt === null ? "" : ` loaded at step ${loadedAt}`}${title === null ? "" : `, in ${title}`}`;
}
