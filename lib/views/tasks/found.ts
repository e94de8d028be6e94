import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { readTrajectories } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { episodesHolding } from "@/lib/db/trajectory-index";
import { MASK } from "@/lib/secrets/mask";
import type { Outcomes, Study } from "@/lib/study/study";
import { giveWay } from "@/lib/system/turns";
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

/** The first `most` of these episodes that hold a phrase, or a few more. */
type PhraseFinder = (ids: readonly number[], most?: number) => Promise<number[]>;

/** The index has no positions, so what it cannot vouch for is read, once for each version of the experiment. */
async function phraseFinder(experiment: Experiment, phrase: Phrase): Promise<PhraseFinder> {
  const indexed = await episodesHolding(experiment, termsOf([phrase]));
  if (termsProve(phrase)) return async (ids) => ids.filter((id) => indexed.has(id));
  const verdicts = await cached(experiment, ["phrase", phrase], async () => new Map<number, boolean>());
  return async (ids, most = Infinity) => {
    const candidates = ids.filter((id) => indexed.has(id));
    const holding: number[] = [];
    for (let start = 0; start < candidates.length && holding.length < most;) {
      const some = candidates.slice(start, start + Math.min(READ_AT_ONCE, most + start));
      const unread = some.filter((id) => !verdicts.has(id));
      if (unread.length > 0) {
        const read = await readTrajectories(experiment, unread);
        const shown = await showPhrase(Array.from(read.values(), textsOf), phrase);
        [...read.keys()].forEach((id, at) => verdicts.set(id, shown[at]!));
        await giveWay();
      }
      holding.push(...some.filter((id) => verdicts.get(id)));
      start += some.length;
    }
    return holding;
  };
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
    found = new Set(await (await phraseFinder(experiment, phrase))(ids));
  }
  return (place) => found.has(idOf(place)) || isOfTask(place, query);
}

/** Sorts what a search found. Only the first `most` are sure to be in their places, which spares reading the others. */
export type Ranking = (places: readonly Place[], most: number) => Promise<{ ranked: Place[]; best: number }>;

/** The episodes of the task that a search names come first, then exact matches. `best` counts those that it met. */
export async function searchRanking(experiment: Experiment, query: string): Promise<Ranking> {
  const { whole } = parseQuery(query);
  const find = whole.length > 1 ? await phraseFinder(experiment, whole) : null;
  return async (places, most) => {
    const exact = new Set(await find?.(places.map(idOf), most));
    const ranks: Place[][] = [[], [], []];
    for (const place of places) ranks[isOfTask(place, query) ? 0 : exact.has(idOf(place)) ? 1 : 2]!.push(place);
    return { ranked: ranks.flat(), best: places.length - ranks[2]!.length };
  };
}
