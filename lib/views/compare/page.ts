import { metricOf } from "@/lib/analysis/blocks";
import { reselect, type Selection } from "@/lib/analysis/selection";
import { hasTask, idOf } from "@/lib/analysis/tasks/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { factorsKey, valueOf, type Condition, type Factors } from "@/lib/study/condition";
import type { Metric } from "@/lib/study/metric";
import type { RawOptions } from "@/lib/study/options";
import type { Outcomes } from "@/lib/study/study";
import { isMove, type Move } from "@/lib/study/task-list";
import { hasValues } from "../tasks/blocks";
import { cellResult, type CellResult } from "../tasks/grid";
import { listTasks } from "../tasks/matches";
import { compareOptions, comparingNamed, listOptions, resolveList, valuesIn } from "../tasks/options";
import { alignEpisodes, type Alignment } from "./alignment";
import { chooseEpisodes, chooseSides, defaultTasks } from "./choose-sides";
import { notesOn, type EpisodeNotes, type NoteShowing } from "./notes";
import { soughtIn } from "./sought";
import { repeatsOf, stripOf, type RepeatChoice, type Strip } from "./strip";

export interface ConditionChoice {
  condition: Condition;
  compared: string;
  /** Null for a member of the block. Otherwise each factor that a side has to name, with `ABSENT` for none. */
  elsewhere: Factors | null;
}

export interface ComparedSide extends ConditionChoice {
  /** Null when the condition did not run the task, or when its episode is already on the left. */
  repeat: number | null;
  repeats: RepeatChoice[];
  cell: CellResult;
}

export interface CompareView extends EpisodeNotes {
  block: Factors;
  blocks: Factors[];
  /** The name of the compared factor. */
  compare: string;
  metric: Metric;
  taskId: string;
  /** Left, right, and any further columns. */
  sides: ComparedSide[];
  /** Every condition that ran the task, the block's own first. */
  conditions: ConditionChoice[];
  /** Null when no side ran the task. */
  alignment: Alignment | null;
  strip: Strip;
  /** Where the task stands in the list that the user came from, or else among all that both sides ran. */
  list: {
    fromTasks: boolean;
    /** In a list of hurt or helped tasks, each opens on the sides that show it. */
    move: Move | null;
    position: number | null;
    total: number;
    previous: string | null;
    next: string | null;
    /** The ids around this task, in order, so that quick presses of a key can move on before the next page has come. */
    near: string[];
  };
}

const NEAR = 50;

export async function compareView(
  experiment: Experiment,
  given: Selection,
  query: RawOptions,
  showing?: NoteShowing,
): Promise<CompareView> {
  const [asked, typed] = [compareOptions(query), listOptions(query)];
  const selection = comparingNamed(given, [asked.left, asked.right, ...valuesIn(typed)]);
  const { study, compare } = selection;
  const list = resolveList(selection, typed);
  let sides = chooseSides(selection, asked, "largest", list);
  const { block, blocks } = sides;
  const fromTasks = Object.values(list).some((value) => value !== undefined) && hasValues(block, valuesIn(list));
  const tasks = fromTasks ? await listTasks(experiment, selection, block, list) : defaultTasks(block, sides.conditions);
  const idAt = (at: number): string | null => block.benchmark.tasks[tasks[at] ?? -1]?.id ?? null;
  if (fromTasks && asked.task === undefined && tasks.length > 0) {
    const inBlock = reselect(selection, { block: factorsKey(block.factors) });
    sides = chooseSides(inBlock, { ...asked, task: idAt(0)! }, "largest", list);
  }
  const { conditions, task } = sides;
  const index = tasks.indexOf(task);

  const places = chooseEpisodes(sides, asked);
  if (places[0] && places[1] && idOf(places[0]) === idOf(places[1])) places[1] = undefined;
  const shown = places.filter((place) => place !== undefined);
  const absent = conditions.filter((cells) => !hasTask(cells, task)).map(({ compared }) => compared);
  const alignment =
    shown.length > 0 ? await alignEpisodes(experiment, selection, shown, { absent, sought: soughtIn(query) }) : null;

  const members = block.members.map(({ outcomes }) => outcomes);
  const naming = study.factors.map(({ name }) => name).filter((name) => name !== "benchmark" && name !== compare.name);
  const choice = (outcomes: Outcomes): ConditionChoice => ({
    condition: outcomes.condition,
    compared: valueOf(outcomes.condition, compare.name),
    elsewhere: members.includes(outcomes)
      ? null
      : Object.fromEntries(naming.map((name) => [name, valueOf(outcomes.condition, name)])),
  });
  const isOffered = (outcomes: Outcomes): boolean =>
    (outcomes.benchmark === block.benchmark && outcomes.offsets[task + 1]! > outcomes.offsets[task]!) ||
    conditions.some((cells) => cells.outcomes === outcomes);
  return {
    block: block.factors,
    blocks: blocks.map((each) => each.factors),
    compare: compare.name,
    metric: metricOf(block),
    taskId: block.benchmark.tasks[task]!.id,
    sides: conditions.map((cells, at) => ({
      ...choice(cells.outcomes),
      repeat: places[at] ? cells.outcomes.repeat[places[at].at]! : null,
      repeats: repeatsOf(cells, task),
      cell: cellResult(cells, task),
    })),
    conditions: [...new Set([...members, ...study.conditions])].filter(isOffered).map(choice),
    alignment,
    strip: await stripOf(experiment, block, task, shown),
    list: {
      fromTasks,
      move: fromTasks && isMove(list.pattern) ? list.pattern : null,
      position: index === -1 ? null : index + 1,
      total: tasks.length,
      previous: idAt(index - 1),
      next: idAt(index + 1),
      near: tasks.slice(Math.max(0, index - NEAR), index + NEAR + 1).map((each) => block.benchmark.tasks[each]!.id),
    },
    ...(await notesOn(experiment, alignment?.episodes.map((episode) => episode.key) ?? [], showing)),
  };
}
