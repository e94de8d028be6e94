import { setImmediate } from "node:timers/promises";
import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { readTrajectories } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { episodesHolding } from "@/lib/db/trajectory-index";
import { MASK } from "@/lib/secrets/mask";
import type { Outcomes, Study } from "@/lib/study/study";
import { holdsPhrase, parseQuery, wordsOf, type Phrase } from "@/lib/trajectory/phrase";
import { clean, readableTexts } from "@/lib/trajectory/readable";
import { termsOf, termsProve, textsOf } from "@/lib/trajectory/terms";
import { cached } from "../experiment/cache";

const READ_AT_ONCE = 50;

/** For each trajectory, whether its text holds the phrase as it is shown, that is, with secrets masked. */
async function showPhrase(trajectories: readonly string[][], phrase: Phrase): Promise<boolean[]> {
  const holds = (text: string | null): boolean => text !== null && holdsPhrase(text, phrase);
  // Masking costs far more than looking. It can only take a phrase away, unless the phrase is about the mask.
  const isAboutMask = phrase.includes(wordsOf(MASK)[0]!);
  const mayShow = (text: string): boolean => isAboutMask || holds(clean(text));
  const firsts = trajectories.map((texts) => texts.find(mayShow) ?? null);
  const shown = await readableTexts(firsts);
  return Promise.all(
    trajectories.map(
      async (texts, at) =>
        firsts[at] !== null && (holds(shown[at]!) || (await readableTexts(texts.filter(mayShow))).some(holds)),
    ),
  );
}

/**
 * The first `most` of these episodes that hold the phrase, or a few more. The index has no positions, so those that it
 * cannot vouch for are read, once for each version of the experiment.
 */
async function holdingPhrase(
  experiment: Experiment,
  ids: readonly number[],
  phrase: Phrase,
  most = Infinity,
): Promise<number[]> {
  const indexed = await episodesHolding(experiment, termsOf([phrase]));
  const candidates = ids.filter((id) => indexed.has(id));
  if (termsProve(phrase)) return candidates;
  const verdicts = await cached(experiment, ["phrase", phrase], async () => new Map<number, boolean>());
  const holding: number[] = [];
  for (let start = 0; start < candidates.length && holding.length < most; start += READ_AT_ONCE) {
    const some = candidates.slice(start, start + READ_AT_ONCE);
    const unread = some.filter((id) => !verdicts.has(id));
    if (unread.length > 0) {
      const read = await readTrajectories(experiment, unread);
      const shown = await showPhrase(Array.from(read.values(), textsOf), phrase);
      [...read.keys()].forEach((id, at) => verdicts.set(id, shown[at]!));
      await setImmediate();
    }
    holding.push(...some.filter((id) => verdicts.get(id)));
  }
  return holding;
}

export function isTaskId(id: string, query: string): boolean {
  return id.toLowerCase() === query.toLowerCase();
}

export function namesTask({ conditions }: Study, query: string | undefined): boolean {
  const benchmarks = new Set(conditions.map(({ benchmark }) => benchmark));
  return query !== undefined && [...benchmarks].some(({ tasks }) => tasks.some(({ id }) => isTaskId(id, query)));
}

function isOfTask({ outcomes, task }: Place, query: string): boolean {
  return isTaskId(outcomes.benchmark.tasks[task]!.id, query);
}

/** Whether a search finds an episode of these conditions, by its trajectory or by its task's id. */
export async function searchTest(
  experiment: Experiment,
  conditions: readonly Outcomes[],
  query: string,
): Promise<(place: Place) => boolean> {
  const { phrases, parts } = parseQuery(query);
  let found = await episodesHolding(experiment, termsOf([...phrases, ...parts]));
  for (const phrase of phrases.filter((each) => !termsProve(each))) {
    const ids = conditions.flatMap(({ episodeId }) => [...episodeId.filter((id) => found.has(id))]);
    found = new Set(await holdingPhrase(experiment, ids, phrase));
  }
  return (place) => found.has(idOf(place)) || isOfTask(place, query);
}

/**
 * What a search found, best first: the episodes of the task that it names, then exact matches, then the rest. Only the
 * first `most` are sure to be in their places, which spares reading every trajectory for a common phrase.
 */
export async function bestFirst(
  experiment: Experiment,
  places: readonly Place[],
  query: string,
  most: number,
): Promise<Place[]> {
  const { whole } = parseQuery(query);
  const exact = new Set(whole.length > 1 ? await holdingPhrase(experiment, places.map(idOf), whole, most) : []);
  const ranks: Place[][] = [[], [], []];
  for (const place of places) ranks[isOfTask(place, query) ? 0 : exact.has(idOf(place)) ? 1 : 2]!.push(place);
  return ranks.flat();
}
