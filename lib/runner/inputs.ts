import { statSync } from "node:fs";
import { readRecords } from "@/lib/import/files/records";
import { filesBelow } from "@/lib/import/files/walk";
import { knownFields, valueAt } from "@/lib/import/labels/field-names";
import { readId, readIndex, readLabel, readList, readNames, readText } from "@/lib/import/values";
import type { StoredTask } from "@/lib/study/stored-study";
import { digest } from "@/lib/system/digest";
import { messageOf, UserError } from "@/lib/system/errors";
import { readCheck, type TaskCheck } from "./agent/checks";
import { attachments, taskOfEval } from "./evals";
import type { AgentSettings, Plan, Source } from "./plan";

export interface PlannedTask extends StoredTask {
  /** The task's whole record, for the agent command. */
  data: Record<string, unknown>;
  /** What the built-in agent is asked, and how its answer is checked. */
  graded?: { prompt: string; reference?: string; checks: TaskCheck[] };
  /** A hash of all that decides the built-in agent's score, apart from the condition. */
  setup?: string;
}

type Row = Record<string, unknown>;

/** A run costs too much to start on part of its input, so the first bad record stops it. */
async function eachRecord(
  file: string,
  expected: string[],
  use: (record: Row, where: string) => void | Promise<void>,
): Promise<void> {
  let where = file;
  try {
    for await (const entry of readRecords(file, { expected })) {
      if (entry.kind === "waiting") continue;
      where = `${file}:${entry.line}`;
      if (entry.kind === "bad") throw new Error(entry.message);
      await use(entry.value, where);
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).errno ? error : new UserError(`${where}: ${messageOf(error)}`);
  }
}

function required<Value>(record: Row, name: string, read: (value: unknown) => Value): Value {
  const value = valueAt(record, name);
  if (value === undefined) {
    throw new Error(`no ${name} among its fields (${Object.keys(record).slice(0, 20).join(", ")})`);
  }
  try {
    return read(value);
  } catch (error) {
    throw new Error(`${name} ${messageOf(error)}`);
  }
}

async function gradingOf({ text, data }: PlannedTask, file: string): Promise<PlannedTask["graded"]> {
  if (text === null) throw new Error('it has no "task" text to ask the agent');
  const checks = data.checks ? required(data, "checks", (value) => readList(value).map(readCheck)) : [];
  if (checks.length === 0) throw new Error("it has no checks, so its answer cannot be scored");
  const reference = readText(data.expected_output) ?? undefined;
  return { prompt: text + (await attachments(data.files, file)), reference, checks };
}

function setupOf(
  { text, data, graded }: PlannedTask,
  { system, temperature, max_tokens, max_steps, judge }: AgentSettings,
): string {
  const judged = graded?.checks.some(({ kind }) => kind === "judge") && judge.model;
  return digest(JSON.stringify([graded ?? [text, data, max_steps], judged, system, temperature, max_tokens]));
}

export async function readTasks({ tasks: file, agent, environment }: Plan): Promise<PlannedTask[]> {
  const tasks = new Map<string, PlannedTask>();
  await eachRecord(file, ["task_id", "task", "category"], async (record) => {
    for (const data of Array.isArray(record.evals) && !("task_id" in record)
      ? record.evals.map(taskOfEval)
      : [record]) {
      const id = required(data, "task_id", readId);
      if (tasks.has(id)) throw new Error(`the task "${id}" is listed twice`);
      const known = knownFields(data);
      const task: PlannedTask = { id, text: readText(known.task), category: readLabel(known.category), data };
      if (agent && !environment) {
        task.graded = await gradingOf(task, file).catch((error: unknown) => {
          throw new Error(`the task "${id}": ${messageOf(error)}`);
        });
      }
      tasks.set(id, { ...task, setup: agent && setupOf(task, agent) });
    }
  });
  if (tasks.size === 0) throw new UserError(`${file} holds no tasks.`);
  return [...tasks.values()];
}

export interface Listed {
  skills: string[];
  where: string;
}

export const listKey = (taskId: string, size: number | null): string => JSON.stringify([taskId, size]);

/** The skills that a file, or a folder of JSON files, gives each task, by `listKey`. */
export async function readCandidateLists(source: Source & { type: "file" }): Promise<Map<string, Listed>> {
  const refuse = ({ file, message }: { file: string; message: string }): never => {
    throw new UserError(`${file}: ${message}`);
  };
  const files = statSync(source.path).isDirectory()
    ? filesBelow(source.path, refuse).filter((file) => /\.jsonl?$/i.test(file))
    : [source.path];
  const lists = new Map<string, Listed>();
  for (const file of files) {
    await eachRecord(file, [source.task_field, source.skills_field], (record, where) => {
      const id = required(record, source.task_field, readId);
      const key = listKey(id, readIndex(knownFields(record).library_size));
      if (lists.has(key)) throw new Error(`the task "${id}" already has candidates at ${lists.get(key)!.where}`);
      lists.set(key, { skills: required(record, source.skills_field, readNames) ?? [], where });
    });
  }
  return lists;
}
