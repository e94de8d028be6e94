import { execFile, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { STORES } from "@/lib/demo/house";
import { selectionOptions } from "@/lib/study/parse-options";
import { card } from "@/lib/testing/cards";
import { jsonLines, tempFolder, testLocation } from "@/lib/testing/database";
import { startMockLlm } from "@/lib/testing/mock-llm";
import { BUILT_CLI } from "@/lib/testing/server";
import { openExperiment } from "@/lib/views/experiment/open";
import { loadSelection } from "@/lib/views/experiment/study";
import { skillsView } from "@/lib/views/skills/page";

const inFolder =
  (cwd: string) =>
  (...args: string[]) =>
    promisify(execFile)(process.execPath, [BUILT_CLI, ...args], { cwd });
const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

test(
  "the example goes from skills to results, and killing and resuming it gives the same log",
  { timeout: 600_000 },
  async () => {
    const folder = path.join(tempFolder(), "example");
    await inFolder(".")("demo", "example", folder);
    const skillalign = inFolder(folder);
    const log = path.join(folder, "runs/household.jsonl");
    expect((await skillalign("run", "plan.yaml", "--dry-run")).stdout).toContain("40 of 40 runs to do");
    expect(existsSync(path.dirname(log))).toBe(false);
    await skillalign("run", "plan.yaml", "--concurrency", "3");
    const whole = textOf(log);

    rmSync(log);
    for (const [lines, signal] of [
      [5, "SIGINT"],
      [15, "SIGKILL"],
    ] as const) {
      const running = skillalign("run", "plan.yaml");
      await vi.waitUntil(() => textOf(log).split("\n").length > lines, { timeout: 300_000, interval: 10 });
      running.child.kill(signal);
      await expect(running).rejects.toMatchObject(signal === "SIGINT" ? { code: 130 } : { signal });
    }
    expect(textOf(log).length).toBeLessThan(whole.length);
    await skillalign("run", "plan.yaml");
    expect(textOf(log)).toBe(whole);

    const db = await testLocation();
    await skillalign("import", "runs", "cards.jsonl", "--db", db);
    const rows = JSON.parse((await skillalign("table", "results", "--format", "json", "--db", db)).stdout);
    expect(rows).toMatchObject(
      ["none", "hint", "compressed", "workflow", "full"].map((name) => ({ interface: name, tasks: 8, unscored: 0 })),
    );
    expect(rows[3].reward).toBeGreaterThan(rows[0].reward);
    const experiment = await openExperiment(db);
    expect(
      await skillsView(experiment, await loadSelection(experiment, selectionOptions()), { skill: "heat-food" }),
    ).toMatchObject({
      cards: 5,
      skill: { id: "heat-food" },
    });
  },
);

test("the built-in agent plays the demo's house through the environment protocol", async () => {
  // Looks in every store in turn, and carries the key to the table.
  const llm = await startMockLlm({
    chat(messages) {
      const seen = messages.at(-1)!.content;
      const place = /at the (\w+)/.exec(messages.findLast(({ content }) => content.includes("are at"))!.content)![1]!;
      if (!messages[0]!.content.includes("Hint of a.")) return "dance";
      if (seen.startsWith("You take")) return "Action: go to table";
      if (messages.some(({ content }) => content.startsWith("You take"))) return "Action: put key 1 on table";
      if (seen.includes("key 1")) return `There it is.\nAction: take key 1 from ${place}`;
      return seen.includes("closed") ? `open ${place}` : `go to ${STORES[STORES.indexOf(place) + 1]}`;
    },
  });
  onTestFinished(llm.close);
  const plan = {
    ...{ benchmark: "b", tasks: "tasks.jsonl", cards: "cards.jsonl", backends: "m", interfaces: ["none", "hint"] },
    ...{ agent: { base_url: llm.baseUrl, max_steps: 20 }, environment: ["skillalign", "demo", "environment"] },
  };
  const folder = tempFolder({
    "plan.yaml": JSON.stringify(plan),
    "tasks.jsonl": '{"task_id": 1, "task": "Fetch the key and put it on the table."}',
    "cards.jsonl": jsonLines([card("a")]),
  });
  await inFolder(folder)("run", "plan.yaml");
  const [none, hint] = textOf(path.join(folder, "episodes.jsonl"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect([none.reward, none.trajectory.length, none.trajectory[0].failed]).toEqual([0, 20, true]);
  expect([hint.reward, hint.trajectory.at(-1).observation]).toEqual([1, "You put the key 1 on the table."]);
});

test("Ctrl-C leaves no process behind, even one that ignores being asked to stop", async () => {
  const stubborn =
    'process.on("SIGTERM", () => {}); require("fs").writeFileSync("pid", String(process.pid)); setTimeout(() => {}, 120000)';
  const parent = `require("child_process").spawn(process.execPath, ["-e", ${JSON.stringify(stubborn)}], { stdio: "inherit" })`;
  const plan = {
    benchmark: "b",
    tasks: "tasks.jsonl",
    cards: "cards.jsonl",
    backends: "m",
    command: [process.execPath, "-e", parent],
  };
  const folder = tempFolder({
    "plan.yaml": JSON.stringify(plan),
    "tasks.jsonl": '{"task_id": 1}',
    "cards.jsonl": jsonLines([card("a")]),
  });
  const running = inFolder(folder)("run", "plan.yaml");
  running.catch(() => {});
  const pid = await vi.waitUntil(() => textOf(path.join(folder, "pid")), 60_000);
  running.child.kill("SIGINT");
  expect((await once(running.child, "close"))[0]).toBe(130);
  // An orphan stays listed as a zombie where nothing reaps it, as in some containers.
  const state = (): string =>
    process.platform === "linux"
      ? (textOf(`/proc/${pid}/stat`).split(") ")[1] ?? "")
      : spawnSync("ps", ["-o", "stat=", "-p", pid]).stdout.toString().trim();
  await vi.waitFor(() => expect(state()).toMatch(/^Z|^$/), 10_000);
  expect(existsSync(path.join(folder, "episodes.jsonl"))).toBe(false);
});

test("render prints the context, with its tokens on stderr", async () => {
  const render = (...args: string[]) => inFolder(folder)("render", "--cards", "cards.jsonl", ...args);
  const folder = tempFolder({ "cards.jsonl": jsonLines([card("a"), card("b"), card("c")]) });
  const { stdout, stderr } = await render("--interface", "hint", "--skills", "c, a");
  expect(stdout.match(/Hint of ./g)).toEqual(["Hint of c", "Hint of a"]);
  expect(stderr).toMatch(/^\d+ tokens: 2 skills as hint/);
  expect(await render("--interface", "none")).toEqual({ stdout: "", stderr: "0 tokens: 0 skills as none.\n" });
  await expect(render("--interface", "full", "--skills", "d")).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no card "d"'),
  });
});
