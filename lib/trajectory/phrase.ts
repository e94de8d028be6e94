// Scripts written without spaces have no words to find, so each character is one.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const SPACED = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]`;
const WORD = new RegExp(`[${UNSPACED}]|${SPACED}+`, "gv");
const INSIDE_WORD = new RegExp(`(?<=${SPACED})(?=${SPACED})`, "yv");
const NEXT_WORD = new RegExp(WORD);
// Several times quicker, and the same for text that is all ASCII.
const ASCII_WORD = /[a-z0-9]+/g;
const BEYOND_ASCII = /[^\0-\x7f]/;

/** Words in lower case, which a text holds when they follow each other with only spaces and punctuation between. */
export type Phrase = readonly string[];

function fold(text: string): string {
  return text.toLowerCase().normalize();
}

export function wordsOf(text: string): string[] {
  return (BEYOND_ASCII.test(text) ? fold(text).match(WORD) : text.toLowerCase().match(ASCII_WORD)) ?? [];
}

export interface WordSpan {
  word: string;
  start: number;
  end: number;
}

/** `wordsOf`, with where each lies in the text. */
export function wordSpans(text: string): WordSpan[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    word: fold(word),
    start: index,
    end: index + word.length,
  }));
}

/** Looks only where the first word occurs, since splitting thousands of trajectories into words takes seconds. */
export function holdsPhrase(text: string, phrase: Phrase): boolean {
  const folded = fold(text);
  const [first] = phrase;
  if (first === undefined || !phrase.every((word) => folded.includes(word))) return false;
  for (let at = folded.indexOf(first); at >= 0; at = folded.indexOf(first, at + 1)) {
    INSIDE_WORD.lastIndex = NEXT_WORD.lastIndex = at;
    if (!INSIDE_WORD.test(folded) && phrase.every((word) => NEXT_WORD.exec(folded)?.[0] === word)) return true;
  }
  return false;
}

export interface SearchQuery {
  /** What stood between quotes. */
  phrases: Phrase[];
  /** The rest as typed, split at spaces. */
  loose: string[];
  /** The words of each of those: three for `report-7.csv`. */
  parts: Phrase[];
  /** All its words in order. A text that holds them as a phrase is an exact match. */
  whole: Phrase;
}

const QUOTED = /["“”„]([^"“”„]*)["“”„]/;

/** A quote without a partner is punctuation, like any other. */
export function parseQuery(query: string): SearchQuery {
  const pieces = query.split(QUOTED);
  const phrasesIn = (texts: string[]): Phrase[] => texts.map(wordsOf).filter((words) => words.length > 0);
  const loose = pieces.flatMap((piece, at) => (at % 2 === 0 ? (piece.match(/\S+/g) ?? []) : []));
  return {
    phrases: phrasesIn(pieces.filter((_, at) => at % 2 === 1)),
    loose,
    parts: phrasesIn(loose),
    whole: wordsOf(query),
  };
}

/** The query that finds only this one's exact matches. */
export function asPhrase(query: string): string {
  return `"${query.replace(/["“”„]/g, " ").trim()}"`;
}
