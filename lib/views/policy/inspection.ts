import { z } from "zod";
import {
  bestFixed,
  choicesOf,
  labelReason,
  NO_CHOICE,
  oracleChoices,
  regretOf,
  type Choices,
} from "@/lib/policy/replay/oracle";
import { agreementOf, type Agreement } from "@/lib/policy/replay/oracle-labels";
import { masked } from "@/lib/secrets/mask";
import { normaliseInterface } from "@/lib/study/interfaces";
import { pageNumber } from "@/lib/study/parse-options";
import { BEST_FIXED } from "@/lib/study/policy";
import type { LabelReason, Weights } from "@/lib/study/replay";
import { pageOf, type Paged } from "../tasks/matches";
import type { PolicyBlock } from "./blocks";

const PAGE_SIZE = 10;
const TEXT_LENGTH = 200;

export const policyQuerySchema = z.object({
  /** The selector to set against the oracle labels. */
  policy: z.string().optional(),
  label: z.string().transform(normaliseInterface).optional(),
  chosen: z.string().transform(normaliseInterface).optional(),
  page: pageNumber,
});
export type PolicyQuery = z.output<typeof policyQuerySchema>;

export interface PolicyTask {
  id: string;
  text: string | null;
  label: string;
  reason: LabelReason;
  /** The interface with the highest reward. */
  best: { interface: string; reward: number };
  /** Null, like the regret, when the selector does not cover the task. */
  chosen: { interface: string; reward: number } | null;
  regret: number | null;
}

/** One selector against the oracle labels. */
export interface Inspection extends Agreement {
  selector: string;
  /** The cell, row or column of the confusion matrix that is listed. With neither, the tasks that have regret are. */
  label: string | null;
  chosen: string | null;
  list: Paged & { tasks: PolicyTask[] };
}

export async function inspect(
  { grid, policies }: PolicyBlock,
  labels: Choices,
  weights: Weights,
  query: PolicyQuery,
): Promise<Inspection> {
  const { interfaces } = grid;
  const fixedChoice = bestFixed(grid);
  const fixed = { name: BEST_FIXED, choices: choicesOf(grid, () => fixedChoice) };
  const all = [...policies, fixed];
  const { name: selector, choices } = all.find(({ name }) => name === query.policy) ?? all[0]!;
  // A choice made in another block, or for a policy that is not here, is let go.
  const [label, chosen] = [query.label, query.chosen].map((name) => interfaces.find((each) => each === name) ?? null);

  const listed = grid.tasks
    .map((task) => ({ task, regret: choices[task] === NO_CHOICE ? null : regretOf(grid, task, choices[task]!) }))
    .filter(({ task, regret }) =>
      label || chosen
        ? (!label || interfaces[labels[task]!] === label) && (!chosen || interfaces[choices[task]!] === chosen)
        : regret,
    )
    .sort((left, right) => (right.regret ?? -1) - (left.regret ?? -1));
  const { items: shown, ...paging } = pageOf(listed, query.page, PAGE_SIZE);
  const best = oracleChoices({ ...grid, tasks: shown.map(({ task }) => task) }, weights);
  const texts = await masked(shown.map(({ task }) => grid.benchmark.tasks[task]!.text));
  const tasks = shown.map(({ task, regret }, at): PolicyTask => {
    const cell = (choice: number): PolicyTask["best"] => ({
      interface: interfaces[choice]!,
      reward: grid.reward[choice]![task]!,
    });
    return {
      id: grid.benchmark.tasks[task]!.id,
      text: texts[at]?.slice(0, TEXT_LENGTH) ?? null,
      label: interfaces[labels[task]!]!,
      reason: labelReason(grid, task, labels[task]!),
      best: cell(best[task]!),
      chosen: regret === null ? null : cell(choices[task]!),
      regret,
    };
  });
  const list = { tasks, ...paging };
  return { selector, label: label ?? null, chosen: chosen ?? null, list, ...agreementOf(grid, labels, choices) };
}
