import type { CountTokens } from "@/lib/llm/tokens";
import { winningPredictions } from "@/lib/policy/predictions/choices";
import type { Card, View } from "@/lib/skills/card";
import { framed, framedCounter, sectionOf } from "@/lib/skills/render";
import { factorsKey, type Condition } from "@/lib/study/condition";
import { NONE, normaliseInterface, STANDARD_INTERFACES, type StandardInterface } from "@/lib/study/interfaces";
import type { Policy } from "@/lib/study/policy";
import { getOrSet, memoized } from "@/lib/system/collections";
import { digest } from "@/lib/system/digest";
import { UserError } from "@/lib/system/errors";
import { formatNumber } from "@/lib/text/format";
import type { PlannedTask } from "./inputs";
import type { Library } from "./libraries";
import type { Plan } from "./plan";
import type { Retrieved } from "./retrieve";

/** Some skills under one interface. Its text is rendered only when it is sent, since it may be megabytes. */
export interface Exposure {
  skills: readonly Card[];
  shown: string;
  render(): string;
  tokens: number;
  hash: string;
}

/** One call of the agent command. */
export interface Job {
  key: string;
  condition: Condition;
  task: PlannedTask;
  repeat: number;
  exposure: Exposure;
  /** Null under `none`, which all variants share. */
  library: Library | null;
}

export const MAX_JOBS = 1_000_000;
const NOTHING: Exposure = { skills: [], shown: NONE, render: () => "", tokens: 0, hash: digest("") };

export function jobKey(condition: Condition, taskId: string, repeat: number): string {
  return JSON.stringify([factorsKey(condition), taskId, repeat]);
}

/** Refuses a plan that is too large, before anything is retrieved for it. */
export function checkSize(plan: Plan, tasks: number): void {
  const withSkills = plan.interfaces.filter((name) => name !== NONE).length + Number(plan.policy !== undefined);
  const conditions =
    withSkills * plan.variants.length * plan.sources.length * (plan.library_sizes?.length ?? 1) +
    Number(plan.interfaces.includes(NONE));
  const jobs = conditions * plan.backends.length * plan.repeats * tasks;
  if (jobs > MAX_JOBS) {
    throw new UserError(`${plan.file} asks for ${formatNumber(jobs)} runs; the limit is ${formatNumber(MAX_JOBS)}.`);
  }
}

type Expose = (skills: readonly Card[]) => Exposure;

/** Counts each skill's section once, however many contexts hold it. */
function exposer(library: Library, shown: string, count: CountTokens): Expose {
  if (shown === NONE) return (skills) => ({ ...NOTHING, skills });
  const section = (card: Card): string =>
    sectionOf(card.id, library.views.get(shown)?.texts.get(card.id) ?? card[shown as View]);
  const tokensOf = framedCounter(count, section);
  return memoized((skills) => {
    const render = (): string => framed(skills.map(section));
    return { skills, shown, render, tokens: tokensOf(skills), hash: digest(render()) };
  });
}

function chooser(policy: Policy, condition: Condition): (task: PlannedTask) => StandardInterface {
  const winners = winningPredictions(condition, policy.predictions);
  return ({ id }) => {
    const choice = STANDARD_INTERFACES.find((name) => name === winners.get(id)?.answer);
    if (choice) return choice;
    const where = [condition.benchmark, condition.backend, condition.source, condition.library_size].join(", ");
    throw new UserError(`The policy "${policy.name}" has no usable prediction for the task "${id}" under ${where}.`);
  };
}

/** Every call that a plan asks for. A task's conditions come together, so that even half a log compares them. */
export function jobsOf(
  plan: Plan,
  tasks: PlannedTask[],
  retrieved: Retrieved[],
  policy: Policy | null,
  count: CountTokens,
): Job[] {
  const exposers = memoized<Library, Map<string, Expose>>(() => new Map());
  const arms: {
    condition: Condition;
    library: Library | null;
    exposureOf(task: PlannedTask, index: number): Exposure;
  }[] = [];
  for (const backend of plan.backends) {
    const alone = { benchmark: plan.benchmark, backend, interface: NONE };
    if (plan.interfaces.includes(NONE)) arms.push({ condition: alone, library: null, exposureOf: () => NOTHING });
    for (const { library, source, size, candidates } of retrieved) {
      const expose = (skills: readonly Card[], shown: string): Exposure =>
        getOrSet(exposers(library), shown, () => exposer(library, shown, count))(skills);
      const block: Condition = {
        ...alone,
        source,
        ...(size !== null && { library_size: String(size) }),
        ...(library.variant !== undefined && { variant: library.variant }),
      };
      for (const shown of plan.interfaces.filter((name) => name !== NONE)) {
        arms.push({
          condition: { ...block, interface: shown },
          library,
          exposureOf: (_, index) => expose(candidates[index]!, shown),
        });
      }
      if (policy === null) continue;
      // Under the chosen interface's own name, these episodes would bias it towards the tasks that the policy gave it.
      const condition = { ...block, interface: normaliseInterface(`policy-${policy.name}`) };
      const choose = chooser(policy, condition);
      arms.push({ condition, library, exposureOf: (task, index) => expose(candidates[index]!, choose(task)) });
    }
  }
  return Array.from({ length: plan.repeats }, (_, repeat) =>
    tasks.flatMap((task, index) =>
      arms.map(({ condition, library, exposureOf }) => ({
        key: jobKey(condition, task.id, repeat),
        condition,
        task,
        repeat,
        library,
        exposure: exposureOf(task, index),
      })),
    ),
  ).flat();
}
