import { factorsKey } from "@/lib/study/condition";
import { groupBy } from "@/lib/system/collections";
import type { TasksChart, TasksPanel } from "./chart";

const [MOST_NAMED_EACH, MOST_NAMED] = [12, 30];

/** Whether there are so few tasks that each has a row with its name. */
export function namesTasks({ panels }: TasksChart): boolean {
  return (
    panels.every(({ bars }) => bars.length <= MOST_NAMED_EACH && bars.every(({ task }) => task)) &&
    panels.flatMap(({ bars }) => bars).length <= MOST_NAMED
  );
}

/** The panels of each block, where all blocks have as many and so make a table of plots. Otherwise null. */
export function blockRows({ panels }: TasksChart): TasksPanel[][] | null {
  const rows = [...groupBy(panels, ({ factors }) => factorsKey(factors)).values()];
  return rows.every(({ length }) => length > 1 && length === rows[0]!.length) ? rows : null;
}
