import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { BUILT_CLI } from "@/lib/testing/server";

export const PYTHON = process.env.SKILLALIGN_PYTHON ?? "python3";

/** The exit code of a check that could not run. */
export const SKIPPED = 77;
export class Skipped extends Error {}

/** An empty folder with a copy of the recipes. Its commands give their stdout, and reject unless they exit with 0. */
export interface Workspace {
  folder: string;
  /** What its commands have beyond this process's environment. */
  env: Record<string, string>;
  skillalign(...args: string[]): Promise<string>;
  python(...args: string[]): Promise<string>;
  read(file: string): string;
  records<Row>(file: string): Row[];
}

export async function inWorkspace<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(path.join(tmpdir(), "skillalign-recipes-"));
  const env: Workspace["env"] = {};
  const run = async (program: string, args: string[]): Promise<string> => {
    const whole = { ...process.env, SKILLALIGN_DB: undefined, SKILLALIGN_API_KEY: undefined, ...env };
    return (await promisify(execFile)(program, args, { cwd: folder, env: whole, maxBuffer: Infinity })).stdout;
  };
  const read = (file: string): string => readFileSync(path.join(folder, file), "utf8");
  const workspace: Workspace = {
    folder,
    env,
    skillalign: (...args) => run(process.execPath, [BUILT_CLI, ...args]),
    python: (...args) => run(PYTHON, args),
    read,
    records: <Row>(file: string) =>
      read(file)
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line) as Row),
  };
  try {
    await workspace.skillalign("recipes", "recipes");
    return await work(workspace);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
