import { cut } from "./cut";
import { joinPieces, type Piece } from "./words";

/** A text as the numbers of its words, and where each begins and ends. */
export interface Words {
  text: string;
  ids: number[];
  starts: number[];
  ends: number[];
}

const WORD = /[\p{L}\p{N}_]+/gu;

export function wordsIn(text: string, idOf: (word: string) => number): Words {
  const words: Words = { text, ids: [], starts: [], ends: [] };
  for (const { 0: word, index } of text.matchAll(WORD)) {
    words.ids.push(idOf(word.toLowerCase()));
    words.starts.push(index);
    words.ends.push(index + word.length);
  }
  return words;
}

/** Whether the words from `first` to `last` fill their lines. A label such as `Action:` or `2.` may stand before them. */
export function fillsLines({ text, starts, ends }: Words, first: number, last: number): boolean {
  const before = (word: number): string =>
    word in ends && word - 1 in ends ? text.slice(ends[word - 1], starts[word]) : "\n";
  const labelled = /^(?::|[.)]\s)/.test(before(first)) && before(first - 1).includes("\n");
  return (labelled || before(first).includes("\n")) && before(last + 1).includes("\n");
}

export interface Title {
  at: number;
  name: string;
}

const TITLE_LENGTH = 80;

/** Markdown's top-level headings. In a code block, such a line is a comment. */
export function titlesOf(text: string): Title[] {
  const titles: Title[] = [];
  let fenced = false;
  for (const { 1: name, index } of text.matchAll(/^(?:```|# (.+))/gm)) {
    if (name === undefined) fenced = !fenced;
    else if (!fenced) titles.push({ at: index, name: cut(name.trim(), TITLE_LENGTH) });
  }
  return titles;
}

const LINES_AROUND = 2;
const CHARACTERS_AROUND = 160;
export const LONGEST_QUOTATION = 600;

/** The text from `start` to `end`, marked, with the neighbouring lines of its paragraph. */
export function excerpt(text: string, start: number, end: number): Piece[] {
  const stop = Math.min(end, start + LONGEST_QUOTATION);
  const before = cut(text, start, Math.max(0, start - CHARACTERS_AROUND))
    .split(/\n\s*\n/)
    .at(-1)!;
  const after = cut(text, stop + CHARACTERS_AROUND, stop).split(/\n\s*\n/)[0]!;
  const around = [
    before
      .split("\n")
      .slice(-1 - LINES_AROUND)
      .join("\n"),
    after.split("\n", 1 + LINES_AROUND).join("\n"),
  ];
  const [opening, closing] = around.map((part) => (part.length >= CHARACTERS_AROUND - 1 ? "…" : ""));
  return joinPieces([
    { text: opening + around[0]!, marked: false },
    { text: cut(text, stop, start), marked: true },
    { text: around[1]!.trimEnd() + closing, marked: false },
  ]);
}
