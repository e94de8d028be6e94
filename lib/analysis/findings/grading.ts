import type { Finding } from "@/lib/study/finding";
import { blockLink } from "@/lib/study/links";
import { describeChanges } from "@/lib/text/checks";
import { describeFactors } from "@/lib/text/condition";
import { counted, quoted } from "@/lib/text/format";
import type { Block } from "../blocks";
import { countChanges, type Changes } from "../checks/changes";
import type { CheckMatrix } from "../checks/matrix";
import { lossOn, pairingsOf, type Pairing } from "../pairing";

interface Regraded {
  block: Block;
  pairing: Pairing;
  /** Those whose reward changed, with checks on both sides that are not the same. */
  tasks: number;
  /** On those tasks. */
  changes: Changes;
}

function regradedIn(block: Block, { conditions, baseline, lines }: CheckMatrix): Regraded[] {
  return pairingsOf(block).map((pairing) => {
    const sides = [baseline!, conditions.indexOf(pairing.cells.outcomes)] as const;
    const tasksWith = (side: number): Set<number> =>
      new Set(lines.filter(({ tallies }) => tallies[side]).map(({ task }) => task));
    const [before, after] = [tasksWith(sides[0]), tasksWith(sides[1])];
    const tasks = new Set(
      lines
        .filter(({ tallies }) => !tallies[sides[0]] !== !tallies[sides[1]])
        .map(({ task }) => task)
        .filter((task) => before.has(task) && after.has(task) && lossOn(pairing, task) !== 0),
    );
    const own = lines.filter(({ task }) => tasks.has(task));
    return { block, pairing, tasks: tasks.size, changes: countChanges(own, sides) };
  });
}

/** Two rewards from different checks do not measure one thing. It describes the comparison with most such tasks. */
export function gradingFindings(graded: readonly (readonly [Block, CheckMatrix])[]): Finding[] {
  const [most, ...others] = graded
    .flatMap(([block, matrix]) => regradedIn(block, matrix))
    .filter(({ tasks }) => tasks > 0)
    .sort((left, right) => right.tasks - left.tasks);
  if (!most) return [];
  const { block, pairing, tasks, changes } = most;
  const [name, other] = [quoted(pairing.cells.compared), quoted(pairing.baseline.compared)];
  const where = graded.length > 1 ? `, in ${describeFactors(block.factors)}` : "";
  const query = { interface: pairing.cells.compared, list: "one-sided" };
  return [
    {
      kind: "different-checks",
      tone: "warn",
      headline: `${name} and ${other} were graded on different checks in ${counted(tasks, "task")} whose reward changed${where}.`,
      detail:
        "The change there may come from the grader. " +
        (changes.paired > 0 ? `On those tasks ${name} ${describeChanges(changes)}.` : "They have no check in common.") +
        (others.length > 0 ? ` This affects ${counted(others.length, "other comparison")} too.` : ""),
      evidence: [{ label: "These checks", ...blockLink("checks", block.factors, query) }],
    },
  ];
}
