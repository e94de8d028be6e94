import { byInterface, withinFocus, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { droppedTerms } from "@/lib/policy/replay/dropped-terms";
import { whyNoOracle, type Grid } from "@/lib/policy/replay/grid";
import { oracleLabels } from "@/lib/policy/replay/oracle";
import { labelRows } from "@/lib/policy/replay/oracle-labels";
import { replayRows } from "@/lib/policy/replay/replay";
import { BEST_FIXED, ORACLE } from "@/lib/study/policy";
import type { PolicyRow, Replay } from "@/lib/study/replay";
import { mapInTurns } from "@/lib/system/turns";
import type { Table } from "@/lib/tables/column";
import { policyTable } from "@/lib/tables/definitions/policy";
import { blockNotes, loadPolicies, policyBlock } from "./blocks";

function weighs(grids: readonly Grid[], cost: "context" | "steps"): Replay["weighs"]["alpha"] {
  const has = grids.filter(({ tasks }) => tasks.length > 0).map((grid) => Boolean(grid[cost]?.largest));
  return !has.includes(true) ? "nowhere" : has.includes(false) ? "partly" : "everywhere";
}

/** The replay and the labels of every block of a selection, which must compare interfaces on their reward. */
export async function loadReplay(experiment: Experiment, { blocks: selected, options }: Selection): Promise<Replay> {
  const stored = await loadPolicies(experiment);
  const blocks = await mapInTurns(selected, (block) => policyBlock(block, stored));
  const grids = blocks.map(({ grid }) => grid);
  const rows = await mapInTurns(blocks, ({ grid, policies }) => replayRows(grid, options, policies));
  const labels = await mapInTurns(blocks, ({ grid, policies }) =>
    grid.mixedScales ? [] : labelRows(grid, oracleLabels(grid, options), policies),
  );
  return {
    rows: rows.flat(),
    labels: labels.flat(),
    notes: blockNotes(grids, (grid) => whyNoOracle(grid) ?? droppedTerms(grid)),
    weighs: { alpha: weighs(grids, "context"), beta: weighs(grids, "steps") },
  };
}

/** The blocks that one policy covers, with its row between best fixed and the oracle. */
export async function policyReplayTable(
  experiment: Experiment,
  given: Selection,
  name: string,
): Promise<Table<PolicyRow>> {
  const selection = withinFocus(byInterface(given));
  const { rows } = await loadReplay(experiment, selection);
  const covered = new Set(rows.filter((row) => row.selector === name).map((row) => row.block));
  const shown = [BEST_FIXED, name, ORACLE];
  return policyTable(
    selection,
    rows.filter((row) => covered.has(row.block) && shown.includes(row.selector)),
  );
}
