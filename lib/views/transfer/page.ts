import { z } from "zod";
import { acrossChoices } from "@/lib/analysis/across";
import { metricOf, type Block } from "@/lib/analysis/blocks";
import { caveatsOf } from "@/lib/analysis/findings/caveats";
import { hurtTasks, type HurtTask } from "@/lib/analysis/hurt-tasks";
import { pairingsOf, type Pairing } from "@/lib/analysis/pairing";
import { MATRIX_LIMIT } from "@/lib/analysis/pairs";
import { chooseBlock, narrowTo, type Selection } from "@/lib/analysis/selection";
import { skillEffects } from "@/lib/analysis/subgroups";
import { blockTransfer, type TransferRow } from "@/lib/analysis/transfer";
import type { CategoriesChart } from "@/lib/charts/kinds/categories/chart";
import { tasksChart } from "@/lib/charts/kinds/tasks/build";
import type { TasksChart } from "@/lib/charts/kinds/tasks/chart";
import { transferChart } from "@/lib/charts/kinds/transfer/build";
import type { TransferChart } from "@/lib/charts/kinds/transfer/chart";
import { masked } from "@/lib/secrets/mask";
import type { Factors } from "@/lib/study/condition";
import { valueSpelled, type Factor } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import { NONE } from "@/lib/study/interfaces";
import type { Metric } from "@/lib/study/metric";
import { requireNamed } from "@/lib/study/names";
import type { RawOptions } from "@/lib/study/options";
import { analysisOptions, pageNumber, parseOptions } from "@/lib/study/parse-options";
import { skillsTable } from "@/lib/tables/definitions/skills";
import { transferTable } from "@/lib/tables/definitions/transfer";
import { comparedPath, DIFFERENCE_PATHS, MOVEMENT_PATHS, showTable, type ShownTable } from "@/lib/tables/shown";
import { subgroupRows } from "@/lib/tables/subgroups";
import { loadGradingFindings } from "../checks/grading";
import type { Experiment } from "../experiment/open";
import { pageOf } from "../tasks/matches";
import { allBlocksView, type AllBlocksView } from "./all-blocks";
import { breakdownOf, pairsChart, type Breakdown } from "./breakdown";

const HURT_PAGE_SIZE = 10;
const SKILLS_EACH_WAY = 6;
const TASK_TEXT_SHOWN = 240;

const TABS = ["hurt", "tasks", "breakdown", "skills", "pairs", "table"] as const;
export type TransferTab = (typeof TABS)[number];

const schema = z.object({
  interface: z.string().optional(),
  page: pageNumber,
  scope: z.enum(["all"]).optional(),
  tab: z.enum(TABS).optional(),
});

export interface ListedTask extends Omit<HurtTask, "task"> {
  id: string;
  text: string | null;
  category: string | null;
}

export interface BlockTransferView {
  factors: Factors;
  compare: string;
  metric: Metric;
  /** Its compared values, the baseline included. */
  members: string[];
  rows: TransferRow[];
  table: ShownTable;
  /** Null when no task is paired. */
  chart: TransferChart | null;
  /** Those that the data fills, and the open one. */
  tabs: TransferTab[];
  tab: TransferTab | null;
  /** Only while its tab is open. */
  tasks: TasksChart | null;
  /** The compared value that the hurt tasks and skills are narrowed to. */
  focus: string | null;
  hurt: { rows: ListedTask[]; total: number; page: number; pageSize: number };
  breakdown: Breakdown | null;
  /** The falls and then the rises with the strongest evidence: `shown` of `total`. */
  skills: { table: ShownTable; shown: number; total: number };
  /** Only while its tab is open, and there are few enough members for a matrix. */
  pairs: CategoriesChart | null;
  caveats: Finding[];
}

export interface TransferView {
  compare: Factor;
  baseline: string;
  blocks: Factors[];
  /** At most one of these is set, and neither when there is only the baseline. */
  block: BlockTransferView | null;
  all: AllBlocksView | null;
}

async function hurtPage(block: Block, pairings: Pairing[], wanted: number): Promise<BlockTransferView["hurt"]> {
  const { items, ...paging } = pageOf(hurtTasks(pairings), wanted, HURT_PAGE_SIZE);
  const rows = items.map(async ({ task, ...harms }) => {
    const { id, text, attributes } = block.benchmark.tasks[task]!;
    // Masking comes first, since a key that is cut short is no longer recognised.
    return {
      id,
      category: attributes.category ?? null,
      text: text && (await masked(text)).slice(0, TASK_TEXT_SHOWN),
      ...harms,
    };
  });
  return { ...paging, rows: await Promise.all(rows) };
}

function skillsOf(selection: Selection, block: Block, focus: string | null): BlockTransferView["skills"] {
  const all = skillEffects(block, selection.study.skillSets).filter((row) => (focus ?? row.compared) === row.compared);
  const paired = new Map(blockTransfer(block).map((row) => [row.compared, row.delta.n]));
  const telling = all.filter((row) => row.delta.n < paired.get(row.compared)!);
  const rows = [true, false].flatMap((falling) =>
    telling.filter(({ delta }) => delta.mean! < 0 === falling).slice(0, SKILLS_EACH_WAY),
  );
  const paths = ["skill", comparedPath(selection), ...MOVEMENT_PATHS, ...DIFFERENCE_PATHS];
  return {
    table: showTable(skillsTable(selection, subgroupRows(block, rows)), paths),
    shown: rows.length,
    total: all.length,
  };
}

const TABLE_PATHS = [
  ...["tasks", ...DIFFERENCE_PATHS, "relative", "relative_low", "rose", "fell"],
  ...["helped", "helped_of_failures", "hurt", "hurt_of_successes"],
];

async function blockView(selection: Selection, block: Block, raw: RawOptions): Promise<BlockTransferView> {
  const { interface: typed, page, tab: named } = parseOptions(schema, raw);
  const { by, across } = analysisOptions(raw);
  const rows = blockTransfer(block);
  const asked = typed && valueSpelled(selection.compare, typed);
  const focus = rows.find((row) => row.compared === asked)?.compared ?? null;
  const pairings = pairingsOf(block).filter(({ cells }) => (focus ?? cells.compared) === cells.compared);
  const byChance = rows.some((row) => row.hurtByChance !== null) ? ["hurt_by_chance"] : [];
  const paired = rows.some(({ delta }) => delta.n > 0);
  const breakdown = breakdownOf(selection, block, by ?? across);
  const skills = skillsOf(selection, block, focus);
  const filled = {
    ...{ hurt: paired, tasks: paired, table: paired },
    breakdown: breakdown !== null,
    // Where the interface is `none` throughout, no skill was shown on either side.
    skills: skills.shown > 0 && block.factors.interface !== NONE,
    pairs: block.members.length > (paired ? 2 : 1),
  };
  const tabs = TABS.filter((name) => filled[name]);
  const hurt = await hurtPage(block, pairings, page);
  const implied = (by ?? across) ? "breakdown" : hurt.total === 0 && focus === null && "tasks";
  const tab = tabs.find((name) => name === (named ?? implied)) ?? tabs[0] ?? null;
  return {
    ...{ rows, focus, tabs, tab, hurt, breakdown, skills },
    factors: block.factors,
    compare: selection.compare.name,
    metric: metricOf(block),
    members: block.members.map(({ compared }) => compared),
    table: showTable(transferTable(selection, rows), [comparedPath(selection), ...TABLE_PATHS, ...byChance]),
    chart: paired ? transferChart(selection, rows, true) : null,
    tasks: tab === "tasks" ? tasksChart(selection, [block]) : null,
    pairs: tab === "pairs" && block.members.length <= MATRIX_LIMIT ? pairsChart(selection, block) : null,
    caveats: caveatsOf(narrowTo(selection, [block])),
  };
}

export async function transferView(selection: Selection, raw: RawOptions = {}): Promise<TransferView> {
  const { study, blocks, compare, baseline } = selection;
  const { by, across } = analysisOptions(raw);
  const asked = across ?? by;
  const named =
    asked === undefined || asked === "category"
      ? undefined
      : requireNamed("attribute or factor", [...study.attributes, ...study.factors], asked);
  const factor = acrossChoices(selection).find((each) => each === named);
  const block = chooseBlock(selection, "largest");
  const all = block !== null && (parseOptions(schema, raw).scope === "all" || factor !== undefined);
  return {
    compare,
    baseline,
    blocks: blocks.map(({ factors }) => factors),
    block: block && !all ? await blockView(selection, block, raw) : null,
    all: all ? allBlocksView(selection, factor) : null,
  };
}

/** The view, with the caveat that only the stored checks can give. */
export async function loadTransferView(
  experiment: Experiment,
  selection: Selection,
  raw: RawOptions,
): Promise<TransferView> {
  const view = await transferView(selection, raw);
  const blocks = selection.blocks.filter(({ factors }) => !view.block || factors === view.block.factors);
  (view.block ?? view.all)?.caveats.unshift(...(await loadGradingFindings(experiment, selection, blocks)));
  return view;
}
