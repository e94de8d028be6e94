// Installs the package outside the checkout, from a tarball and from a git URL, and uses it as a newcomer would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { startServer } from "@/lib/testing/server";

const MOST_MB = 500;

const scratch = mkdtempSync(path.join(tmpdir(), "skillalign-install-"));

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => path.join(folder, file));
}

function snapshot(folder: string): string[] {
  return filesIn(folder).map((file) => `${file} ${statSync(file).mtimeMs}`);
}

/** The space taken on disk, which `du` would report in blocks of 512 bytes. */
function megabytesOf(folder: string): number {
  return Math.ceil(filesIn(folder).reduce((sum, file) => sum + lstatSync(file).blocks * 512, 0) / 1e6);
}

/** Next leaves some libraries out of its bundle unasked, and a page may need one only now and then. */
function requireExternals(installed: string): void {
  const { resolve } = createRequire(path.join(installed, "package.json"));
  for (const file of filesIn(path.join(installed, ".next", "server")).filter((each) => each.endsWith(".js"))) {
    for (const [, name] of readFileSync(file, "utf8").matchAll(/exports=(?:require|import)\("([^."][^"]*)"\)/g)) {
      resolve(name!);
    }
  }
}

function writeLogs(folder: string): void {
  mkdirSync(folder);
  const episodes = ["none", "hint", "full"].flatMap((name, cost) =>
    [0, 1, 2, 3].map((task) => ({
      interface: name,
      task_id: `task-${task}`,
      reward: task <= cost ? 1 : 0,
      context: "Open the fridge. ".repeat(cost * 20),
      trajectory: [{ action: `look ${name}`, observation: "A teapot." }],
    })),
  );
  writeFileSync(path.join(folder, "runs.jsonl"), episodes.map((episode) => JSON.stringify(episode)).join("\n"));
}

async function check(name: string, source: string): Promise<void> {
  const project = path.join(scratch, name);
  mkdirSync(project);
  writeFileSync(path.join(project, "package.json"), "{}");
  run(project, "npm", "install", "--no-audit", "--no-fund", "--loglevel=error", source);
  const installed = path.join(project, "node_modules", "skillalign");
  const cli = path.join(project, "node_modules", ".bin", "skillalign");
  const size = megabytesOf(path.join(project, "node_modules"));
  assert.ok(size <= MOST_MB, `installed from ${name}, it takes ${size} MB; the limit is ${MOST_MB} MB`);
  requireExternals(installed);
  assert.match(readFileSync(path.join(installed, "dist", "THIRD-PARTY-NOTICES.txt"), "utf8"), /^== recharts /m);
  const before = snapshot(installed);
  writeLogs(path.join(project, "logs"));

  const server = await startServer(["view", "logs"], { cli, cwd: project });
  try {
    const get = async (route: string): Promise<string> => {
      const response = await fetch(new URL(route, server.url));
      assert.equal(response.status, 200, route);
      return response.text();
    };
    for (const page of ["", "/cost", "/transfer", "/tasks", "/compare", "/policy", "/skills", "/figures", "/data"]) {
      assert.match(await get(`/experiments/logs${page}`), /12 episodes/);
    }
    assert.match(await get("/api/experiments/logs/overview"), /"hint"/);
    assert.match(await get("/api/experiments/logs/figures/file?figure=cost&format=pdf"), /^%PDF/);
  } finally {
    await server.stop();
  }
  // Each format has libraries of its own.
  for (const [file, start] of Object.entries({ "cost.pdf": /^%PDF/, "cost.png": /^\x89PNG/, "cost.svg": /^<svg/ })) {
    run(project, cli, "figure", "cost", "-o", file);
    assert.match(readFileSync(path.join(project, file), "latin1"), start);
  }
  assert.match(run(project, cli, "search", "teapot"), /task-0/);
  run(project, cli, "recipes", "recipes");
  const recipes = run(".", "git", "ls-files", ":(glob)recipes/*.py", ":(glob)recipes/*.txt").trim().split("\n");
  assert.deepEqual(
    readdirSync(path.join(project, "recipes")).sort(),
    recipes.map((file) => path.basename(file)).sort(),
  );
  assert.deepEqual(snapshot(installed), before, "something was written inside the installed package");
  console.log(`Installed from ${name}, in ${size} MB: view, figure, search and recipes work.`);
}

try {
  // The checkout is already built, so packing need not build it again.
  const tarball = run(".", "npm", "pack", "--ignore-scripts", "--loglevel=error", "--pack-destination", scratch)
    .trim()
    .split("\n")
    .at(-1)!;
  await check("tarball", path.join(scratch, tarball));
  await check("git", `git+${pathToFileURL(".").href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
