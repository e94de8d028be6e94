import { readFileSync } from "node:fs";
import path from "node:path";
import { makeCards } from "@/lib/actions/cards/make-cards";
import { readPlan, type Portion } from "@/lib/runner/plan";
import { executeRun, prepareRun } from "@/lib/runner/run";
import type { Policy } from "@/lib/study/policy";
import { card } from "./cards";
import { jsonLines, tempFolder } from "./database";

export const CARDS = ["boil", "fold", "iron"].map((id) => card(id));
export const TASKS = [
  { task_id: "007", task: 'fold $(exit 1) "it"', level: 2 },
  { task_id: "b", task: "iron" },
];

/** An agent command from the body of a function of its request. */
export const agent = (body: string): string[] => [
  process.execPath,
  "-e",
  `const request = JSON.parse(require("fs").readFileSync(0, "utf8")); ${body}`,
];
const ECHO = agent('console.log("starting"); console.log(JSON.stringify({ reward: 1, interface: "mine", request }))');
export const ONE_RUN = { interfaces: ["hint"], tasks: "one.jsonl" };

/** A plan in a folder of its own, and the means to run it. */
export function study(fields: object, files: Record<string, string> = {}, policy: Policy | null = null) {
  const plan = {
    benchmark: "laundry",
    tasks: "tasks.jsonl",
    cards: "cards.jsonl",
    backends: "m",
    command: ECHO,
    concurrency: 2,
    ...fields,
  };
  const folder = tempFolder({
    "plan.yaml": JSON.stringify(plan, null, 1),
    "tasks.jsonl": jsonLines(TASKS),
    "one.jsonl": jsonLines(TASKS.slice(0, 1)),
    "cards.jsonl": jsonLines(CARDS),
    ...files,
  });
  const file = (name: string) => path.join(folder, name);
  const warnings: string[] = [];
  const read = async (portion: Portion = {}) => ({ ...(await readPlan(file("plan.yaml"))), ...portion });
  const prepare = async ({ retryUnscored = false, dryRun = false, portion = {} as Portion } = {}) =>
    prepareRun(await read(portion), { policy, retryUnscored, dryRun, makeCards, warn: (text) => warnings.push(text) });
  const run = async ({ retryUnscored = false, signal = new AbortController().signal, portion = {} as Portion } = {}) =>
    executeRun(await read(portion), (await prepare({ retryUnscored, portion })).jobs, retryUnscored, {
      signal,
      now: () => 0,
      onEpisode: () => {},
    });
  const log = (name = "episodes.jsonl") =>
    readFileSync(file(name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const candidates = async () =>
    (await prepare()).jobs.map(({ exposure }) => exposure.skills.map(({ id }) => id).join());
  return { folder, file, prepare, run, log, candidates, warnings };
}
