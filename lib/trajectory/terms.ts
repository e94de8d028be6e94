import { sum } from "@/lib/stats/sample";
import type { Step } from "@/lib/study/episode";
import { cut } from "./cut";
import { holdsPhrase, parseQuery, wordsOf, wordSpans, type Phrase, type WordSpan } from "./phrase";
import { joinPieces, type Piece } from "./words";

const LONGEST_WORD = 31;
// Never part of a word, and not ASCII, so neither database splits a term at it.
const JOINER = "·";

export const STEP_FIELDS = ["action", "observation", "thought"] as const;

export function textOf(step: Step): string {
  return textsOf([step]).join("\n");
}

/** A phrase lies within one of these. */
export function textsOf(steps: readonly Step[]): string[] {
  const texts: string[] = [];
  for (const step of steps) for (const field of STEP_FIELDS) texts.push(step[field] ?? "");
  return texts;
}

/**
 * The distinct words of some phrases, and each pair of neighbours. With the pairs, an index without positions finds
 * few texts that have a phrase's words only in different places.
 */
export function termsOf(phrases: Iterable<Phrase>): string[] {
  const followers = new Map<string, Set<string>>();
  for (const phrase of phrases) {
    let previous: Set<string> | undefined;
    for (const whole of phrase) {
      const word = whole.length > LONGEST_WORD ? cut(whole, LONGEST_WORD) : whole;
      previous?.add(word);
      previous = followers.get(word);
      if (!previous) followers.set(word, (previous = new Set()));
    }
  }
  const terms = [...followers.keys()];
  for (const [word, next] of followers) for (const other of next) terms.push(word + JOINER + other);
  return terms;
}

/** What the search index holds of a trajectory. */
export function indexTerms(steps: readonly Step[]): string[] {
  return termsOf(Array.from(new Set(textsOf(steps)), wordsOf));
}

/** Whether a trajectory that has the phrase's terms is sure to hold the phrase. */
export function termsProve(phrase: Phrase): boolean {
  return phrase.length <= 2 && phrase.every((word) => word.length < LONGEST_WORD - 1);
}

/** Where a text holds the query: all of it as a phrase if it does anywhere, or else its phrases and single words. */
function foundIn(text: string, query: string): Omit<WordSpan, "word">[] {
  const { phrases, parts, whole } = parseQuery(query);
  const spans = wordSpans(text);
  const occurrences = (phrase: Phrase): Omit<WordSpan, "word">[] =>
    spans.flatMap(({ start }, at) =>
      phrase.every((word, offset) => spans[at + offset]?.word === word)
        ? { start, end: spans[at + phrase.length - 1]!.end }
        : [],
    );
  const exact = whole.length > 0 ? occurrences(whole) : [];
  if (exact.length > 0) return exact;
  const single = new Set(parts.flat());
  return [...phrases.flatMap(occurrences), ...spans.filter(({ word }) => single.has(word))].sort(
    (left, right) => left.start - right.start,
  );
}

/** `text` with what the query finds in it marked. */
export function markQuery(text: string, query: string): Piece[] {
  const pieces: Piece[] = [];
  let from = 0;
  for (const { start, end } of foundIn(text, query)) {
    if (end <= from) continue;
    const opening = Math.max(from, start);
    pieces.push({ text: text.slice(from, opening), marked: false }, { text: text.slice(opening, end), marked: true });
    from = end;
  }
  return joinPieces([...pieces, { text: text.slice(from), marked: false }]);
}

export interface Match {
  /** From 1. */
  step: number;
  snippet: string;
  /** Whether the step holds the whole query as a phrase. */
  exact: boolean;
}

const BEFORE = 60;
const SNIPPET_LENGTH = 200;

/** The earliest step that holds the query as a phrase, or else most of it, and the text around it. */
export function bestMatch(steps: readonly Step[], query: string): Match | null {
  const { phrases, parts, whole } = parseQuery(query);
  // Quoted phrases count most, and `report-7.csv` for more than its three words apart.
  const sought = [
    ...phrases.map((phrase) => ({ phrase, weight: whole.length * 2 })),
    ...[...parts, ...parts.flat().map((word) => [word])].map((phrase) => ({ phrase, weight: 1 })),
  ];
  const best = (texts: string[]): number => {
    const scores = texts.map((text) =>
      sum(sought.map(({ phrase, weight }) => weight * Number(holdsPhrase(text, phrase)))),
    );
    return scores.reduce((top, score, at) => (score > (scores[top] ?? 0) ? at : top), -1);
  };
  const isExact = (text: string): boolean => holdsPhrase(text, whole);
  const exactAt = steps.findIndex((step) => textsOf([step]).some(isExact));
  const index = exactAt >= 0 ? exactAt : best(steps.map(textOf));
  if (index < 0) return null;

  const fields = textsOf([steps[index]!]);
  const text = (fields.find(isExact) ?? fields[best(fields)] ?? fields.join(" ")).replace(/\s+/g, " ").trim();
  const found = foundIn(text, query);
  const longest = found.reduce((top, each) => (each.end - each.start > top.end - top.start ? each : top), {
    start: 0,
    end: 0,
  });
  const start = Math.max(0, longest.start - BEFORE);
  const end = Math.max(start + SNIPPET_LENGTH, longest.end);
  const snippet = `${start > 0 ? "…" : ""}${cut(text, end, start)}${end < text.length ? "…" : ""}`;
  return { step: index + 1, snippet, exact: exactAt >= 0 };
}
