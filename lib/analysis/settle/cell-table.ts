import { SLOT, SLOTS, type Batch, type StoredStudy } from "@/lib/study/stored-study";
import { getOrSet } from "@/lib/system/collections";
import { codedIn, episodesIn, sizeOf } from "./batches";
import type { Spread } from "./crossed";

const EPISODES_IN_A_RUN = 5;

/** A field's values over all the episodes of a `CellTable`. Values that differ only in case are one. */
export interface Encoded {
  count: number;
  /** From 1. It is 0 for an episode without a value, and -1 where its whole run has none. */
  codes: Int32Array;
}

/** Numbers the distinct keys from 0. */
function numberer<Key>(): { of(key: Key): number; size(): number } {
  const numbers = new Map<Key, number>();
  return { of: (key) => numbers.get(key) ?? numbers.set(key, numbers.size).size - 1, size: () => numbers.size };
}

/** Null past `most` values. */
export function encodeField(batches: readonly Batch[], key: string, most: number): Encoded | null {
  const values = numberer<string>();
  const holders = new Set(batches.filter((batch) => batch.fields?.columns.has(key)).map((batch) => batch.runId));
  const codes = new Int32Array(episodesIn(batches));
  let start = 0;
  for (const batch of batches) {
    const coded = codedIn(batch, key);
    if (coded) {
      const own = coded.values.map((value) => values.of(value.toLowerCase()) + 1);
      if (values.size() > most) return null;
      coded.codes.forEach((code, row) => (codes[start + row] = code < 0 ? 0 : own[code]!));
    } else if (!holders.has(batch.runId)) codes.fill(-1, start, start + sizeOf(batch));
    start += sizeOf(batch);
  }
  return { count: values.size(), codes };
}

/** Each episode's condition and cell, which become finer as fields are found to be factors. */
export class CellTable {
  private readonly group: Int32Array;
  private readonly cell: Int32Array;
  private readonly run: Int32Array;
  private cells = 0;

  constructor(
    private readonly batches: readonly Batch[],
    tasks: StoredStudy["tasks"],
    groupOf: (runId: number) => string,
  ) {
    const size = episodesIn(batches);
    [this.group, this.cell, this.run] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
    const [groups, ids] = [numberer<string>(), numberer<string>()];
    const taskOf = new Map(Array.from(tasks, ([rowId, task]) => [rowId, ids.of(task.id)]));
    const cellsOf: Map<number, number>[] = [];
    let at = 0;
    for (const { numbers, runId } of batches) {
      const group = groups.of(groupOf(runId));
      const cells = (cellsOf[group] ??= new Map());
      for (let slot = SLOT.task; slot < numbers.length; slot += SLOTS, at++) {
        const task = taskOf.get(numbers[slot]!)!;
        if (!cells.has(task)) cells.set(task, this.cells++);
        this.cell[at] = cells.get(task)!;
        this.group[at] = group;
        this.run[at] = runId;
      }
    }
  }

  refine({ codes, count }: Encoded): void {
    const [groups, cells] = [numberer<number>(), numberer<number>()];
    codes.forEach((code, at) => {
      this.group[at] = groups.of(this.group[at]! * (count + 1) + Math.max(code, 0));
      this.cell[at] = cells.of(this.cell[at]! * (count + 1) + Math.max(code, 0));
    });
    this.cells = cells.size();
  }

  /** The conditions with a cell in which the codes from `least` up differ. */
  differing({ codes }: Encoded, least: 0 | 1): Set<number> {
    const first = new Int32Array(this.cells).fill(-1);
    const groups = new Set<number>();
    codes.forEach((code, at) => {
      const cell = this.cell[at]!;
      if (code < least) return;
      if (first[cell]! < 0) first[cell] = code;
      else if (first[cell] !== code) groups.add(this.group[at]!);
    });
    return groups;
  }

  /** Whether a cell has episodes with and without the field. One that failed, or is of an earlier release, says nothing. */
  isPartial({ codes }: Encoded): boolean {
    const seen = new Uint8Array(this.cells);
    let at = 0;
    for (const { numbers, contents } of this.batches) {
      for (let place = SLOT.error; place < numbers.length; place += SLOTS, at++) {
        if (codes[at]! > 0) seen[this.cell[at]!]! |= 1;
        else if (contents && numbers[place] === 0) seen[this.cell[at]!]! |= 2;
      }
    }
    return seen.includes(3);
  }

  /** Whether one condition has several values of it, even if each task has only one. */
  variesInGroup({ codes }: Encoded): boolean {
    const first = new Map<number, number>();
    return codes.some((code, at) => code > 0 && getOrSet(first, this.group[at]!, () => code) !== code);
  }

  /** Having no value counts as a value, in a run that has the field. */
  spreads(field: Encoded): Spread[] {
    const width = field.count + 1;
    const tallies = new Map(
      Array.from(this.differing(field, 0), (group) => [
        group,
        { cells: new Map<number, Int32Array>(), runs: new Map<number, number>(), episodes: 0, mixed: false },
      ]),
    );
    if (tallies.size === 0) return [];
    const counts = new Int32Array(this.cells * width);
    field.codes.forEach((code, at) => {
      const tally = tallies.get(this.group[at]!);
      if (!tally || code < 0) return;
      const [cell, run] = [this.cell[at]!, this.run[at]!];
      if (!tally.cells.has(cell)) tally.cells.set(cell, counts.subarray(cell * width, (cell + 1) * width));
      counts[cell * width + code]!++;
      tally.mixed ||= (tally.runs.get(run) ?? code) !== code;
      tally.runs.set(run, code);
      tally.episodes++;
    });
    return Array.from(tallies.values(), ({ cells, runs, episodes, mixed }) => ({
      tasks: [...cells.values()],
      byRun: !mixed && episodes >= EPISODES_IN_A_RUN * runs.size,
    }));
  }

  /** Whether the field is only another name for one of the episodes' own numbers, such as the repeat. */
  mirrors({ codes }: Encoded, slot: number): boolean {
    const [numberOf, codeOf] = [new Map<number, number>(), new Map<number, number>()];
    let at = 0;
    for (const { numbers } of this.batches) {
      for (let place = slot; place < numbers.length; place += SLOTS) {
        const [code, number] = [codes[at++]!, numbers[place]!];
        if (code < 1 || Number.isNaN(number)) continue;
        if ((numberOf.get(code) ?? number) !== number || (codeOf.get(number) ?? code) !== code) return false;
        numberOf.set(code, number);
        codeOf.set(number, code);
      }
    }
    return numberOf.size > 1;
  }
}
