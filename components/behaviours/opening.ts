import type { BehaviourRow } from "@/lib/analysis/behaviours/changes";
import { behaviourWords, isOwn } from "@/lib/study/behaviour";
import { counted, formatNumber, quoted } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import type { BehavioursContent, BehavioursView } from "@/lib/views/behaviours/page";

export type Ranked = Extract<BehavioursContent, { kind: "ranked" }>;

const deed = ({ name }: BehaviourRow): string => (isOwn(name) ? `matches “${name}”` : behaviourWords(name));

function ofChanges({ baseline }: BehavioursView, { compared, lead, found, tested }: Ranked): string {
  const [name, other] = [quoted(compared), quoted(baseline)];
  if (!lead) {
    return `None of ${counted(tested, "behaviour")} is significantly more or less common under ${name} than under ${other}.`;
  }
  const { own, baseline: before } = lead;
  return (
    `Under ${name} the agent ${deed(lead)} in ${formatNumber(own.count)} of ${counted(own.episodes, "episode")}, ` +
    `against ${formatNumber(before.count)} of ${formatNumber(before.episodes)} under ${other}. ` +
    `${formatNumber(found.change)} of ${counted(tested, "behaviour")} ${found.change === 1 ? "differs" : "differ"} significantly.`
  );
}

function ofHarm({ baseline, metric }: BehavioursView, { compared, lead, hurt, hurtPairs }: Ranked): string {
  const name = quoted(compared);
  if (metric.direction === null) return "No run counts as hurt until the metric has a direction.";
  if (hurtPairs === 0) return `${name} made no task worse that has a trajectory on both sides.`;
  const all = `${counted(hurt, "task")} that ${name} ${movementWords(metric).hurt === "hurt" ? "hurt" : "made worse"}`;
  const tasks = hurtPairs < hurt ? `${formatNumber(hurtPairs)} with both trajectories among the ${all}` : all;
  if (!lead) return `No behaviour significantly sets apart the runs of the ${tasks}.`;
  const { runs, twins } = lead.contrast.hurt;
  return `On the ${tasks}, the agent ${deed(lead)} in ${counted(runs, "run")}, against ${formatNumber(twins)} of their twins under ${quoted(baseline)}.`;
}

export function opening(view: BehavioursView, content: Ranked): string {
  if (view.view === "divergence") {
    return `How early each run diverges from a run of the same task under ${quoted(view.baseline)}.`;
  }
  return view.view === "harm" ? ofHarm(view, content) : ofChanges(view, content);
}
