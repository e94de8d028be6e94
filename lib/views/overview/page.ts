import { z } from "zod";
import type { Block } from "@/lib/analysis/blocks";
import { answerOf, type Answer } from "@/lib/analysis/findings/answer";
import { blockFindings, studyFindings, type StudyFindings } from "@/lib/analysis/findings/findings";
import { membersToWatch } from "@/lib/analysis/findings/skill-loads";
import { costForPage, namedColumns } from "@/lib/analysis/metric-choice";
import { isRepeated, passesOf } from "@/lib/analysis/pass";
import { powerRows } from "@/lib/analysis/power";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { resultRows, type ResultRow } from "@/lib/analysis/results";
import { chooseBlock, narrowTo, type Selection } from "@/lib/analysis/selection";
import { transferRows, type TransferRow } from "@/lib/analysis/transfer";
import { resultsChart, usualGroup } from "@/lib/charts/kinds/results/build";
import type { ResultsChart } from "@/lib/charts/kinds/results/chart";
import { sideBySide } from "@/lib/charts/kinds/results/side-by-side";
import { tasksChart } from "@/lib/charts/kinds/tasks/build";
import type { TasksChart } from "@/lib/charts/kinds/tasks/chart";
import type { Factors } from "@/lib/study/condition";
import type { Factor } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import type { Metric } from "@/lib/study/metric";
import type { AnalysisOptions, RawOptions } from "@/lib/study/options";
import { analysisOptions, parseOptions } from "@/lib/study/parse-options";
import { passTable } from "@/lib/tables/definitions/pass";
import { powerTable } from "@/lib/tables/definitions/power";
import { comparedPath, showTable, type ShownTable } from "@/lib/tables/shown";
import { awaitsIndex, loadSkillFindings } from "../behaviours/load";
import { loadGradingFindings } from "../checks/grading";
import type { Experiment } from "../experiment/open";
import { oneLibrarySize } from "./library-size";

const TABS = ["results", "findings", "power", "pass"] as const;
export type OverviewTab = (typeof TABS)[number];

const schema = z.object({ scope: z.enum(["all"]).optional(), tab: z.enum(TABS).optional() });

/** With more plots than this, the chart of all blocks would push their table far down the page. */
const MOST_PLOTS = 6;

/** All of it is about `block`, or where that is null about every selected block. */
export interface OverviewView extends StudyFindings {
  block: Factors | null;
  blocks: Factors[];
  /** Whether the filters select more than one block's conditions. */
  spansBlocks: boolean;
  compare: Factor;
  metric: Metric;
  /** Null when nothing has a score, or nothing can be set side by side. */
  answer: Answer | null;
  chart: ResultsChart | null;
  /** For a block of one comparison, whose two means leave room for its tasks. */
  tasks: TasksChart | null;
  tab: OverviewTab;
  tabs: OverviewTab[];
  /** The table's rows, the metrics that it shows beside the outcome, and those that it could. */
  rows: ResultRow[];
  columns: Metric[];
  columnChoices: Metric[];
  /** The table's conditions against their baselines. */
  comparisons: TransferRow[];
  /** The library sizes in the table of all blocks, when it leaves others out. */
  sizes: number[];
  findings: Finding[];
  /** That the sides had different checks, the baseline read a skill, or a skill was never loaded. */
  warnings: Finding[];
  power: { effect: number; metric: Metric; table: ShownTable } | null;
  /** Its bootstrap runs only while its tab is open. */
  pass: { k: number; maxK: number; table: ShownTable } | null;
}

function powerOf(selection: Selection, block: Block, effect: number | undefined): OverviewView["power"] {
  const rows = powerRows(block, effect);
  if (!rows.some((row) => row.detectable !== null)) return null;
  const paths = [comparedPath(selection), "tasks", "detectable", "tasks_needed"];
  return { effect: rows[0]!.effect, metric: rows[0]!.metric, table: showTable(powerTable(selection, rows), paths) };
}

async function passOf(selection: Selection, k: number | undefined): Promise<OverviewView["pass"]> {
  const passes = await passesOf(selection, k);
  if (!passes) return null;
  const paths = [comparedPath(selection), "tasks", "pass_at_k", "pass_at_k_low", "pass_all_k", "pass_all_k_low"];
  return { k: passes.k, maxK: passes.maxK, table: showTable(passTable(selection, passes.rows), paths) };
}

type Common = "blocks" | "spansBlocks" | "compare" | "metric" | "columnChoices";
type Options = AnalysisOptions & { tab: OverviewTab | undefined };
type Content = Omit<OverviewView, Common>;

async function oneBlock(experiment: Experiment, whole: Selection, block: Block, options: Options): Promise<Content> {
  const selection = narrowTo(whole, [block]);
  const cost = costForPage(selection, options.cost);
  const columns = namedColumns(selection, options.columns) ?? (cost ? [cost] : []);
  const findings = blockFindings(selection, block, columns.find(({ kind }) => kind === "cost") ?? cost);
  const power = powerOf(selection, block, options.effect);
  const filled = { results: true, findings: true, power: power !== null, pass: block.members.some(isRepeated) };
  const tabs = TABS.filter((name) => filled[name]);
  const implied = options.effect !== undefined ? "power" : options.k !== undefined ? "pass" : "results";
  const tab = tabs.find((name) => name === (options.tab ?? implied)) ?? "results";
  const indexed = !(await awaitsIndex(experiment, { members: membersToWatch(block) }));
  return {
    ...{ findings, power, tab, tabs, columns },
    ...studyFindings(selection),
    block: block.factors,
    answer: answerOf(selection, block, findings),
    chart: resultsChart(selection, [block], { group: null, bars: block.members[0]!.metric.percent }),
    tasks: block.members.length === 2 ? tasksChart(selection, [block]) : null,
    rows: resultRows(selection, columns),
    comparisons: transferRows(selection),
    sizes: [],
    warnings: [
      ...(await loadGradingFindings(experiment, whole, [block])),
      ...(indexed ? await loadSkillFindings(experiment, whole, block) : []),
    ],
    pass: tab === "pass" ? await passOf(selection, options.k) : null,
  };
}

function allBlocks(selection: Selection, options: Options): Content {
  const { selection: shown, shown: sizes } = oneLibrarySize(selection);
  const cost = options.cost === undefined ? null : costForPage(shown, options.cost);
  const columns = namedColumns(shown, options.columns) ?? (cost ? [cost] : []);
  const blocks = readableBlocks(shown);
  const group = usualGroup(blocks);
  const { across, gaps } = studyFindings(shown);
  const fits = group === null || sideBySide(blocks, group).length <= MOST_PLOTS;
  return {
    ...{ across, gaps, columns, sizes },
    block: null,
    answer: across[0] ? { lead: across[0].headline, support: across[0].detail } : null,
    chart: fits ? resultsChart(shown, blocks, { group, bars: false }) : null,
    tasks: null,
    tab: options.tab === "findings" ? "findings" : "results",
    tabs: ["results", "findings"],
    rows: resultRows(shown, columns),
    comparisons: transferRows(shown),
    findings: [],
    warnings: [],
    power: null,
    pass: null,
  };
}

export async function overviewView(
  experiment: Experiment,
  selection: Selection,
  raw: RawOptions = {},
): Promise<OverviewView> {
  const { scope, tab } = parseOptions(schema, raw);
  const options = { ...analysisOptions(raw), tab };
  const block = scope === "all" ? null : chooseBlock(selection, "largest");
  return {
    blocks: selection.blocks.map(({ factors }) => factors),
    spansBlocks: selection.blocks.length > 0 && readableBlocks(selection).length > 1,
    compare: selection.compare,
    metric: selection.metric,
    columnChoices: selection.study.metrics.filter(({ name }) => name !== selection.metric.name),
    ...(block ? await oneBlock(experiment, selection, block, options) : allBlocks(selection, options)),
  };
}
