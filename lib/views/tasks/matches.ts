import type { Block } from "@/lib/analysis/blocks";
import type { Cells } from "@/lib/analysis/cells";
import type { Selection } from "@/lib/analysis/selection";
import { cellPlaces, hasTask } from "@/lib/analysis/tasks/episodes";
import { memberNamed, taskRank, tasksShowing } from "@/lib/analysis/tasks/patterns";
import type { Experiment } from "@/lib/db/experiments";
import { valueOf } from "@/lib/study/condition";
import type { Study, Task } from "@/lib/study/study";
import { isMove, type ListOptions } from "@/lib/study/task-list";
import { holdsPhrase, parseQuery, type Phrase, type SearchQuery } from "@/lib/trajectory/phrase";
import { cached } from "../experiment/cache";
import { preferring } from "./blocks";
import { episodeTest } from "./episode-test";
import { searchRanking } from "./found";

/** The selected tasks that these conditions of one benchmark ran and that the list's category and skill allow, in order. */
export function tasksAllowed(study: Study, members: readonly Cells[], list: ListOptions): number[] {
  const { category, by = "category", skill } = list;
  const { tasks } = members[0]!.outcomes.benchmark;
  const listing = skill === undefined ? null : study.skillSets.map((skills) => skills.includes(skill));
  const offers = (member: Cells, task: number): boolean =>
    listing
      ? cellPlaces(member, task).some(({ outcomes, at }) => listing[outcomes.skillSet[at]!])
      : hasTask(member, task);
  // A skill's effect under one member is measured on the tasks where that member had it.
  const offering = preferring(
    members,
    ({ compared, outcomes }) =>
      listing !== null && compared === list.interface && outcomes.skillSet.some((set) => study.skillSets[set]?.length),
  );
  return [...tasks.keys()].filter(
    (task) =>
      (category === undefined || valueOf(tasks[task]!.attributes, by) === category) &&
      offering.some((member) => offers(member, task)),
  );
}

/** The tasks that a list selects, apart from what it asks of single episodes. */
export function patternTasks(study: Study, block: Block, list: ListOptions): readonly number[] {
  return tasksShowing(block, tasksAllowed(study, block.members, list), list);
}

/** Outside quotes, part of a word will do. */
function taskIsNamed({ id, text }: Task, { phrases, loose }: SearchQuery): boolean {
  const own = `${id} ${text ?? ""}`.toLowerCase();
  const holds = (phrase: Phrase): boolean => holdsPhrase(id, phrase) || holdsPhrase(text ?? "", phrase);
  return (
    phrases.length + loose.length > 0 && loose.every((part) => own.includes(part.toLowerCase())) && phrases.every(holds)
  );
}

/** Whether a list selects single episodes, and tasks only through them. */
export function asksOfEpisodes({ q, tag, marker, behaviour, parts }: ListOptions): boolean {
  return (q ?? tag ?? marker ?? behaviour ?? parts) !== undefined;
}

/** Whether all that a list says of its value of the compared factor is its name. It then holds the tasks behind its mean. */
function listsScored(list: ListOptions): boolean {
  return list.interface !== undefined && (list.pattern ?? list.of) === undefined && !asksOfEpisodes(list);
}

/** The tasks of a block that a list selects, in its order. A search also finds a task by its id or text. */
export function listTasks(
  experiment: Experiment,
  selection: Selection,
  block: Block,
  list: ListOptions,
): Promise<readonly number[]> {
  const { study, compare, options } = selection;
  return cached(experiment, ["task-list", block.factors, options, list], async () => {
    const { q, sort = "disagreement" } = list;
    const whose = list.of ?? list.interface;
    const members = whose === undefined ? block.members : [memberNamed(block, compare, whose)];
    const test = await episodeTest(experiment, study, block, list);
    const testBesidesSearch =
      q === undefined ? test : await episodeTest(experiment, study, block, { ...list, q: undefined });
    const query = q === undefined ? null : parseQuery(q);
    const hasMatch = (task: number): boolean => {
      if (listsScored(list)) return members[0]!.episodes[task]! > 0;
      const own = query && taskIsNamed(block.benchmark.tasks[task]!, query) ? testBesidesSearch : test;
      return !own || members.some((member) => cellPlaces(member, task).some(own));
    };
    const found = patternTasks(study, block, list).filter(hasMatch);
    if (isMove(list.pattern) && sort === "disagreement") return found;
    const rank = taskRank(block, sort);
    const sorted = found
      .map((task) => ({ task, rank: rank(task) }))
      .sort((left, right) => right.rank - left.rank || left.task - right.task)
      .map(({ task }) => task);
    if (q === undefined || sort !== "disagreement") return sorted;

    // In the usual order, tasks with an exact match come first.
    const ranking = await searchRanking(experiment, q);
    const [exact, others]: [number[], number[]] = [[], []];
    for (const task of sorted) {
      const places = members.flatMap((member) => cellPlaces(member, task).filter(test!));
      ((await ranking(places, 1)).best > 0 ? exact : others).push(task);
    }
    return [...exact, ...others];
  });
}

export interface Paged {
  /** From 1. A page past the end is the last one. */
  page: number;
  pageSize: number;
  total: number;
}

export function pageOf<Item>(items: readonly Item[], wanted: number, pageSize: number): Paged & { items: Item[] } {
  const page = Math.max(1, Math.min(wanted, Math.ceil(items.length / pageSize)));
  return { page, pageSize, total: items.length, items: items.slice((page - 1) * pageSize, page * pageSize) };
}
