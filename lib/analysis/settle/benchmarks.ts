import { compareNames } from "@/lib/study/interfaces";
import { PERCENT } from "@/lib/study/metric";
import { SLOT, SLOTS, type Batch, type StoredStudy, type StoredTask } from "@/lib/study/stored-study";
import type { Benchmark, Task } from "@/lib/study/study";
import { groupBy, mapValues } from "@/lib/system/collections";
import { commonSpelling } from "./labels";
import { textConflicts } from "./task-texts";

export interface IndexedBenchmark {
  benchmark: Benchmark;
  /** From a stored task's row id to its index in `benchmark.tasks`. */
  taskIndex: Map<number, number>;
  batches: readonly Batch[];
}

type Counted = StoredTask & { episodes: number };

/** The first by `rank`, and of equals by name. */
function firstBy(names: Iterable<string>, rank: (name: string) => number): string | undefined {
  return [...names].sort((left, right) => rank(left) - rank(right) || compareNames(left, right))[0];
}

/** It has its episodes' commonest category, and their shortest text: a longer one may hold a condition's skills. */
function taskOf(rows: readonly Counted[], spelling: (category: string) => string): Task {
  const uses = new Map<string, number>();
  for (const { category, episodes } of rows) {
    if (category) uses.set(spelling(category), (uses.get(spelling(category)) ?? 0) + episodes);
  }
  const category = firstBy(uses.keys(), (name) => -uses.get(name)!);
  const texts = rows.flatMap(({ text }) => text ?? []);
  return {
    id: rows[0]!.id,
    text: firstBy(texts, ({ length }) => length) ?? null,
    attributes: category ? { category } : {},
  };
}

/** `assembleStudy` sets the reward's scale. */
export function indexBenchmark(
  name: string,
  batches: readonly Batch[],
  stored: StoredStudy["tasks"],
): IndexedBenchmark {
  const rows = new Map<number, Counted>();
  for (const { numbers } of batches) {
    for (let at = SLOT.task; at < numbers.length; at += SLOTS) {
      const rowId = numbers[at]!;
      (rows.get(rowId) ?? rows.set(rowId, { ...stored.get(rowId)!, episodes: 0 }).get(rowId)!).episodes++;
    }
  }
  const spelling = commonSpelling(Array.from(rows.values(), ({ category }) => [category ?? "", 1]));
  const tasks = Array.from(groupBy(rows.values(), ({ id }) => id).values(), (own) => taskOf(own, spelling)).sort(
    (left, right) => compareNames(left.id, right.id),
  );
  const conflicts = rows.size > tasks.length ? textConflicts([...rows]) : undefined;
  const indexOfId = new Map(tasks.map((task, index) => [task.id, index]));
  return {
    batches,
    benchmark: { name, tasks, reward: PERCENT, textConflicts: conflicts },
    taskIndex: mapValues(rows, ({ id }) => indexOfId.get(id)!),
  };
}
