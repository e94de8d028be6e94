const EMPTY = 0;

/** Counts hashes of up to 52 bits. For a million, a `Map` takes three times the memory and keeps the collector busy. */
export class Tally {
  /** Pairs of a hash and its count, each in the first free place from where its low bits point. */
  private pairs = new Float64Array(8);
  private size = 0;

  /** Says how often it came before. */
  add(hash: number): number {
    if (this.size * 3 >= this.pairs.length) this.grow();
    const at = this.placeOf(hash);
    if (this.pairs[at + 1] === EMPTY) this.size++;
    this.pairs[at] = hash;
    return this.pairs[at + 1]!++;
  }

  private placeOf(hash: number): number {
    const { pairs } = this;
    let at = (hash << 1) & (pairs.length - 1);
    while (pairs[at + 1] !== EMPTY && pairs[at] !== hash) at = (at + 2) & (pairs.length - 1);
    return at;
  }

  private grow(): void {
    const before = this.pairs;
    this.pairs = new Float64Array(2 * before.length);
    for (let from = 0; from < before.length; from += 2) {
      if (before[from + 1] === EMPTY) continue;
      const at = this.placeOf(before[from]!);
      this.pairs[at] = before[from]!;
      this.pairs[at + 1] = before[from + 1]!;
    }
  }
}
