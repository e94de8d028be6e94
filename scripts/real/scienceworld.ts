import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { jsonLines } from "@/lib/system/json-lines";
import { rejectedIn, replay } from "./replay";
import { PYTHON, type Workspace } from "./workspace";

const RECIPE = "recipes/scienceworld_env.py";

/** The processes that this workspace started, known by a variable that they inherit. Linux only. */
function processesOf({ folder }: Workspace): string[] {
  return readdirSync("/proc").filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, "latin1").includes(`WORKSPACE=${folder}\0`);
    } catch {
      return false;
    }
  });
}

/** Without the runner, which would skip stray lines and end whatever is left running. */
async function checkAlone(workspace: Workspace, task: object): Promise<void> {
  const env = { ...process.env, WORKSPACE: workspace.folder };
  const child = spawn(PYTHON, [RECIPE, "play"], { cwd: workspace.folder, env, stdio: ["pipe", "pipe", "ignore"] });
  child.stdin.write(jsonLines([{ type: "reset", data: task }]));
  await once(child.stdout, "readable");
  const running = processesOf(workspace).length;
  child.stdin.end(jsonLines([{ type: "reset", data: { ...task, task_name: "juggle" } }]));
  const [first, second, ...rest] = (await text(child.stdout)).trim().split("\n");
  assert.equal(running, 2, "Python and Java");
  assert.match(first!, /^\{"instructions"/);
  assert.match(second!, /^\{"error": "ValueError: Unknown taskName: 'juggle'/);
  assert.deepEqual(rest, []);
  for (let wait = 0; wait < 50 && processesOf(workspace).length > 0; wait++) await setTimeout(100);
  assert.deepEqual(processesOf(workspace), [], "a process was left behind");
}

export async function checkScienceWorld(workspace: Workspace): Promise<string> {
  await workspace.python(RECIPE, "tasks", "test", "--only", "find-animal", "--variations", "1");
  const [task] = workspace.records<{ task_id: string; task: string }>("tasks.jsonl");
  // Its 300 variations are split 50 : 25 : 25.
  assert.equal(task!.task_id, "find-animal-225");
  const gold = JSON.parse(await workspace.python(path.resolve("recipes/tests/gold_path.py"))) as {
    actions: string[];
    scores: number[];
  };
  const [start, partial] = [gold.actions.slice(0, 2), gold.scores[1]! / 100];
  assert.ok(partial > 0 && partial < 1);

  const limit = gold.actions.length + 4;
  const wrong = [...start, "focus on air"];
  const scripts = {
    gold: ["fly away", ...gold.actions],
    wrong,
    // Twelve waits are past the package's default limit of 100 moves.
    slow: [...start, ...Array<string>(12).fill("wait")],
  };
  const { episodes, opening } = await replay(workspace, [RECIPE, "play"], scripts, limit);
  const outcome = (name: string): unknown[] => [episodes[name]!.reward, episodes[name]!.trajectory.length];
  assert.deepEqual(outcome("gold"), [1, gold.scores.indexOf(100) + 2]);
  assert.deepEqual(outcome("wrong"), [0, 3]);
  assert.deepEqual(outcome("slow"), [partial, limit]);
  assert.deepEqual(rejectedIn(episodes.gold!), ["fly away"]);
  assert.match(opening.system, /^move OBJ to OBJ$/m);
  assert.ok(opening.user.startsWith(task!.task));

  const progress = await replay(workspace, [RECIPE, "play", "--reward", "progress"], { wrong });
  assert.equal(progress.episodes.wrong!.reward, partial);
  const success = await replay(
    workspace,
    [RECIPE, "play", "--reward", "success"],
    { gold: gold.actions, start },
    limit,
  );
  assert.deepEqual([success.episodes.gold!.reward, success.episodes.start!.reward], [1, 0]);
  await checkAlone(workspace, task!);
  return `the gold actions score 1, a failed task 0 and an unfinished one ${partial}.`;
}
