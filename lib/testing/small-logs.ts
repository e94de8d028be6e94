// Logs of a few episodes, for the tests of what makes two runs one.
import { jsonLines, testLocation } from "./database";
import type { Files } from "./files";
import { projectAt } from "./project";

export const bare = (rewards: (number | null)[], fields: object = {}, from = 0): string =>
  jsonLines(rewards.map((reward, task) => ({ task_id: `t${from + task}`, reward, ...fields })));

export const played = (action: string, reward: number, more: object = {}): Record<string, unknown> => ({
  task_id: "t0",
  reward,
  trajectory: [{ action }],
  ...more,
});

export const HINT = { interface: "hint" };

export const uuid = (number: number): string => `00000000-0000-4000-8000-${String(number).padStart(12, "0")}`;

export async function project(files: Files): Promise<Awaited<ReturnType<typeof projectAt>>> {
  return projectAt(await testLocation(), files);
}
