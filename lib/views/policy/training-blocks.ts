import type { Block } from "@/lib/analysis/blocks";
import type { Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { hasHarnessLogs } from "@/lib/db/policies";
import { candidatesOf, type Candidates } from "@/lib/policy/learner/candidates";
import { droppedTerms } from "@/lib/policy/replay/dropped-terms";
import { gridOf, whyNoOracle, type Grid } from "@/lib/policy/replay/grid";
import { UNKNOWN } from "@/lib/study/factor";
import { getOrSet, groupBy, memoized } from "@/lib/system/collections";
import { mapInTurns } from "@/lib/system/turns";
import { counted } from "@/lib/text/format";
import { cached } from "../experiment/cache";
import { blockNotes } from "./blocks";

export interface TrainingBlocks {
  blocks: { grid: Grid; candidates: Candidates }[];
  /** What a policy will not be told or taught, and where. */
  notes: string[];
}

const WITHHELD = "The skill lists may be what the agent loaded rather than candidates, so they are left out.";

// The Policy page asks again at every move of a slider.
const knownCandidates = memoized((_: Block) => new Map<boolean, Candidates>());

function bareTaskNotes(grids: readonly Grid[]): string[] {
  return [...groupBy(grids, ({ benchmark }) => benchmark)].flatMap(([{ name, tasks }, own]) => {
    const bare = new Set(own.flatMap((grid) => grid.tasks.filter((task) => tasks[task]!.text === null))).size;
    if (bare === 0) return [];
    const note = `${counted(bare, "task")} without text, shown to a policy by id. Import again with a field for the task's text, as with --map task=FIELD.`;
    return name === UNKNOWN ? note : `${name}: ${note}`;
  });
}

/** The selected blocks that hold a choice to learn. */
export async function trainingBlocks(experiment: Experiment, selection: Selection): Promise<TrainingBlocks> {
  const declared = !(await cached(experiment, ["harness-logs"], () => hasHarnessLogs(experiment)));
  const all = await mapInTurns(
    selection.blocks.filter(({ members }) => members.length > 1),
    (block) => ({
      grid: gridOf(block),
      candidates: getOrSet(knownCandidates(block), declared, () => candidatesOf(selection.study, block, declared)),
    }),
  );
  const grids = all.map(({ grid }) => grid);
  const notes = [
    ...blockNotes(grids, (_, at) => (all[at]!.candidates.withheld ? WITHHELD : null)),
    ...blockNotes(grids, (grid) => whyNoOracle(grid) ?? droppedTerms(grid)),
  ];
  const blocks = all.filter(({ grid }) => grid.tasks.length > 0);
  return { blocks, notes: [...bareTaskNotes(blocks.map(({ grid }) => grid)), ...notes] };
}
