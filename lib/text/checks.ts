import { nounOf } from "@/lib/study/factor";
import { NONE } from "@/lib/study/interfaces";
import { counted, formatCount, formatList, quoted } from "./format";

/** `fixes 37 and breaks 22 of 348 checks`. */
export function describeChanges(counts: Record<"fixed" | "broke" | "paired" | "oneSided", number>): string {
  const { fixed, broke, paired, oneSided } = counts;
  const others = oneSided > 0 ? `, with ${formatCount(oneSided)} more graded on one side only` : "";
  return `fixes ${formatCount(fixed)} and breaks ${formatCount(broke)} of ${counted(paired, "check")}${others}`;
}

/** What chance alone breaks. `across` are the factors across which `none` was rerun, if that is how it is known. */
export function describeChance(broke: number | undefined, across: readonly string[]): string {
  if (broke === undefined) return "there is no rerun to tell this from chance";
  const what = across.length > 0 ? `${quoted(NONE)} in another ${formatList(across.map(nounOf))}` : "the baseline";
  return `merely rerunning ${what} breaks ${formatCount(broke)} on average`;
}
