// skill-creator's evals/evals.json. Its expectations are statements in words, so each becomes a check by a judge.
import path from "node:path";
import { isObject } from "@/lib/import/files/json";
import { readText } from "@/lib/import/files/text";
import { isInside, realPathOf } from "@/lib/import/files/walk";
import { readList } from "@/lib/import/values";

type Row = Record<string, unknown>;

const MAX_FILE_CHARS = 1024 * 1024;

function checkOf(statement: unknown): unknown {
  const judge = isObject(statement) ? (statement.text ?? statement.description ?? statement.assertion) : statement;
  return judge === undefined ? statement : { judge };
}

/** One entry of `evals` as a task's record. */
export function taskOfEval(entry: unknown, index: number): Row {
  if (!isObject(entry) || typeof entry.prompt !== "string") throw new Error(`evals[${index}] has no prompt`);
  const { id = index, prompt, expected_output: expected } = entry;
  const stated = [entry.expectations, entry.assertions].flatMap((list) => (list ? readList(list) : [])).map(checkOf);
  const checks = [...stated, ...(entry.checks ? readList(entry.checks) : [])];
  return {
    ...entry,
    // As skill-creator names the task's folder.
    task_id: /^\d+$/.test(String(id)) ? `eval-${String(id)}` : id,
    task: prompt,
    checks: checks.length === 0 && expected ? [{ judge: expected }] : checks,
  };
}

/** The text of a task's input files, for an agent that cannot open them. They go to an endpoint, so none may lie elsewhere. */
export async function attachments(files: unknown, tasksFile: string): Promise<string> {
  const beside = realPathOf(path.dirname(tasksFile))!;
  const root = path.basename(beside) === "evals" ? path.dirname(beside) : beside;
  let all = "";
  for (const name of files ? readList(files).map(String) : []) {
    const file = realPathOf(path.resolve(root, name)) ?? realPathOf(path.resolve(beside, name));
    if (file === null || !isInside(root, file)) throw new Error(`there is no file ${name} inside ${root}`);
    const text = await readText(file, MAX_FILE_CHARS);
    if (text.includes("\0") || text.startsWith("%PDF-")) {
      throw new Error(`${name} is not text, so the built-in agent cannot read it. Use a command of your own.`);
    }
    all += `\n\n<file name=${JSON.stringify(name)}>\n${text.trimEnd()}\n</file>`;
  }
  return all;
}
