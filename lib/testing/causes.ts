import { addNote } from "@/lib/actions/notes";
import type { Experiment } from "@/lib/db/experiments";
import type { RawOptions } from "@/lib/study/options";
import { tableRecords } from "@/lib/tables/formats";
import { episodeLines } from "@/lib/views/data/export-episodes";
import { loadTable } from "@/lib/views/table/load";
import { reopened } from "./database";

/** Tasks t0, t1 and so on, which `none` solves with a mug and `full` fails with a bowl. */
export function hurtRecords(tasks: number, more: object = {}): object[] {
  return Array.from({ length: tasks }, (_, task) =>
    ["none", "full"].map((name) => ({
      interface: name,
      task_id: `t${task}`,
      task: `Fetch mug ${task}.`,
      reward: Number(name === "none"),
      trajectory: [
        { action: "look", observation: "You see a mug and a bowl." },
        { action: `take ${name === "none" ? "mug" : "bowl"} from the shelf`, observation: "Taken." },
      ],
      ...more,
    })),
  ).flat();
}

/** `episode` is its interface, task and any repeat, such as `full t3 1`. */
export async function keyOf(experiment: Experiment, episode: string): Promise<string> {
  for await (const line of episodeLines(await reopened(experiment), { trajectories: false })) {
    if (`${line.interface} ${line.task_id} ${line.repeat} `.startsWith(`${episode} `)) {
      return line.episode_key as string;
    }
  }
  throw new Error(`There is no episode ${episode}.`);
}

let clock = 0;

export async function noteOn(experiment: Experiment, episode: string, note: object): Promise<void> {
  await addNote(experiment, { episode: await keyOf(experiment, episode), ...note }, new Date(++clock));
}

export async function causeRecords(experiment: Experiment, raw: RawOptions = {}) {
  return tableRecords(await loadTable(await reopened(experiment), "causes", raw));
}

/** The tasks of each cause under `full`, with the unlabelled ones under `null`. */
export async function causeCounts(experiment: Experiment, raw: RawOptions = {}) {
  const rows = (await causeRecords(experiment, raw)).filter((row) => row.interface === "full");
  return Object.fromEntries(rows.map((row) => [row.cause, row.tasks]));
}
