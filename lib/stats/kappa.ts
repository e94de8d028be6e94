/** Cohen's kappa for two raters' categories of the same items. Null when chance alone would give full agreement. */
export function cohensKappa<Category>(items: readonly (readonly [Category, Category])[]): number | null {
  const firsts = new Map<Category, number>();
  for (const [first] of items) firsts.set(first, (firsts.get(first) ?? 0) + 1);
  // Both are multiplied by n squared, which keeps them whole.
  let [observed, expected] = [0, 0];
  for (const [first, second] of items) {
    if (first === second) observed += items.length;
    expected += firsts.get(second) ?? 0;
  }
  const most = items.length ** 2;
  return expected === most ? null : (observed - expected) / (most - expected);
}
