import type { Block } from "@/lib/analysis/blocks";
import { homeFinder } from "@/lib/analysis/results";
import type { Selection } from "@/lib/analysis/selection";
import { cellPlaces, idOf, type Place } from "@/lib/analysis/tasks/episodes";
import type { Experiment } from "@/lib/db/experiments";
import type { Factors } from "@/lib/study/condition";
import type { Step } from "@/lib/study/episode";
import type { ListOptions } from "@/lib/study/task-list";
import { groupBy } from "@/lib/system/collections";
import { shorten } from "@/lib/trajectory/cut";
import { asPhrase, parseQuery } from "@/lib/trajectory/phrase";
import { bestMatch, markQuery, type Match } from "@/lib/trajectory/terms";
import type { Piece } from "@/lib/trajectory/words";
import { readCards, readSteps, type EpisodeCard } from "../compare/episode-cards";
import { tagsByEpisode } from "../experiment/tags";
import { behaviourAsked, behaviourFinder } from "./behaviour-test";
import { episodeTest } from "./episode-test";
import { isTaskId, searchRanking } from "./found";
import { patternTasks, tasksAllowed } from "./matches";

export function needsBlock({ pattern, parts, versus }: ListOptions): boolean {
  return (pattern ?? parts ?? versus) !== undefined;
}

/**
 * The episodes that a list selects, by task and then by condition. Listing pools nothing, so without a block it covers
 * every condition within the filters.
 */
async function selectedEpisodes(
  experiment: Experiment,
  { study, conditions, filters, compare }: Selection,
  block: Block | null,
  list: ListOptions,
): Promise<Place[]> {
  const whose = list.of ?? list.interface;
  // A baseline that the filters keep only for comparing is not among what was asked for.
  const wanted = whose === undefined ? filters.factors.get(compare.name) : [whose];
  const test = await episodeTest(experiment, study, block, list);
  const places: Place[] = [];
  for (const group of block ? [block.members] : groupBy(conditions, ({ outcomes }) => outcomes.benchmark).values()) {
    const members = group.filter(({ compared }) => wanted?.includes(compared) ?? true);
    for (const task of block ? patternTasks(study, block, list) : tasksAllowed(study, group, list)) {
      for (const member of members) {
        for (const place of cellPlaces(member, task)) if (!test || test(place)) places.push(place);
      }
    }
  }
  return places;
}

/** The same, with a search's best hits first. The caller shows none beyond the first `most`. */
export async function findEpisodes(
  experiment: Experiment,
  selection: Selection,
  block: Block | null,
  list: ListOptions,
  most = Infinity,
): Promise<Place[]> {
  const places = await selectedEpisodes(experiment, selection, block, list);
  if (list.q === undefined) return places;
  return (await (await searchRanking(experiment, list.q))(places, most)).ranked;
}

export interface ListedEpisode extends EpisodeCard {
  /** The block in which Compare opens it. */
  block: Factors;
  tags: string[];
  /** The step that the search or marker found, from 1, and the text there. */
  step: number | null;
  snippet: Piece[];
  /** Whether it holds the whole search as a phrase. */
  exact: boolean;
  /** What its links ask to be marked. For an exact match that is the phrase alone, so the page scrolls to it. */
  marking: string | undefined;
}

const SNIPPET_LENGTH = 200;

/** What happened at a step, from 1. */
function matchAt(steps: readonly Step[], step: number): Match | null {
  const { action, observation } = steps[step - 1] ?? {};
  if (action === undefined) return null;
  const parts = [action, observation].flatMap((part) => (part ? shorten(part, SNIPPET_LENGTH / 2) : []));
  return { step, snippet: parts.join(" → ").replace(/\s+/g, " "), exact: false };
}

export async function describeEpisodes(
  experiment: Experiment,
  selection: Selection,
  places: readonly Place[],
  list: ListOptions,
  block: Block | null,
): Promise<ListedEpisode[]> {
  const { q } = list;
  const stepOf =
    behaviourAsked(list) === undefined ? null : await behaviourFinder(experiment, selection.study, block, list);
  const inSteps = q !== undefined || stepOf !== null;
  const trajectories = inSteps ? await readSteps(experiment, places) : [];
  const homeOf = homeFinder(selection);
  const tags = await tagsByEpisode(experiment);
  return (await readCards(experiment, selection, places)).map((card, index) => {
    const steps = trajectories[index];
    const found = steps && (q === undefined ? matchAt(steps, stepOf!(places[index]!)) : bestMatch(steps, q));
    // Stray words of a task's id say nothing about its episodes.
    const match = q !== undefined && isTaskId(card.taskId, q) && !found?.exact ? null : found;
    const exact = match?.exact ?? false;
    return {
      ...card,
      block: block?.factors ?? homeOf(places[index]!.cells),
      tags: tags.get(idOf(places[index]!)) ?? [],
      step: match?.step ?? null,
      snippet: match ? markQuery(match.snippet, q ?? "") : [],
      exact,
      marking: exact && parseQuery(q!).whole.length > 1 ? asPhrase(q!) : q,
    };
  });
}

/** The best hit of a search on each of these tasks that has one. */
export async function bestHits(
  experiment: Experiment,
  selection: Selection,
  block: Block,
  tasks: readonly number[],
  list: ListOptions,
): Promise<ListedEpisode[]> {
  if (list.q === undefined) return [];
  const wanted = new Set(tasks);
  const found = (await selectedEpisodes(experiment, selection, block, list)).filter(({ task }) => wanted.has(task));
  const rank = await searchRanking(experiment, list.q);
  const firsts: Place[] = [];
  for (const own of groupBy(found, ({ task }) => task).values()) firsts.push((await rank(own, 1)).ranked[0]!);
  return (await describeEpisodes(experiment, selection, firsts, list, block)).filter(({ step }) => step !== null);
}
