// A server has one thread, and SQLite answers without waiting, so long work has to let other requests in by itself.

const TURN_MS = 10;

/** When work first asked, since the event loop last went round. */
let started: number | null = null;

function startTurn(): number {
  setImmediate(() => (started = null));
  return (started = performance.now());
}

const turnIsOver = (): boolean => performance.now() - (started ?? startTurn()) > TURN_MS;

/** Call it between the steps of work that can be long. It pauses only once that work has had its turn. */
export async function giveWay(): Promise<void> {
  if (!turnIsOver()) return;
  await new Promise((resolve) => setImmediate(resolve));
  startTurn();
}

/** `map`, one item after another, giving way between them. */
export async function mapInTurns<Item, Result>(
  items: Iterable<Item>,
  change: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    await giveWay();
    results.push(await change(item));
  }
  return results;
}
