import { largestBlock, type Block } from "@/lib/analysis/blocks";
import { blockFindings, studyFindings, type StudyFindings } from "@/lib/analysis/findings/findings";
import { membersToWatch } from "@/lib/analysis/findings/skill-loads";
import { costForPage, namedColumns } from "@/lib/analysis/metric-choice";
import { isRepeated, passesOf } from "@/lib/analysis/pass";
import { powerRows } from "@/lib/analysis/power";
import { resultRows, type ResultRow } from "@/lib/analysis/results";
import { chooseBlock, narrowTo, type Selection } from "@/lib/analysis/selection";
import { transferRows, type TransferRow } from "@/lib/analysis/transfer";
import { sum } from "@/lib/stats/sample";
import type { Factors } from "@/lib/study/condition";
import type { Factor } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import type { Metric } from "@/lib/study/metric";
import type { RawOptions } from "@/lib/study/options";
import { analysisOptions } from "@/lib/study/parse-options";
import { passTable } from "@/lib/tables/definitions/pass";
import { powerTable } from "@/lib/tables/definitions/power";
import { comparedPath, showTable, type ShownTable } from "@/lib/tables/shown";
import { describeFactors } from "@/lib/text/condition";
import { awaitsIndex, loadSkillFindings } from "../behaviours/load";
import type { Experiment } from "../experiment/open";
import { oneLibrarySize } from "./library-size";

export interface OverviewView extends StudyFindings {
  /** How many the filters select. */
  conditions: number;
  episodes: number;
  compare: Factor;
  metric: Metric;
  /** The main table's rows, the metrics that it shows beside the outcome, and those that it could. */
  rows: ResultRow[];
  columns: Metric[];
  columnChoices: Metric[];
  /** The main table's conditions against their baselines. */
  comparisons: TransferRow[];
  /** The library sizes in the main table, when it leaves others out. */
  sizes: number[];
  blocks: Factors[];
  /** The block that `findings` and `power` are about. */
  block: Factors | null;
  findings: Finding[];
  /** That its baseline read a skill, or that a skill was never loaded. */
  skillWarnings: Finding[];
  power: { effect: number; metric: Metric; table: ShownTable } | null;
  /** For that block, or else the largest that has repeats. */
  pass: { k: number; maxK: number; block: Factors | null; table: ShownTable } | null;
}

function powerOf(selection: Selection, block: Block, effect: number | undefined): OverviewView["power"] {
  const rows = powerRows(block, effect);
  if (!rows.some((row) => row.detectable !== null)) return null;
  const table = showTable(powerTable(selection, rows), [
    comparedPath(selection),
    "tasks",
    "detectable",
    "tasks_needed",
  ]);
  return { effect: rows[0]!.effect, metric: rows[0]!.metric, table };
}

async function passOf(
  selection: Selection,
  wanted: Block | null,
  k: number | undefined,
): Promise<OverviewView["pass"]> {
  const repeated = selection.blocks.filter(({ members }) => members.some(isRepeated));
  const block = repeated.find((each) => each === wanted) ?? largestBlock(repeated);
  const passes = await passesOf(block ? narrowTo(selection, [block]) : selection, k);
  if (!passes) return null;
  const paths = [comparedPath(selection), "tasks", "pass_at_k", "pass_at_k_low", "pass_all_k", "pass_all_k_low"];
  const table = showTable(passTable(selection, passes.rows), paths, (row) => describeFactors(row.block));
  return { k: passes.k, maxK: passes.maxK, block: block?.factors ?? null, table };
}

export async function overviewView(
  experiment: Experiment,
  selection: Selection,
  raw: RawOptions = {},
): Promise<OverviewView> {
  const options = analysisOptions(raw);
  const block = chooseBlock(selection, "largest");
  const { selection: shown, shown: sizes } = oneLibrarySize(selection);
  const cost = costForPage(shown, options.cost);
  const columns = namedColumns(shown, options.columns) ?? (cost ? [cost] : []);
  return {
    conditions: selection.conditions.length,
    episodes: sum(resultRows(selection).map((row) => row.episodes)),
    compare: selection.compare,
    metric: selection.metric,
    rows: resultRows(shown, columns),
    columns,
    columnChoices: selection.study.metrics.filter(({ name }) => name !== selection.metric.name),
    comparisons: transferRows(shown),
    sizes,
    blocks: selection.blocks.map(({ factors }) => factors),
    block: block?.factors ?? null,
    findings: block ? blockFindings(selection, block, columns.find(({ kind }) => kind === "cost") ?? cost) : [],
    skillWarnings:
      block && !(await awaitsIndex(experiment, { members: membersToWatch(block) }))
        ? await loadSkillFindings(experiment, selection, block)
        : [],
    ...studyFindings(selection),
    power: block && powerOf(selection, block, options.effect),
    pass: await passOf(selection, block, options.k),
  };
}
