// Finds the steps that repeat skill text. Three words in a row seed a match, which then grows both ways and may pass
// over one changed word. Each text is read once, and each seed is tried in a bounded number of places.
// A paraphrase is not found. A stock phrase can be linked by chance, most of all when the log lacks the agent's prompt.
import type { Step } from "@/lib/study/episode";
import { getOrSet, memoized } from "@/lib/system/collections";
import { shorten } from "./cut";
import { isRejected, isSkillLoad } from "./markers";
import { excerpt, fillsLines, LONGEST_QUOTATION, titlesOf, wordsIn, type Words } from "./passages";
import { STEP_FIELDS } from "./terms";
import type { Piece } from "./words";

export interface Reading {
  steps: readonly Step[];
  /** The injected skill text. */
  context: string | null;
}

export interface Copy {
  /** From 1. */
  step: number;
  field: "action" | "thought";
  /** The step's own words. */
  words: string;
  /** Whether one of them differs from the skill text's. */
  adapted: boolean;
  /** The skill text, with the repeated words marked. */
  passage: Piece[];
  /** The top-level heading above the passage. */
  title: string | null;
  /** The step that loaded the text; null when it was injected. */
  loadedAt: number | null;
}

const SEED = 3;
/** A whole line, such as a command, needs this many words in common, and any other stretch this many. */
const [LINE_WORDS, PROSE_WORDS] = [4, 10];
const PLACES_PER_SEED = 12;
const LOOK_BACK = 24;
const MOST_COPIES = 20;
const UNKNOWN = -1;

interface Source extends Words {
  loadedAt: number | null;
}

/** The words `first` to `last` of a step's text are those of `source` that lie `shift` further on. */
interface Match {
  source: Source;
  shift: number;
  first: number;
  last: number;
  changed: number | null;
}

const kept = ({ first, last, changed }: Match): number => last - first + Number(changed === null);

function grow({ ids }: Words, at: number, source: Source, shift: number): Match {
  const agrees = (word: number): boolean => word in ids && ids[word] === source.ids[word + shift];
  let [first, last] = [at, at - 1];
  let changed: number | null = null;
  const widen = (): void => {
    while (first > at - LOOK_BACK && agrees(first - 1)) first--;
    while (agrees(last + 1)) last++;
  };
  widen();
  if (agrees(last + 2)) changed = ++last;
  else if (!agrees(first - 1) && agrees(first - 2)) changed = --first;
  widen();
  return { source, shift, first, last, changed };
}

/**
 * The first step that repeats each passage of the skill text that `own` was given or loaded. Words do not count when
 * the task, an earlier observation, or anything that `others` were shown or wrote would explain them.
 */
export function findCopies(own: Reading, others: readonly Reading[], task: string): Copy[] {
  const loaded = own.steps.map((step) => (isSkillLoad(step) && step.observation) || null);
  const injected = others.some(({ context }) => context === own.context) ? null : own.context;
  if (!injected && !loaded.some(Boolean)) return [];

  // Only the agent's own words get a number, since no other word can be part of a match.
  const vocabulary = new Map<string, number>();
  const learn = (word: string): number => getOrSet(vocabulary, word, () => vocabulary.size);
  const written = own.steps.map((step) => ({
    action: wordsIn(isSkillLoad(step) ? "" : step.action, learn),
    thought: wordsIn(step.thought ?? "", learn),
  }));
  const read = (text: string): Words => wordsIn(text, (word) => vocabulary.get(word) ?? UNKNOWN);
  const isNumber = Array.from(vocabulary.keys(), (word) => /^\d+$/.test(word));
  /** One number for `count` words in a row; below 0 if the agent never wrote one of them. */
  const gram = ({ ids }: Words, at: number, count: number): number => {
    let key = 0;
    for (let word = at; word < at + count; word++) {
      if ((ids[word] ?? UNKNOWN) === UNKNOWN) return UNKNOWN;
      key = key * (vocabulary.size + 1) + ids[word]! + 1;
    }
    return key;
  };

  const places = new Map<number, { source: Source; at: number }[]>();
  for (const words of written.flatMap(Object.values<Words>)) {
    for (let at = 0; at + SEED <= words.ids.length; at++) places.set(gram(words, at, SEED), []);
  }
  const addSkillText = (text: string, loadedAt: number | null): void => {
    const source = { ...read(text), loadedAt };
    for (let at = 0; at < source.ids.length; at++) {
      const found = places.get(gram(source, at, SEED));
      if (found && found.length < PLACES_PER_SEED) found.push({ source, at });
    }
  };

  // Single words and pairs of words that are explained. Texts wait until a match needs them, which few runs have.
  const known = new Set<number>();
  const waiting = [
    task,
    ...others.flatMap(({ context, steps }) => [
      context,
      ...steps.flatMap((step) => STEP_FIELDS.map((field) => step[field])),
    ]),
  ];
  const catchUp = (): void => {
    for (const words of waiting.splice(0).map((text) => read(text ?? ""))) {
      words.ids.forEach((_, at) => known.add(gram(words, at, 1)).add(gram(words, at, 2)));
    }
  };

  // The pairs of words in actions that the environment took, at any step, which are simply its grammar.
  const accepted = new Set(
    written.flatMap(({ action }, index) =>
      isRejected(own.steps[index]!) ? [] : action.ids.map((_, at) => gram(action, at, 2)),
    ),
  );

  function counts(words: Words, match: Match, rejected: boolean): boolean {
    const { source, shift, first, last, changed } = match;
    if (kept(match) < LINE_WORDS) return false;
    const [isProse, isLine] = [kept(match) >= PROSE_WORDS, fillsLines(source, first + shift, last + shift)];
    if (!isProse && !isLine) return false;
    catchUp();
    const tells = (word: number): boolean => word !== changed && word <= last && !isNumber[words.ids[word]!];
    const telling = Array.from({ length: last - first + 1 }, (_, word) => first + word).filter(tells);
    const pairs = telling.filter((word) => tells(word + 1)).map((word) => gram(words, word, 2));
    const newPairs = pairs.filter((pair) => !known.has(pair));
    if (telling.length >= LINE_WORDS && telling.some((word) => !known.has(gram(words, word, 1)))) {
      return isLine ? newPairs.length > 0 : newPairs.length >= pairs.length / 2;
    }
    // Few or known words may follow just as well from what the agent saw, unless the environment would have none of them.
    return isLine && rejected && last - first >= LINE_WORDS && newPairs.some((pair) => !accepted.has(pair));
  }

  const titles = memoized(({ text }: Source) => titlesOf(text));
  const titleOf = ({ source, shift, first }: Match): string | null =>
    titles(source).findLast(({ at }) => at <= source.starts[first + shift]!)?.name ?? null;

  const copies: Copy[] = [];
  const linked = new Set<string>();
  if (injected) addSkillText(injected, null);
  own.steps.forEach((step, index) => {
    for (const field of ["action", "thought"] as const) {
      const words = written[index]![field];
      for (let at = 0; at + SEED <= words.ids.length && copies.length < MOST_COPIES; at++) {
        const matches = places.get(gram(words, at, SEED))!.map((place) => grow(words, at, place.source, place.at - at));
        if (matches.length === 0) continue;
        const most = Math.max(...matches.map(kept));
        const longest = matches.filter((match) => kept(match) === most);
        at = Math.max(at, longest[0]!.last - SEED + 1);
        const good = longest.filter((match) => counts(words, match, field === "action" && isRejected(step)));
        if (good.length === 0) continue;
        const said = words.text.slice(words.starts[good[0]!.first], words.ends[good[0]!.last]);
        if (linked.has(said) || copies.at(-1)?.step === index + 1) continue;
        linked.add(said);
        // Several skills may have the same example. The one that the agent has just named is the one that it read.
        const thoughts = `${own.steps[index - 1]?.thought ?? ""}\n${step.thought ?? ""}`;
        const match = good.find((each) => thoughts.includes(titleOf(each) ?? "\0")) ?? good[0]!;
        const { source, shift, first, last, changed } = match;
        copies.push({
          step: index + 1,
          field,
          words: shorten(said, LONGEST_QUOTATION),
          adapted: changed !== null,
          passage: excerpt(source.text, source.starts[first + shift]!, source.ends[last + shift]!),
          title: titleOf(match),
          loadedAt: source.loadedAt,
        });
      }
    }
    if (loaded[index]) addSkillText(loaded[index], index + 1);
    else waiting.push(step.observation);
  });
  return copies;
}
