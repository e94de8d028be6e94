import type { Step } from "@/lib/study/episode";
import { UserError } from "@/lib/system/errors";
import { giveWay } from "@/lib/system/turns";
import { formatNumber } from "@/lib/text/format";
import { actionKey, numbering, sharedPrefix, verbOf } from "./action";
import { likenessTo } from "./likeness";

export type RowKind = "same" | "changed" | "left-only" | "right-only";

export interface Row {
  /** For each run, the number of its step in this row, from 1, or null. */
  steps: (number | null)[];
  /** Judged on the action. With more runs, an action that only some took is `left-only` if the first did. */
  kind: RowKind;
}

/** The table takes a byte for each pair of steps. */
export const MAX_PAIRS = 50_000_000;

// An equal action outweighs any plausible run of similar ones, so runs rejoin wherever they can.
const SAME = 10_000;
const SIMILAR = 10;
const LIKENESS = 20;
// Charged once for each gap, whatever its length, which keeps a detour in one piece. What follows the end of one run
// is free, or its last step would be drawn to the last step of the other.
const GAP = 8;

const PAIR_AFTER_PAIR = 1;
const PAIR_AFTER_GAP = 2;
const SKIP_LEFT = 4;

type Pair = [left: number | null, right: number | null];

/** Gotoh's algorithm, filled from the end so that among equal alignments a step pairs with its earliest partner. */
async function bestMoves(left: readonly Step[], right: readonly Step[]): Promise<Uint8Array> {
  const width = right.length;
  const number = numbering();
  const keys = Int32Array.from(right, (step) => number(actionKey(step)));
  const verbs = Int32Array.from(right, (step) => number(verbOf(step)));
  const likenessOf = likenessTo(right);
  const moves = new Uint8Array(left.length * width);
  // The best score of what remains, when the row before was a pair and when it was a gap.
  const afterPair = new Float64Array(width + 1);
  const afterGap = new Float64Array(width + 1);
  const fill = (row: number): void => {
    const key = number(actionKey(left[row]!));
    const verb = number(verbOf(left[row]!));
    const likeness = likenessOf(left[row]!);
    let diagonal = 0;
    for (let column = width - 1; column >= 0; column--) {
      const base = keys[column] === key ? SAME : verbs[column] === verb ? SIMILAR : -Infinity;
      const paired = diagonal + base + Math.floor(LIKENESS * likeness[column]!);
      const skipLeft = afterGap[column]! >= afterGap[column + 1]!;
      const skipped = skipLeft ? afterGap[column]! : afterGap[column + 1]!;
      diagonal = afterPair[column]!;
      afterPair[column] = Math.max(paired, skipped - GAP);
      afterGap[column] = Math.max(paired, skipped);
      moves[row * width + column] =
        (paired >= skipped - GAP ? PAIR_AFTER_PAIR : 0) |
        (paired >= skipped ? PAIR_AFTER_GAP : 0) |
        (skipLeft ? SKIP_LEFT : 0);
    }
  };
  for (let row = left.length - 1; row >= 0; row--) {
    fill(row);
    await giveWay();
  }
  return moves;
}

/** Indexes into both runs. Their common opening always pairs step for step, so they part where they first differ. */
async function alignPair(left: readonly Step[], right: readonly Step[]): Promise<Pair[]> {
  const shared = sharedPrefix(left, right);
  const width = right.length - shared;
  if ((left.length - shared) * width > MAX_PAIRS) {
    throw new UserError(
      `Runs of ${formatNumber(left.length)} and ${formatNumber(right.length)} steps are too long to align: ` +
        `the limit is ${formatNumber(MAX_PAIRS)} pairs of steps. Open each episode by itself.`,
    );
  }
  const moves = await bestMoves(left.slice(shared), right.slice(shared));
  const pairs = Array.from({ length: shared }, (_, index): Pair => [index, index]);
  let [atLeft, atRight, pairing] = [shared, shared, PAIR_AFTER_PAIR];
  while (atLeft < left.length && atRight < right.length) {
    const move = moves[(atLeft - shared) * width + atRight - shared]!;
    if (move & pairing) pairs.push([atLeft++, atRight++]);
    else pairs.push(move & SKIP_LEFT ? [atLeft++, null] : [null, atRight++]);
    pairing = move & pairing ? PAIR_AFTER_PAIR : PAIR_AFTER_GAP;
  }
  while (atLeft < left.length) pairs.push([atLeft++, null]);
  while (atRight < right.length) pairs.push([null, atRight++]);
  return pairs;
}

/** What each run did in a row. */
export function stepsOf<Shown extends Step>(
  row: Pick<Row, "steps">,
  runs: readonly (readonly Shown[])[],
): (Shown | null)[] {
  return row.steps.map((number, run) => (number === null ? null : runs[run]![number - 1]!));
}

function kindOf(steps: (Step | null)[]): RowKind {
  const keys = steps.filter((step) => step !== null).map(actionKey);
  if (keys.some((key) => key !== keys[0])) return "changed";
  if (keys.length === steps.length) return "same";
  return steps[0] ? "left-only" : "right-only";
}

/** Aligns runs by action, keeping every step once and in order. Each run joins the rows of those before it. */
export async function align(runs: readonly (readonly Step[])[]): Promise<Row[]> {
  let rows: Row["steps"][] = [];
  for (const [index, run] of runs.entries()) {
    const leaders = rows.map((steps) => stepsOf({ steps }, runs).find((step) => step !== null)!);
    rows = (await alignPair(leaders, run)).map(([row, step]) => [
      ...(row === null ? Array<null>(index).fill(null) : rows[row]!),
      step === null ? null : step + 1,
    ]);
  }
  return rows.map((steps) => ({ steps, kind: kindOf(stepsOf({ steps }, runs)) }));
}
