import type { Block } from "@/lib/analysis/blocks";
import type { CheckMatrix } from "@/lib/analysis/checks/matrix";
import { gradingFindings } from "@/lib/analysis/findings/grading";
import type { Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import type { Finding } from "@/lib/study/finding";
import { seemsChecked } from "../experiment/has-checks";
import { loadMatrix } from "./tallies";

/** Whether a difference in reward rests on different checks. A study without checks is not read for it. */
export async function loadGradingFindings(
  experiment: Experiment,
  selection: Selection,
  blocks: readonly Block[] = selection.blocks,
): Promise<Finding[]> {
  const paired = blocks.filter(({ baseline }) => baseline);
  const conditions = paired.flatMap(({ members }) => members.map(({ outcomes }) => outcomes));
  if (selection.metric.kind !== "reward" || !(await seemsChecked(experiment, conditions))) return [];
  const graded: [Block, CheckMatrix][] = [];
  for (const block of paired) graded.push([block, await loadMatrix(experiment, selection, block)]);
  return gradingFindings(graded);
}
