import { z } from "zod";
import { metricOf, tasksOf, type Block } from "@/lib/analysis/blocks";
import { meanOf } from "@/lib/analysis/means";
import { movement } from "@/lib/analysis/pairing";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { chooseBlock, type Selection } from "@/lib/analysis/selection";
import { hasTask } from "@/lib/analysis/tasks/episodes";
import { memberNamed, pairingsNamed, taskRank } from "@/lib/analysis/tasks/patterns";
import { defaultSides } from "@/lib/analysis/tasks/sides";
import type { Experiment } from "@/lib/db/experiments";
import { valueOf, type Factors } from "@/lib/study/condition";
import type { Estimate } from "@/lib/study/estimate";
import { ABSENT, type Attribute } from "@/lib/study/factor";
import { compareNames } from "@/lib/study/interfaces";
import type { Metric } from "@/lib/study/metric";
import type { RawOptions } from "@/lib/study/options";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import type { Study } from "@/lib/study/study";
import { isMove, type ListOptions } from "@/lib/study/task-list";
import { memoized } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { modelsByTag } from "../causes/stored";
import { knownTags, tagsByEpisode } from "../experiment/tags";
import { hasValues, isNamed, preferring } from "./blocks";
import { bestHits, describeEpisodes, findEpisodes, needsBlock, type ListedEpisode } from "./episode-list";
import { unindexedCount } from "./episode-test";
import { namesTask } from "./found";
import { gridRows, type GridRow } from "./grid";
import { asksOfEpisodes, listTasks, pageOf, patternTasks, type Paged } from "./matches";
import { attributeOf, comparingNamed, listOptions, resolveList, valuesIn } from "./options";

const TASKS_PER_PAGE = 50;
const EPISODES_PER_PAGE = 25;
const MOST_CHOICES = 2000;

const layoutSchema = z.object({ view: z.enum(["grid", "episodes"]).optional(), page: pageNumber });

export type TasksContent =
  | ({ view: "grid"; items: GridRow[]; hits: ListedEpisode[] } & Paged)
  | ({ view: "episodes"; items: ListedEpisode[] } & Paged);

export interface TasksView {
  block: Factors;
  /** Those in which the same list can be made. */
  blocks: Factors[];
  /** The name of the compared factor, and the block's values of it. */
  compare: string;
  values: string[];
  baseline: string | null;
  metric: Metric;
  list: ListOptions;
  /** The name of the attribute that the list's `category` is a value of. */
  attribute: string;
  /** The two values that opening a task compares. */
  sides: [string, string];
  /** The block's tasks, those on which its members disagree, and those listed. */
  counts: { all: number; disagreeing: number; listed: number };
  /** For the hurt or helped tasks of one member: the count by shares of episode pairs, which Transfer sets against chance. */
  byPairs: number | null;
  /** The mean of the list's member over all its tasks. `passed` counts them when each is one plain pass or failure. */
  score: { reward: Estimate; passed: number | null } | null;
  /** Whether a list of episodes keeps to the block. */
  inOneBlock: boolean;
  /** The tags that are model-labelled, with their models. */
  modelTags: [tag: string, models: string[]][];
  /** Whether the search is the id of a task. */
  namesTask: boolean;
  choices: { categories: string[]; skills: string[]; tags: string[] };
  unindexed: number;
  content: TasksContent;
}

const countsOf = memoized((block: Block) => {
  const all = tasksOf(block).filter((task) => block.members.some((member) => hasTask(member, task)));
  const disagreement = taskRank(block, "disagreement");
  return { all: all.length, disagreeing: all.filter((task) => disagreement(task) > 0).length };
});

const skillsOf = memoized((skillSets: Study["skillSets"]) =>
  memoized(({ members }: Block) => {
    const sets = new Set(members.flatMap(({ outcomes }) => [...new Set(outcomes.skillSet)]));
    return [...new Set([...sets].flatMap((set) => skillSets[set] ?? []))].sort(compareNames).slice(0, MOST_CHOICES);
  }),
);

function categoriesOf(block: Block, { name, values }: Attribute): string[] {
  const present = new Set(tasksOf(block).map((task) => valueOf(block.benchmark.tasks[task]!.attributes, name)));
  const own = values.filter((value) => present.has(value)).slice(0, MOST_CHOICES);
  return own.length > 0 && present.has(ABSENT) ? [...own, ABSENT] : own;
}

function sidesOf(block: Block, { interface: chosen, versus }: ListOptions): [string, string] {
  const other = versus ?? block.baseline?.compared;
  return defaultSides(
    block,
    chosen === undefined || chosen === other ? { left: chosen } : { left: other, right: chosen },
  );
}

function scoreOf({ members }: Block, list: ListOptions): TasksView["score"] {
  const cells = members.find(({ compared }) => compared === list.interface);
  if (!cells) return null;
  const reward = meanOf(cells);
  const plain = reward.method === "wilson" && cells.metric.kind === "reward";
  return { reward, passed: plain ? Math.round(reward.mean! * reward.n) : null };
}

function countByPairs(study: Study, block: Block, list: ListOptions): number | null {
  if (!isMove(list.pattern) || list.interface === undefined || asksOfEpisodes(list)) return null;
  const [pairing] = pairingsNamed(block, list.interface);
  return pairing ? movement(pairing, patternTasks(study, block, { ...list, pattern: "paired" }))[list.pattern] : null;
}

/** A block's tasks as a grid, or its episodes as a list. */
export async function tasksView(experiment: Experiment, given: Selection, query: RawOptions): Promise<TasksView> {
  const { view, page } = parseOptions(layoutSchema, query);
  const typed = listOptions(query);
  const selection = comparingNamed(given, valuesIn(typed));
  const { study, compare } = selection;
  const list = resolveList(selection, typed);
  const suited = preferring(readableBlocks(selection), (each) => hasValues(each, valuesIn(list)));
  const among = preferring(suited, (each) => each.members.length > 1 || isNamed(selection, each));
  const block = chooseBlock(selection, "largest", among);
  if (!block) throw new UserError("No episode matches the filters.", 404);
  for (const value of valuesIn(list)) memberNamed(block, compare, value);
  const inOneBlock = needsBlock(list) || isNamed(selection, block);
  const tasks = await listTasks(experiment, selection, block, list);

  async function content(chosen: Block): Promise<TasksContent> {
    if (view === "episodes" || (!view && asksOfEpisodes(list))) {
      const within = inOneBlock ? chosen : null;
      const places = await findEpisodes(experiment, selection, within, list, page * EPISODES_PER_PAGE);
      const found = pageOf(places, page, EPISODES_PER_PAGE);
      // A search that no trajectory answers may still name a task.
      if (view || found.total > 0 || tasks.length === 0) {
        const items = await describeEpisodes(experiment, selection, found.items, list, within);
        return { view: "episodes", ...found, items };
      }
    }
    const found = pageOf(tasks, page, TASKS_PER_PAGE);
    const hits = await bestHits(experiment, selection, chosen, found.items, list);
    return {
      view: "grid",
      ...found,
      hits,
      items: await gridRows(chosen, found.items, await tagsByEpisode(experiment)),
    };
  }

  const attribute = attributeOf(study, list);
  return {
    block: block.factors,
    blocks: suited.map((each) => each.factors),
    compare: compare.name,
    values: block.members.map(({ compared }) => compared),
    baseline: block.baseline?.compared ?? null,
    metric: metricOf(block),
    list,
    attribute: attribute.name,
    sides: sidesOf(block, list),
    counts: { ...countsOf(block), listed: tasks.length },
    byPairs: countByPairs(study, block, list),
    score: scoreOf(block, list),
    inOneBlock,
    modelTags: [...(await modelsByTag(experiment))],
    namesTask: namesTask(study, list.q),
    choices: {
      categories: categoriesOf(block, attribute),
      skills: skillsOf(study.skillSets)(block),
      tags: await knownTags(experiment),
    },
    unindexed: await unindexedCount(experiment),
    content: await content(block),
  };
}
