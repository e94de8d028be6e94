import { digest } from "@/lib/system/digest";
import { summaryOf, type Card } from "./card";

/**
 * A seeded subset that holds `keep` and every smaller subset of the same seed, in the library's own order. A skill's
 * rank depends only on the seed and its id.
 */
export function librarySubset(cards: readonly Card[], size: number, seed: string, keep: ReadonlySet<string>): Card[] {
  const ranked = cards
    .map(({ id }) => ({ id, rank: keep.has(id) ? "" : digest(`${seed}\0${id}`) }))
    .sort((left, right) => Number(left.rank > right.rank) - Number(left.rank < right.rank));
  const chosen = new Set(ranked.slice(0, size).map(({ id }) => id));
  return cards.filter(({ id }) => chosen.has(id));
}

/** What retrieval reads. It is the same under every interface. */
export const retrievalText = (card: Pick<Card, "id" | "summary" | "hint">): string => `${card.id}: ${summaryOf(card)}`;

/** The indexes of the `k` highest scores. Ties go to the earlier. */
export function topK(scores: ArrayLike<number>, k: number): number[] {
  return Array.from(scores, (_, index) => index)
    .sort((left, right) => scores[right]! - scores[left]!)
    .slice(0, k);
}

const K1 = 1.2;
const B = 0.75;

/** Words in lower case, without stemming. Scripts that have no spaces go character by character. */
const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{M}\p{N}])+/gu) ?? [];

/** Okapi BM25 with Lucene's constants and its inverse document frequency, which is never negative. */
export function bm25(documents: readonly string[]): (query: string) => Float64Array {
  const postings = new Map<string, Map<number, number>>();
  const lengths = documents.map((text, document) => {
    const words = wordsOf(text);
    for (const word of words) {
      const counts = postings.get(word) ?? new Map<number, number>();
      postings.set(word, counts.set(document, (counts.get(document) ?? 0) + 1));
    }
    return words.length;
  });
  const meanLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  return (query) => {
    const scores = new Float64Array(documents.length);
    for (const word of wordsOf(query)) {
      const counts = postings.get(word) ?? new Map<number, number>();
      const rarity = Math.log(1 + (documents.length - counts.size + 0.5) / (counts.size + 0.5));
      for (const [document, count] of counts) {
        scores[document]! +=
          (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * lengths[document]!) / meanLength));
      }
    }
    return scores;
  };
}

export function cosine(left: readonly number[], right: readonly number[]): number {
  let [product, leftSquare, rightSquare] = [0, 0, 0];
  for (let at = 0; at < left.length; at++) {
    product += left[at]! * right[at]!;
    leftSquare += left[at]! ** 2;
    rightSquare += right[at]! ** 2;
  }
  return product / Math.sqrt(leftSquare * rightSquare) || 0;
}
