import { behaviourName, kindOf } from "@/lib/study/behaviour";
import type { TestedDifference } from "@/lib/study/estimate";
import { compareNames } from "@/lib/study/interfaces";
import type { Study } from "@/lib/study/study";
import { getOrSet } from "@/lib/system/collections";
import { metricOf, type Block } from "../blocks";
import { scoredTasks, type Cells, type Scored } from "../cells";
import { pairedDifference, testFamily } from "../paired";
import { cellPlaces } from "../tasks/episodes";
import { rateOn } from "./changes";
import { behaviourScores, type Seen } from "./sightings";
import { skillKey, triggerAccuracy, type Triggering } from "./triggers";

/** How one condition used one skill. */
export interface SkillUse {
  /** Null stands for any skill. */
  skill: string | null;
  /** The behaviour of loading it. */
  behaviour: string;
  compared: string;
  /** Those with a trajectory. */
  episodes: number;
  /** Of those, the ones that list it among their skills. Null when none lists any. */
  offered: number | null;
  loaded: number;
  /** Against the baseline, on the tasks where this condition loaded it. Null for the baseline itself. */
  delta: TestedDifference | null;
  triggering: Triggering | null;
}

export const ANY_SKILL = "skill-load";

/** For each skill, the episodes with a trajectory that list it. The key null has those that list any. */
function offersIn(study: Study, cells: Cells, { score }: Scored): Map<string | null, number> {
  const bySet = new Map<number, number>();
  for (const { outcomes, at } of cells.tasks.flatMap((task) => cellPlaces(cells, task))) {
    if (!Number.isNaN(score[at])) bySet.set(outcomes.skillSet[at]!, (bySet.get(outcomes.skillSet[at]!) ?? 0) + 1);
  }
  const offers = new Map<string | null, number>();
  for (const [set, count] of bySet) {
    const skills = study.skillSets[set] ?? [];
    for (const skill of skills.length > 0 ? [null, ...skills] : []) offers.set(skill, (offers.get(skill) ?? 0) + count);
  }
  return offers;
}

type Untested = Omit<SkillUse, "delta"> & { cells: Cells; tasks: number[] };

/** A row for any skill and then one for each that was offered or loaded, the most loaded first. None without trajectories. */
export function skillCounts(study: Study, cells: Cells, seen: Seen): Untested[] {
  const any = behaviourScores(seen, cells, ANY_SKILL);
  const [tasks, offers] = [scoredTasks([any]), offersIn(study, cells, any)];
  if (tasks.length === 0) return [];
  const { episodes } = rateOn(any, tasks);
  const { firsts } = seen.get(cells.outcomes)!;
  const skills = new Map<string, { skill: string; offered: number }>();
  for (const [kind, skill] of [...firsts.keys()].flatMap((name) => [kindOf(name) ?? []])) {
    if (kind === "skill") skills.set(skill!, { skill: skill!, offered: 0 });
  }
  const loadedAs = new Map(Array.from(skills.keys(), (skill) => [skillKey(skill), skill]));
  for (const [listed, count] of offers) {
    if (listed === null) continue;
    const skill = skills.has(listed) ? listed : (loadedAs.get(skillKey(listed)) ?? listed);
    getOrSet(skills, skill, () => ({ skill, offered: 0 })).offered += count;
  }
  const accuracy = triggerAccuracy(cells, tasks, skills.size);
  const [whole, ...each] = [{ skill: null, offered: offers.get(null) ?? 0 }, ...skills.values()].map(
    ({ skill, offered }) => {
      const behaviour = skill === null ? ANY_SKILL : behaviourName("skill", skill);
      // A library may list thousands that nobody loaded.
      const loads = firsts.has(behaviour) ? behaviourScores(seen, cells, behaviour) : null;
      const where = loads ? tasks.filter((task) => loads.mean[task]! > 0) : [];
      return {
        ...{ skill, behaviour, cells, compared: cells.compared, episodes, tasks: where },
        offered: offers.size > 0 ? offered : null,
        loaded: loads ? rateOn(loads, where).count : 0,
        triggering: accuracy(skill, loads),
      };
    },
  );
  const used = each.filter(({ offered, loaded }) => loaded > 0 || offered);
  return [whole!, ...used.sort((left, right) => right.loaded - left.loaded || compareNames(left.skill!, right.skill!))];
}

/**
 * Agents load a skill where they expect it to help, so its change is an association. All of a block's changes are one
 * Holm family.
 */
export function skillUses(study: Study, block: Block, seen: Seen): SkillUse[] {
  const uses = block.members.flatMap((cells) => skillCounts(study, cells, seen));
  const { baseline } = block;
  const tested = uses.filter(({ cells, tasks }) => baseline && cells !== baseline && tasks.length > 0);
  const keyOf = ({ compared, tasks }: Untested): string => `${tasks.join()} ${compared}`;
  // Skills that were loaded on the same tasks are one comparison.
  const distinct = [...new Map(tested.map((use) => [keyOf(use), use])).values()];
  const deltas = testFamily(
    distinct.map(({ cells, tasks }) => pairedDifference(baseline!, cells, tasks)),
    metricOf(block),
  );
  const deltaOf = new Map(distinct.map((use, at) => [keyOf(use), deltas[at]!]));
  return uses.map((use) => {
    const { cells: _cells, tasks: _tasks, ...counts } = use;
    return { ...counts, delta: deltaOf.get(keyOf(use)) ?? null };
  });
}
