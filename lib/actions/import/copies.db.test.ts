import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { jsonLines } from "@/lib/testing/database";
import type { Files } from "@/lib/testing/files";
import { harborResult } from "@/lib/testing/harness-logs";
import { bare, HINT, played, project, uuid } from "@/lib/testing/small-logs";

describe("files that are seen together", () => {
  const [A, B] = [bare([1, 0]), bare([1, 1])];
  const RICH = jsonLines([played("a", 1), played("b", 0, { task_id: "t1" })]);
  test.each<[string, Files, Record<string, number[]>]>([
    ["a backup", { "hint.jsonl": A, "hint.backup.jsonl": A }, { hint: [1, 0] }],
    ["an earlier backup", { "hint.jsonl": A, "Copy of hint.jsonl": bare([1]) }, { hint: [1, 0] }],
    ["a second download", { "hint (1).jsonl": A, "hint.jsonl": A }, { hint: [1, 0] }],
    ["a copied folder", { "r/hint.jsonl": A, "keep/hint.jsonl": A }, { hint: [1, 0] }],
    ["one run in two formats", { "hint.jsonl": A, "hint.csv": "task_id,reward\nt0,1\nt1,0\n" }, { hint: [1, 0] }],
    ["trajectories under any name", { "hint.jsonl": RICH, "final.jsonl": RICH }, { hint: [1, 0] }],
    ["seeds", { "seed1.jsonl": bare([1, 0], HINT), "seed2.jsonl": bare([1, 0], HINT) }, { hint: [1, 1, 0, 0] }],
    ["folders of seeds", { "seed1/hint.jsonl": RICH, "seed2/hint.jsonl": RICH }, { hint: [1, 1, 0, 0] }],
    ["dated folders", { "2026-05-01/hint.jsonl": A, "2026-05-02/hint.jsonl": A }, { hint: [1, 1, 0, 0] }],
    ["two interfaces that tie", { "none.jsonl": RICH, "hint.jsonl": RICH }, { none: [1, 0], hint: [1, 0] }],
    ["two names for equal bare outcomes", { "tips.jsonl": A, "steps.jsonl": A }, { tips: [1, 0], steps: [1, 0] }],
    [
      "baselines that are equal by chance",
      { "gpt/none.jsonl": A, "claude/none.jsonl": A, "gpt/hint.jsonl": A, "claude/hint.jsonl": B },
      { "claude none": [1, 0], "claude hint": [1, 1], "gpt none": [1, 0], "gpt hint": [1, 0] },
    ],
    [
      "equal records that name different files",
      {
        "a/hint.jsonl": bare([1], { context_file: "c.md" }),
        "b/hint.jsonl": bare([1], { context_file: "c.md" }),
        "a/c.md": "Preheat.",
        "b/c.md": "Chill.",
      },
      { "a hint": [1], "b hint": [1] },
    ],
    [
      "a backup of what was corrected since",
      { "hint.jsonl": bare([1, 1, 1]), "hint.bak.jsonl": bare([1, 1, 0]) },
      { hint: [1, 1, 1] },
    ],
    [
      "a file copied within its run",
      { "hint/a.json": played("a", 1), "hint/a (1).json": played("a", 1) },
      { hint: [1] },
    ],
    [
      "a trial copied within its job",
      {
        "hint/x__1/result.json": harborResult("x", { id: uuid(1) }),
        "hint/saved/result.json": harborResult("x", { id: uuid(1) }),
      },
      { "tasks m-1 (coder) hint": [1] },
    ],
    [
      "a table of means that was saved among them",
      {
        "hint.jsonl": A,
        "tasks.csv": "library_size,interface,task_id,episodes,reward,simulated,metric\n,hint,t0,1,1,false,reward\n",
      },
      { hint: [1, 0] },
    ],
    [
      "a scored retry",
      { "a.jsonl": bare([null, 0], { ...HINT, repeat: 0 }), "retry.jsonl": bare([1], { ...HINT, repeat: 0 }) },
      { hint: [1, 0] },
    ],
    [
      "a retry after an outage",
      { "hint.jsonl": bare([0], { repeat: 0, error: "RateLimitError" }) + bare([1], { repeat: 0 }) },
      { hint: [1] },
    ],
    [
      "trials with their own ids in two jobs",
      {
        "a/hint/x__1/result.json": harborResult("x", { id: uuid(1) }),
        "a/hint/y__1/result.json": harborResult("y", { id: uuid(2) }),
        "b/hint/y__1/result.json": harborResult("y", { id: uuid(2), note: "edited" }),
        "b/hint/z__1/result.json": harborResult("z", { id: uuid(3) }),
      },
      { "tasks m-1 (coder) hint": [1, 1, 1] },
    ],
  ])("%s", async (_name, files, expected) => {
    const { load, rewards } = await project(files);
    expect((await load()).rejected).toBe(0);
    expect(await rewards()).toEqual(expected);
  });

  test("many bare outcomes are a copy under any name", async () => {
    const many = bare(
      Array.from({ length: 60 }, (_, task) => task % 2),
      HINT,
    );
    const { load, episodes } = await project({ "results.jsonl": many, "final.jsonl": many });
    await load();
    expect(await episodes()).toHaveLength(60);
  });

  test("so is a folder with a file for each", async () => {
    const timed = [1, 2, 3, 4, 5].map((task) => ({ task_id: task, reward: 1, duration_s: task / 7 }));
    const files = ["hint", "final"].flatMap((run) => timed.map((each) => [`${run}/${each.task_id}.json`, each]));
    const { load, rewards } = await project(Object.fromEntries(files));
    await load();
    expect(await rewards()).toEqual({ hint: [1, 1, 1, 1, 1] });
  });

  test("a few bare outcomes are no copy of a large run that happens to hold them", async () => {
    const many = Array.from({ length: 60 }, (_, task) => task % 2);
    const { load, episodes } = await project({ "tips.jsonl": bare(many), "steps.jsonl": bare(many.slice(0, 4)) });
    await load();
    expect(await episodes()).toHaveLength(64);
  });

  test("a skill with its baseline's outcomes is a result", async () => {
    const many = bare(Array.from({ length: 60 }, (_, task) => task % 2));
    const { load, rewards } = await project({ "none.jsonl": many, "my-skill.jsonl": many });
    await load();
    expect(Object.keys(await rewards())).toEqual(["none", "my-skill"]);
  });

  test("an export needs no place in a pattern", async () => {
    const patterned = await project({ "m/hint.jsonl": A });
    await patterned.load(".", { pattern: ["{backend}/{interface}.jsonl"] });
    await patterned.export("all.jsonl");
    expect(await patterned.load()).toMatchObject({ rejected: 0, added: 0 });
  });

  test("equal files that the user labels apart are two runs", async () => {
    const { load, rewards } = await project({ "gpt/hint.jsonl": A, "claude/hint.jsonl": A });
    await load("gpt", { set: { backend: "gpt" } });
    await load("claude", { set: { backend: "claude" } });
    expect(await rewards()).toEqual({ "gpt hint": [1, 0], "claude hint": [1, 0] });
  });

  test("an export gives way to its source in any database, and keeps what only it has", async () => {
    const first = await project({ "hint.jsonl": RICH, "none.jsonl": B });
    await first.load();
    await first.relabel(HINT, { interface: "cue" });
    await first.export("all.jsonl");
    const second = await project({ "all.jsonl": readFileSync(first.at("all.jsonl")), "logs/hint.jsonl": RICH });
    await second.load();
    expect(await second.rewards()).toEqual({ none: [1, 1], hint: [1, 0] });
  });
});
