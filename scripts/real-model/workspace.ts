// A folder in which the built CLI is used as a user would use it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

const CLI = path.resolve("dist/skillalign.js");
const COMMAND_SECONDS = 600;

/** The fields of a log's line that the checks read. */
export interface Logged {
  task_id: string;
  task: string;
  category: string;
  interface: string;
  skills: string[] | null;
  context: string;
  output?: string;
  reward: number | null;
  checks?: { passed: boolean; evidence: string }[];
  input_tokens?: number;
  output_tokens?: number;
  judge_tokens?: number;
  error?: string;
  error_kind?: string;
}

export interface Workspace {
  folder: string;
  write(name: string, text: string): void;
  lines<Line = Logged>(name: string): Line[];
  /** Fails unless the command, whose words hold no spaces, exits with one of `codes`. */
  skillalign(command: string, codes?: number[]): { stdout: string; stderr: string; status: number };
}

export function workspace(folder: string): Workspace {
  mkdirSync(folder, { recursive: true });
  // A developer's own key and database are no business of this check.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("SKILLALIGN_")));
  return {
    folder,
    write(name, text) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      writeFileSync(path.join(folder, name), text);
    },
    lines: <Line>(name: string) =>
      readFileSync(path.join(folder, name), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line) as Line),
    skillalign(command, codes = [0]) {
      const { stdout, stderr, status } = spawnSync(process.execPath, [CLI, "--db", "check.db", ...command.split(" ")], {
        cwd: folder,
        env: env as NodeJS.ProcessEnv,
        encoding: "utf8",
        timeout: COMMAND_SECONDS * 1000,
      });
      assert(status !== null && codes.includes(status), `skillalign ${command} exited ${status}:\n${stdout}${stderr}`);
      return { stdout, stderr, status };
    },
  };
}
