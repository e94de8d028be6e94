import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { BUILT_CLI } from "@/lib/testing/server";

export const PYTHON = process.env.SKILLALIGN_PYTHON ? path.resolve(process.env.SKILLALIGN_PYTHON) : "python3";

/** Automake's exit code for a check that could not run. */
export const SKIPPED = 77;
export class Skipped extends Error {}

/** It says what it found. */
export type Check = (workspace: Workspace) => Promise<string>;

interface Ended {
  stdout: string;
  stderr: string;
  status: number;
}

/** An empty folder with a copy of the recipes, in which programs are used as a user would use them. */
export interface Workspace {
  folder: string;
  /** What its commands have beyond this process's environment. */
  env: Record<string, string>;
  /** Rejects unless the program exits with one of `codes`. */
  run(program: string, args: string[], codes?: number[]): Promise<Ended>;
  /** The command's words hold no spaces. */
  skillalign(command: string, codes?: number[]): Promise<Ended>;
  python(...args: string[]): Promise<string>;
  read(file: string): string;
  records<Row>(file: string): Row[];
}

const COMMAND_MS = 1_200_000;

/** It is removed when the process ends. */
export async function newWorkspace(): Promise<Workspace> {
  const folder = mkdtempSync(path.join(tmpdir(), "skillalign-real-"));
  process.setMaxListeners(0).on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const own: Workspace["env"] = {};
  const run: Workspace["run"] = (program, args, codes = [0]) =>
    new Promise((resolve, reject) => {
      // A developer's own key and database are no business of a check.
      const env = { ...process.env, SKILLALIGN_DB: undefined, SKILLALIGN_API_KEY: undefined, ...own };
      const options = { cwd: folder, env, maxBuffer: Infinity, timeout: COMMAND_MS };
      execFile(program, args, options, (error, stdout, stderr) => {
        const status = error ? error.code : 0;
        if (typeof status === "number" && codes.includes(status)) return resolve({ stdout, stderr, status });
        const said = `${[program, ...args].join(" ")} exited with ${status}:\n${(stdout + stderr).slice(-4000)}`;
        reject(status === SKIPPED ? new Skipped(stderr.trim()) : new Error(said));
      });
    });
  const read = (file: string): string => readFileSync(path.join(folder, file), "utf8");
  const workspace: Workspace = {
    ...{ folder, run, read },
    env: own,
    skillalign: (command, codes) => run(process.execPath, [BUILT_CLI, ...command.split(" ")], codes),
    python: async (...args) => (await run(PYTHON, args)).stdout,
    records: <Row>(file: string) =>
      read(file)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line) as Row),
  };
  await workspace.skillalign("recipes recipes");
  return workspace;
}
