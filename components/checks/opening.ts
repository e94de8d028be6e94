import { describeChance, describeChanges } from "@/lib/text/checks";
import { nounOf, builtInFactor } from "@/lib/study/factor";
import { counted, formatNumber, quoted } from "@/lib/text/format";
import type { ChecksView } from "@/lib/views/checks/page";

/** A value of the compared factor in a sentence: `“full”`, or `iteration “20”`. */
export function valuePhrase({ compare }: ChecksView, value: string): string {
  return builtInFactor(compare) ? quoted(value) : `${nounOf(compare)} ${quoted(value)}`;
}

export function opening(view: ChecksView): string {
  const { counts, baseline, rerunAcross } = view;
  const focus = view.comparisons.find(({ compared }) => compared === view.focus);
  if (!focus) {
    const [passing, failing] = [formatNumber(counts["all-pass"]), formatNumber(counts["all-fail"])];
    return `Of ${counted(counts.all, "check")}, every episode passes ${passing} and fails ${failing}.`;
  }
  const [subject, other] = [valuePhrase(view, focus.compared), valuePhrase(view, baseline!)];
  if (focus.paired === 0) return `No check was graded under both ${other} and ${subject}, so none is fixed or broken.`;
  return `Against ${other}, ${subject} ${describeChanges(focus)}; ${describeChance(focus.chance?.broke, rerunAcross)}.`;
}
