import { tasksOf, type Block } from "@/lib/analysis/blocks";
import type { Cells } from "@/lib/analysis/cells";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { chooseBlock, type Choosing, type Selection } from "@/lib/analysis/selection";
import { cellPlaces, hasTask, type Place } from "@/lib/analysis/tasks/episodes";
import { memberNamed } from "@/lib/analysis/tasks/patterns";
import { defaultSides, pickEpisode, sidesOnTask, tasksByGap, tellingPicks } from "@/lib/analysis/tasks/sides";
import { factorsKey } from "@/lib/study/condition";
import { noSuch } from "@/lib/study/names";
import { shownName, type Benchmark } from "@/lib/study/study";
import { SIDES, type CompareOptions, type ListOptions } from "@/lib/study/task-list";
import { memoized } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { isNamed, preferring } from "../tasks/blocks";
import { spelled } from "../tasks/options";
import { sideCondition, sideFilters } from "./side-condition";

export interface Sides {
  block: Block;
  /** The blocks in which the same comparison can be made. */
  blocks: Block[];
  /** Left, right, and any further columns. */
  conditions: Cells[];
  task: number;
}

// Every step through a list of tasks asks for the same order.
const byGap = memoized((winner: Cells) => memoized((loser: Cells) => tasksByGap(winner, loser)));

/** The block's tasks that the left and right sides both ran, those that a condition loses first. */
export function defaultTasks(block: Block, [left, right]: readonly Cells[]): number[] {
  const selected = new Set(tasksOf(block));
  const tasks = left === block.baseline ? byGap(left)(right!) : byGap(right!)(left!);
  return tasks.filter((task) => selected.has(task));
}

const SUGGESTIONS = 5;

function unknownTask(blocks: readonly Block[], id: string): string {
  const ids = new Set(
    [...new Set(blocks.map((block) => block.benchmark))].flatMap(({ tasks }) => tasks.map((task) => task.id)),
  );
  const near = [...ids].filter((other) => other !== id && other.toLowerCase().includes(id.toLowerCase()));
  const hint = near.length > 0 ? ` These have it in their id:\n  ${near.slice(0, SUGGESTIONS).join("\n  ")}` : "";
  return `No episode within the filters has the task "${id}".${hint}`;
}

/** A page falls back from a block that the filters have dropped, and a command refuses it. */
function blocksToTry(selection: Selection, choosing: Choosing): Block[] {
  const all = readableBlocks(selection);
  if (all.length === 0) throw new UserError("No episode matches the filters.", 404);
  if (choosing === "largest" || selection.options.block === undefined) return all;
  const named = all.filter((block) => isNamed(selection, block));
  if (named.length > 0) return named;
  throw noSuch(
    "block",
    selection.options.block,
    all.map(({ factors }) => factorsKey(factors)),
  );
}

/** `list` is the one that the task was opened from, if any. */
export function chooseSides(
  selection: Selection,
  asked: CompareOptions,
  choosing: Choosing,
  list?: ListOptions,
): Sides {
  const all = blocksToTry(selection, choosing);
  const taskId = asked.task && shownName(selection.study, asked.task);
  const indexIn = memoized(({ tasks }: Benchmark) => tasks.findIndex(({ id }) => id === taskId));
  const ran = (cells: Cells): boolean => asked.task === undefined || hasTask(cells, indexIn(cells.outcomes.benchmark));
  const withTask = all.filter(({ members }) => members.some(ran));
  if (withTask.length === 0) throw new UserError(unknownTask(all, asked.task!), 404);

  const filters = SIDES.map((side) => sideFilters(selection, side, asked));
  const [left, right] = SIDES.map(
    (side, index) => spelled(selection, asked[side]) ?? filters[index]!.get(selection.compare.name)?.[0],
  );
  // A side's repeat or filters are meant for a side that is known beforehand.
  const isFixed = SIDES.some(
    (side, index) => filters[index]!.size > 0 || (asked[`${side}_repeat`] !== undefined && asked[side] === undefined),
  );
  let refusal: unknown;
  const options = withTask.flatMap((block) => {
    try {
      const values =
        asked.task === undefined || isFixed
          ? defaultSides(block, { left, right })
          : sidesOnTask(block, indexIn(block.benchmark), { left, right }, list);
      const pair = values.map((value, index) => sideCondition(selection, block, value, filters[index]!));
      const more = (asked.also ?? []).map((name) => memberNamed(block, selection.compare, spelled(selection, name)!));
      return [{ block, conditions: [...pair, ...new Set(more.filter((member) => !pair.includes(member)))] }];
    } catch (error) {
      refusal ??= error;
      return [];
    }
  });
  if (options.length === 0) throw refusal;

  const named = preferring(options, ({ block }) => isNamed(selection, block));
  const paired = preferring(named, ({ block }) => block.members.length > 1);
  const complete = preferring(paired, ({ conditions }) => conditions.every(ran));
  // Blocks that share a baseline give the same episodes when only that is asked for, which leaves nothing to choose.
  const distinct = complete.filter(
    (option, index) =>
      index ===
      complete.findIndex(({ conditions }) =>
        conditions.every((each, at) => each.outcomes === option.conditions[at]?.outcomes),
      ),
  );
  const block = chooseBlock(
    selection,
    choosing,
    distinct.map((option) => option.block),
  )!;
  const { conditions } = distinct.find((option) => option.block === block)!;
  const task =
    asked.task === undefined
      ? (defaultTasks(block, conditions)[0] ??
        tasksOf(block).find((each) => conditions.some((cells) => hasTask(cells, each))))
      : indexIn(block.benchmark);
  if (task === undefined) throw new UserError("Neither side ran a task within the filters.", 404);
  return { block, blocks: options.map((option) => option.block), conditions, task };
}

/**
 * The repeats that were asked for, and otherwise those that show how the sides differ. One condition on both sides
 * gives two of its repeats.
 */
export function chooseEpisodes({ conditions, task }: Sides, asked: CompareOptions): (Place | undefined)[] {
  const places = conditions.map((cells, index) => {
    const repeat = [asked.left_repeat, asked.right_repeat][index];
    const cell = cellPlaces(cells, task);
    if (repeat === undefined || cell.length === 0) return undefined;
    const repeats = cell.map(({ outcomes, at }) => outcomes.repeat[at]);
    if (repeats.includes(repeat)) return cell[repeats.indexOf(repeat)];
    const choices = repeats.slice(0, 20).join(", ");
    throw new UserError(`"${cells.compared}" has no repeat ${repeat} of this task. Choose from: ${choices}.`, 404);
  });
  const picks = tellingPicks(conditions[0]!, conditions[1]!, task);
  conditions.forEach((cells, index) => {
    places[index] ??= pickEpisode(cells, task, picks[index] ?? "typical", places[1 - index]);
  });
  return places;
}
