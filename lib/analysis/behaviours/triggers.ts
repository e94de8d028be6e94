import { foldName } from "@/lib/study/names";
import type { Cells, TaskScores } from "../cells";

/** Whether a skill was loaded where it should be. A task counts by the share of its episodes that loaded it. */
export interface Triggering {
  /** The tasks that call for it, and those that do not. */
  should: number;
  shouldNot: number;
  precision: number | null;
  recall: number | null;
}

const SHOULD_TRIGGER = ["shouldtrigger", "shouldload"];
const EXPECTED_SKILL = ["expectedskill", "expectedskills"];

/** A plugin's skill is called as `plugin:skill`, and listed with or without that prefix. */
export const skillKey = (name: string): string => foldName(name.split(/[:/]/).at(-1)!);

interface Expectation {
  any: boolean;
  /** As `skillKey` gives them. Null when the task does not say which. */
  skills: string[] | null;
}

function expectationOf({ outcomes: { benchmark, metrics, offsets } }: Cells, task: number): Expectation | null {
  const named = <Value>(entries: Iterable<[string, Value]>, names: string[]): Value | undefined =>
    [...entries].find(([name]) => names.includes(foldName(name)))?.[1];
  const attributes = Object.entries(benchmark.tasks[task]!.attributes);
  const skills = named(attributes, EXPECTED_SKILL)
    ?.match(/[^\s,;"'[\]]+/g)
    ?.filter((name) => !/^none$/i.test(name));
  // Without a second episode to confirm it, a field of true and false is a metric and not an attribute.
  const said = named(attributes, SHOULD_TRIGGER) ?? String(named(metrics, SHOULD_TRIGGER)?.[offsets[task]!]);
  if (/^(?:false|no|0)$/i.test(said)) return { any: false, skills: [] };
  if (skills) return { any: skills.length > 0, skills: skills.map(skillKey) };
  return /^(?:true|yes|1)$/i.test(said) ? { any: true, skills: null } : null;
}

/**
 * Scores the loads of one skill, or with null of any, against what the tasks say. `should_trigger` alone speaks for a
 * single skill only where the condition knows no other. Null when no task says.
 */
export function triggerAccuracy(
  cells: Cells,
  tasks: readonly number[],
  skillCount: number,
): (skill: string | null, loads: TaskScores | null) => Triggering | null {
  const expected = tasks.flatMap((task) => {
    const expectation = expectationOf(cells, task);
    return expectation ? { task, ...expectation } : [];
  });
  return (skill, loads) => {
    const key = skill && skillKey(skill);
    if (expected.length === 0 || (key !== null && skillCount > 1 && expected.some(({ skills }) => !skills))) {
      return null;
    }
    let [should, right, all] = [0, 0, 0];
    for (const { task, any, skills } of expected) {
      const [wanted, share] = [key === null || !skills ? any : skills.includes(key), loads?.mean[task] ?? 0];
      should += Number(wanted);
      right += wanted ? share : 0;
      all += share;
    }
    const shouldNot = expected.length - should;
    return { should, shouldNot, precision: all > 0 ? right / all : null, recall: should > 0 ? right / should : null };
  };
}
