import type { Block } from "@/lib/analysis/blocks";
import type { Selection } from "@/lib/analysis/selection";
import type { Finding } from "@/lib/study/finding";
import { groupBy } from "@/lib/system/collections";
import { loadRows, loadsTable } from "@/lib/tables/definitions/loads";
import { comparedPath, DIFFERENCE_PATHS, showTable, type ShownTable } from "@/lib/tables/shown";
import { counted, formatList, formatNumber, quoted } from "@/lib/text/format";
import { awaitsIndex, loadSkillFindings, loadSkillUses } from "../behaviours/load";
import type { Experiment } from "../experiment/open";
import { pageOf, type Paged } from "../tasks/matches";

const ROWS_PER_PAGE = 15;

/** How often a block's conditions loaded each skill. */
export interface SkillUseView extends Paged {
  sentence: string;
  warnings: Finding[];
  table: ShownTable;
}

/** Null where no skill was there to be loaded, as when the harness puts them into the context. */
export async function skillUseView(
  experiment: Experiment,
  selection: Selection,
  block: Block,
  page: number,
): Promise<SkillUseView | null> {
  if (await awaitsIndex(experiment, block)) return null;
  const warnings = await loadSkillFindings(experiment, selection, block);
  const all = await loadSkillUses(experiment, selection, block);
  const totals = all.filter(({ skill }) => skill === null);
  if (warnings.length === 0 && totals.every(({ loaded }) => loaded === 0)) return null;
  const shares = totals.map(
    ({ compared, loaded, episodes }) =>
      `${formatNumber(loaded)} of ${counted(episodes, "episode")} under ${quoted(compared)}`,
  );
  const { items, ...paged } = pageOf([...groupBy(all, ({ skill }) => skill).values()].flat(), page, ROWS_PER_PAGE);
  const counts = ["episodes", "offered", "loaded", "precision", "recall"];
  const changes = all.some(({ delta }) => delta) ? ["tasks", ...DIFFERENCE_PATHS] : [];
  return {
    ...paged,
    sentence: `The agent loaded a skill in ${formatList(shares)}.`,
    warnings,
    table: showTable(loadsTable(selection, loadRows(block, items)), [
      "skill",
      comparedPath(selection),
      ...counts,
      ...changes,
    ]),
  };
}
