import { candidatesOf } from "@/lib/analysis/behaviours/candidates";
import { judged, measurer, type BehaviourRow } from "@/lib/analysis/behaviours/changes";
import { skillUses, type SkillUse } from "@/lib/analysis/behaviours/skill-use";
import type { Block } from "@/lib/analysis/blocks";
import { membersToWatch, skillLoadFindings } from "@/lib/analysis/findings/skill-loads";
import type { Selection } from "@/lib/analysis/selection";
import type { Finding } from "@/lib/study/finding";
import { mapInTurns } from "@/lib/system/turns";
import { cached } from "../experiment/cache";
import type { Experiment } from "../experiment/open";
import { anyTrajectory, loadSeen, unindexed } from "../experiment/sightings";

const keyOf = ({ options }: Selection, { factors }: Block): unknown[] => [factors, { ...options, block: null }];

/** Every behaviour that was tested in a block, under each member but the baseline, strongest evidence first. */
export function loadBehaviours(experiment: Experiment, selection: Selection, block: Block): Promise<BehaviourRow[]> {
  return cached(experiment, ["behaviours", keyOf(selection, block)], async () => {
    if (!block.baseline || !(await anyTrajectory(experiment))) return [];
    const seen = await loadSeen(experiment, selection.study, block.members, "all");
    return judged((await mapInTurns(candidatesOf(block, seen), measurer(block, seen))).flat());
  });
}

export function loadSkillUses(experiment: Experiment, selection: Selection, block: Block): Promise<SkillUse[]> {
  return cached(experiment, ["skill-uses", keyOf(selection, block)], async () => {
    if (!(await anyTrajectory(experiment))) return [];
    return skillUses(selection.study, block, await loadSeen(experiment, selection.study, block.members, "mined"));
  });
}

export async function loadSkillFindings(
  experiment: Experiment,
  { study }: Selection,
  block: Block,
): Promise<Finding[]> {
  if (!(await anyTrajectory(experiment))) return [];
  return skillLoadFindings(study, block, await loadSeen(experiment, study, membersToWatch(block), "mined"));
}

/** As many as are read in about a second. */
const READ_AT_ONCE = 1000;

/** Whether a page should do without these conditions' behaviours until the index is built, and it refreshes. */
export async function awaitsIndex(experiment: Experiment, { members }: Pick<Block, "members">): Promise<boolean> {
  const ids = members.map(({ outcomes }) => outcomes.episodeId);
  if (ids.reduce((sum, own) => sum + own.length, 0) <= READ_AT_ONCE || !(await anyTrajectory(experiment))) return false;
  const waiting = await unindexed(experiment);
  return ids.reduce((sum, own) => sum + own.filter((id) => waiting.has(id)).length, 0) > READ_AT_ONCE;
}
