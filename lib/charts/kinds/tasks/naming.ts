import type { TasksChart } from "./chart";

const [MOST_NAMED_EACH, MOST_NAMED] = [12, 30];

/** Whether there are so few tasks that each has a row with its name. */
export function namesTasks({ panels }: TasksChart): boolean {
  return (
    panels.every(({ bars }) => bars.length <= MOST_NAMED_EACH && bars.every(({ task }) => task)) &&
    panels.flatMap(({ bars }) => bars).length <= MOST_NAMED
  );
}
