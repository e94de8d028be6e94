import { hasScore } from "@/lib/study/error-kinds";
import { SLOT, SLOTS, type Batch, type StoredStudy } from "@/lib/study/stored-study";
import { getOrSet } from "@/lib/system/collections";

/** Two episodes that claim one condition, task and repeat, by their positions among the batches' episodes. */
export interface Conflict {
  kept: number;
  dropped: number;
  task: number;
  repeat: number;
  /** The dropped one has no score, so the other is its retry. */
  retried: boolean;
}

function isScored(numbers: Float64Array, position: number): boolean {
  return hasScore(numbers[position * SLOTS + SLOT.error]!, !Number.isNaN(numbers[position * SLOTS + SLOT.reward]));
}

/**
 * A cell's episodes as `[repeat, position]`, in order. Unnumbered ones take the lowest numbers that are free, and so
 * does one whose number another stratum has taken. `strata` is by position, and null when there is only one.
 */
export function numberCell(
  cell: Int32Array,
  numbers: Float64Array,
  strata: Int32Array | null,
  onConflict: (conflict: Omit<Conflict, "task">) => void,
): [number, number][] {
  const byRepeat = new Map<number, number>();
  const read = (position: number, slot: number): number => numbers[position * SLOTS + slot]!;
  const waiting: number[] = [];
  const claims = new Map<number, number>();
  for (const position of cell) {
    const repeat = read(position, SLOT.repeat);
    if (Number.isNaN(repeat)) {
      waiting.push(position);
      continue;
    }
    const claim = (strata?.[position] ?? 0) * 2 ** 31 + repeat;
    const rival = claims.get(claim);
    const wins = rival === undefined || (!isScored(numbers, rival) && isScored(numbers, position));
    if (wins) claims.set(claim, position);
    if (rival === undefined) continue;
    const [kept, dropped] = wins ? [position, rival] : [rival, position];
    onConflict({ kept, dropped, repeat, retried: !isScored(numbers, dropped) });
  }
  for (const position of claims.values()) {
    const repeat = read(position, SLOT.repeat);
    if (byRepeat.has(repeat)) waiting.push(position);
    else byRepeat.set(repeat, position);
  }
  let free = 0;
  for (const position of waiting) {
    while (byRepeat.has(free)) free++;
    byRepeat.set(free, position);
  }
  return [...byRepeat].sort(([left], [right]) => left - right);
}

/** Whether two of the groups scored one task, without repeat numbers that tell the two episodes apart. */
export function overlap(groups: readonly (readonly Batch[])[], tasks: StoredStudy["tasks"]): boolean {
  const seen = new Map<string, Map<number, number>>();
  return groups.some((batches, own) =>
    batches.some(({ numbers }) => {
      for (let at = 0; at < numbers.length; at += SLOTS) {
        if (!isScored(numbers, at / SLOTS)) continue;
        const repeat = numbers[at + SLOT.repeat]!;
        const firsts = getOrSet(seen, tasks.get(numbers[at + SLOT.task]!)!.id, () => new Map<number, number>());
        const rivals = Number.isNaN(repeat) ? [...firsts.values()] : [firsts.get(repeat), firsts.get(NaN)];
        if (rivals.some((first) => (first ?? own) !== own)) return true;
        getOrSet(firsts, repeat, () => own);
      }
      return false;
    }),
  );
}
