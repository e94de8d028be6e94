/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Computes once for each object, for as long as that object lives. */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}

const MOST_REMEMBERED = 2000;

/** For work on short texts that come again in every record, such as the names of fields. */
export function memoizedByText<Value extends NonNullable<unknown>>(
  compute: (text: string) => Value,
): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MOST_REMEMBERED) known.clear();
      known.set(text, (value = compute(text)));
    }
    return value;
  };
}

/** The map's value for a key, which is made and stored if it is not there. */
export function getOrSet<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}

export function mapValues<Key, Value, Result>(
  map: ReadonlyMap<Key, Value>,
  change: (value: Value) => Result,
): Map<Key, Result> {
  return new Map(Array.from(map, ([key, value]) => [key, change(value)]));
}

/** Items that were taken to look at, and then the rest. A generator would cost several promises for each item. */
export function putBack<Item>(taken: readonly Item[], rest: AsyncGenerator<Item>): AsyncIterableIterator<Item> {
  const waiting = [...taken];
  return {
    next: () => (waiting.length > 0 ? Promise.resolve({ done: false, value: waiting.shift()! }) : rest.next()),
    return: () => rest.return(undefined),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
