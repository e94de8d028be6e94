import { readFileSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { countedEpisodes, episodeKeys } from "@/lib/testing/contents";
import { jsonLines, tempFolder, testLocation, writeFiles } from "@/lib/testing/database";
import { openExperiment } from "@/lib/views/experiment/open";
import { loadStudy } from "@/lib/views/experiment/study";
import { relabelConditions } from "../edit-conditions";
import { importPaths, type ImportPath, type ImportRequest } from "./import-paths";
import { experimentToView } from "./plan-view";

const run = (rewards: (number | null)[], fields = {}) =>
  jsonLines(rewards.map((reward, task) => ({ task_id: `t${task}`, reward, ...fields })));

async function setUp(files: Record<string, string | Uint8Array>) {
  const [folder, location] = [tempFolder(files), await testLocation()];
  return {
    folder,
    location,
    load: (labelling?: ImportPath["labelling"], more: Partial<ImportRequest> = {}) =>
      importPaths({ location, paths: [{ path: folder, labelling }], ...more }),
    rows: async () =>
      (await countedEpisodes(location)).map(
        (each) => `${each.interface} ${each.task.id}#${each.repeat}=${each.reward}`,
      ),
    interfaces: async () => [...new Set((await countedEpisodes(location)).map((each) => each.interface))],
  };
}

describe("labels", () => {
  test("a log that names no interface takes the name of its run", async () => {
    const one = JSON.stringify({ task_id: "t0", reward: 1 }, null, 2);
    const { load, interfaces } = await setUp({
      "Hint.jsonl.gz": gzipSync(run([1])),
      "noskills-codex-0421.csv": "task_id,reward\nt0,0",
      "expel/0.json": one,
    });
    await load();
    expect(await interfaces()).toEqual(["none", "hint", "expel"]);
  });

  test("set beats a pattern, which beats the record", async () => {
    const { load, location } = await setUp({
      "glm-5/vector_topk_hint/a.jsonl": run([1], { backend: "x", source: "x", interface: "x", benchmark: "own" }),
    });
    await load({ pattern: ["{backend}/{source}_{interface}/**"], set: { backend: "chosen" } });
    expect(await countedEpisodes(location)).toMatchObject([
      { benchmark: "own", backend: "chosen", source: "vector_topk", interface: "hint" },
    ]);
  });

  test("a log that matches no pattern is rejected", async () => {
    const { load, rows } = await setUp({ "a/hint.jsonl": run([1]), "stray.jsonl": run([0]) });
    const report = await load({ pattern: ["{backend}/{interface}.jsonl"] });
    expect(report.problems).toMatchObject([
      { severity: "error", message: 'its path does not match "{backend}/{interface}.jsonl"' },
    ]);
    expect(await rows()).toEqual(["hint t0#0=1"]);
  });

  test("an entry of skillalign.yaml beats its top level, and the command line beats both", async () => {
    const config =
      "experiment: study\nset: { backend: 4.10, benchmark: top, source: top }\nimports:\n  - { path: 'a*', set: { benchmark: entry, source: entry } }\n";
    const { load, location } = await setUp({
      "skillalign.yaml": config,
      "a.jsonl": run([1]),
      "unlisted.jsonl": run([1]),
    });
    expect((await load({ set: { source: "typed" } })).experiment).toBe("study");
    expect(await countedEpisodes(location)).toMatchObject([{ backend: "4.10", benchmark: "entry", source: "typed" }]);
  });

  test("a fault in skillalign.yaml names its line", async () => {
    const { load } = await setUp({ "skillalign.yaml": "experiment: a\nimports:\n  - path: x\n    sets: {}\n" });
    await expect(load()).rejects.toThrow(/skillalign\.yaml:4: imports\.0: there is no setting "sets"/);
  });

  test("an upload's skillalign.yaml cannot reach outside it", async () => {
    const { folder, location } = await setUp({
      "upload/skillalign.yaml": "imports: [../private]",
      "private/a.jsonl": run([1]),
    });
    await expect(
      importPaths({ location, paths: [{ path: path.join(folder, "upload"), origin: "upload" }] }),
    ).rejects.toThrow(/outside/);
  });

  test("labels that differ only in case or padding are one, under the commoner spelling", async () => {
    const { load, location } = await setUp({
      "a.csv": "task_id,reward,backend,interface\na,1,GLM-5,Hint\nb,1, glm-5 ,HINT \nc,0,GLM-5,hint",
    });
    await load();
    expect((await countedEpisodes(location)).map((each) => `${each.backend}/${each.interface}`)).toEqual(
      Array(3).fill("GLM-5/hint"),
    );
  });

  test("a missing field is never guessed, and the message gives the fix", async () => {
    const { load } = await setUp({ "a.jsonl": jsonLines([{ id: 1, success: true, meta: { score: 0 } }]) });
    await expect(load()).rejects.toThrow(
      "no task_id or reward among its fields (id, success, meta.score); name the right one with --map task_id=FIELD --map reward=FIELD",
    );
  });

  test("a mistyped --map does not fall back on the record's own field", async () => {
    const { load } = await setUp({ "a.jsonl": run([1], { score: 0 }) });
    await expect(load({ map: { reward: "scor" } })).rejects.toThrow("no scor (mapped to reward)");
  });

  test("viewing a path again keeps its experiment and labels", async () => {
    const { load, folder, location, interfaces } = await setUp({ "a.jsonl": run([1]) });
    await load({ set: { interface: "full" } }, { experiment: "first" });
    const file = path.join(folder, "a.jsonl");
    const report = await importPaths({
      location,
      experiment: await experimentToView(location, [file]),
      paths: [{ path: file }],
    });
    expect([report.experiment, report.logs.unchanged, await interfaces()]).toEqual(["first", 1, ["full"]]);
  });
});

describe("importing again", () => {
  test("adds nothing when unchanged, and replaces what changed", async () => {
    const { load, folder, rows } = await setUp({ "hint.jsonl": run([1, 0]), "full.jsonl": run([0]) });
    await load();
    writeFiles(folder, { "hint.jsonl": run([0]), "full.jsonl": run([0]) });
    expect((await load()).logs).toEqual({ added: 0, replaced: 1, unchanged: 1, removed: 0 });
    expect(await rows()).toEqual(["hint t0#0=0", "full t0#0=0"]);
  });

  test("with new labels replaces the episodes and keeps their keys", async () => {
    const { load, location, interfaces } = await setUp({
      "a.jsonl": run([1, 0], { method: "expel" }) + run([0], { method: "expel" }),
    });
    await load();
    const keys = await episodeKeys(location);
    await load({ map: { interface: "method" }, set: { backend: "glm-5" } });
    expect([await interfaces(), await episodeKeys(location), new Set(keys).size]).toEqual([["expel"], keys, 3]);
  });

  test("keeps a relabelling, and the zero context of none follows it", async () => {
    const { load, folder, location } = await setUp({ "plain.jsonl": run([1]) });
    await load();
    const experiment = await openExperiment(location);
    const [stored] = (await loadStudy(experiment)).runs;
    await relabelConditions(experiment, { runs: [stored!.id], labels: { interface: "none" } });
    writeFiles(folder, { "plain.jsonl": run([0]) });
    await load();
    expect(await countedEpisodes(location)).toMatchObject([{ interface: "none", reward: 0, context_tokens: 0 }]);
  });

  test("keeps a deleted log's episodes until told to prune", async () => {
    const { load, folder, interfaces } = await setUp({ "hint.jsonl": run([1]), "full.jsonl": run([0]) });
    await load();
    rmSync(path.join(folder, "full.jsonl"));
    expect((await load()).problems[0]!.message).toMatch("--prune");
    expect(await interfaces()).toEqual(["hint", "full"]);
    await load({}, { prune: true });
    expect(await interfaces()).toEqual(["hint"]);
  });

  test("sees a change to a context file, which is counted in tokens", async () => {
    const { load, folder, location } = await setUp({
      "hint.jsonl": run([1], { context_file: "c.md" }),
      "c.md": "hello world",
    });
    await load();
    writeFiles(folder, { "c.md": "hello" });
    expect(await countedEpisodes(location)).toMatchObject([{ context_tokens: 2 }]);
    await load();
    expect(await countedEpisodes(location)).toMatchObject([{ context_tokens: 1 }]);
  });

  test("a half-written last line waits while watching, and is rejected otherwise", async () => {
    const { load, rows } = await setUp({ "hint.jsonl": `${run([1])}{"task_id": "t1", "rew` });
    expect((await load({}, { growing: true })).problems).toEqual([]);
    expect((await load()).problems).toMatchObject([{ severity: "error", line: 2 }]);
    expect(await rows()).toEqual(["hint t0#0=1"]);
  });
});

describe("logs seen together", () => {
  test("identical files that a pattern gives different tasks or repeats are not copies", async () => {
    const names = ["a/0", "a/1", "b/0"].map((folder) => [`${folder}/score.json`, '{"reward": 1}']);
    const { load, rows } = await setUp(Object.fromEntries(names));
    await load({ pattern: ["{task_id}/{repeat}/*"], set: { interface: "hint" } });
    expect(await rows()).toEqual(["hint a#0=1", "hint a#1=1", "hint b#0=1"]);
  });

  test("a link to a run beside it is not a second run", async () => {
    const { load, folder, rows } = await setUp({ "run3/hint.jsonl": run([1]) });
    symlinkSync("run3", path.join(folder, "latest"));
    await load();
    expect(await rows()).toEqual(["hint t0#0=1"]);
  });

  test("of two claims to one repeat the first by path is kept, and both are named", async () => {
    const { load, rows } = await setUp({
      "part2.jsonl": run([0], { interface: "hint", repeat: 0 }),
      "part1.jsonl": `\n${run([1], { interface: "hint", repeat: 0 })}`,
    });
    const report = await load();
    expect(report.rejected).toBe(1);
    expect(report.problems).toMatchObject([
      {
        file: expect.stringMatching(/part2\.jsonl$/),
        line: 1,
        message: expect.stringMatching(/part1\.jsonl:2, which is kept/),
      },
    ]);
    expect(await rows()).toEqual(["hint t0#0=1"]);
  });

  test("inferred labels never pool runs of the same tasks, until the user says so", async () => {
    const known = { benchmark: "b", backend: "m" };
    const { load, interfaces } = await setUp({
      "a/results.jsonl": run([1], known),
      "b/results.jsonl": run([0], known),
    });
    expect((await load()).problems[0]!.message).toMatch("--set interface=results");
    expect(await interfaces()).toEqual(["results (a)", "results (b)"]);
    await load({ set: { interface: "results" } });
    expect(await interfaces()).toEqual(["results"]);
  });

  test("order, batching and repetition of imports never change the study", async () => {
    const record = fc.record({
      task_id: fc.constantFrom("a", "b", "c"),
      reward: fc.constantFrom(0, 1, 1 / 3, null),
      interface: fc.constantFrom("none", "Hint", undefined),
      repeat: fc.constantFrom(0, 1, undefined),
      category: fc.constantFrom("x", "y", undefined),
    });
    const names = ["p/r.jsonl", "q/r.jsonl", "q/hint.jsonl", "z.jsonl"];
    const logs = fc.array(fc.array(record, { minLength: 1, maxLength: 5 }), { minLength: 4, maxLength: 4 });
    const order = fc.shuffledSubarray([...names, ...names, "q"], { minLength: 9 });
    const location = await testLocation();
    let round = 0;
    await fc.assert(
      fc.asyncProperty(logs, order, fc.boolean(), async (contents, paths, copy) => {
        const folder = tempFolder(
          Object.fromEntries(names.map((name, index) => [name, jsonLines(contents[copy ? index % 3 : index]!)])),
        );
        const [whole, pieces] = [`whole-${++round}`, `pieces-${round}`];
        await importPaths({ location, experiment: whole, paths: [{ path: folder }] });
        for (const name of paths) {
          await importPaths({ location, experiment: pieces, paths: [{ path: path.join(folder, name) }] });
        }
        expect(await countedEpisodes(location, pieces)).toEqual(await countedEpisodes(location, whole));
      }),
      { numRuns: 15 },
    );
  });
});

describe("bad records", () => {
  test("cost no others, are named by line, and leave the file as it was", async () => {
    const text = `${run([1])}{"task_id": "x", "reward": "pending"}\n{"task_id": oops\n{"task_id": "t9", "reward": 0, "trajectory": 7}\n`;
    const { load, rows, folder } = await setUp({
      "hint.jsonl": text,
      "config.json": '{"model": "x"}',
      "notes.json": "{ // settings",
    });
    expect((await load()).problems.map(({ severity, line, message }) => `${severity} ${line}: ${message}`)).toEqual([
      'error 2: reward must be a number or true/false; found "pending"',
      expect.stringMatching(/^error 3: not valid JSON/),
      "warning 4: trajectory must be a list; found 7; the episode is kept without it",
    ]);
    expect(await rows()).toEqual(["hint t0#0=1", "hint t9#0=0"]);
    expect(readFileSync(path.join(folder, "hint.jsonl"), "utf8")).toBe(text);
  });

  test("a damaged file among single episodes is reported", async () => {
    const { load } = await setUp({
      "hint/0.json": '{"task_id": "a", "reward": 1}',
      "hint/1.json": '{"task_id": "b", "rewa',
    });
    expect((await load()).problems).toMatchObject([{ severity: "error", file: expect.stringMatching(/1\.json$/) }]);
  });

  test("a context file outside the log's folder is not read", async () => {
    const { load, location } = await setUp({
      "logs/hint.jsonl": run([1], { context_file: "../secret.md" }),
      "secret.md": "hello",
    });
    expect((await load()).problems[0]!.message).toMatch("outside the log's folder");
    expect(await countedEpisodes(location)).toMatchObject([{ context_tokens: null }]);
  });

  test("values that the engines treat differently are stored alike", async () => {
    const { load, location } = await setUp({
      "a.jsonl": run([0.1 + 0.2], { task: "a\0b\ud800", input_tokens: 2 ** 40 }),
    });
    await load();
    expect(await countedEpisodes(location)).toMatchObject([
      { reward: 0.30000000000000004, task: { text: "a\uFFFDb\uFFFD" }, input_tokens: 2 ** 40 },
    ]);
  });

  test.each([
    [{ error: "ContextWindowExceededError: 900k" }, 1],
    [{ error: "boom", error_kind: "Agent" }, 1],
    [{ error: "AgentTimeoutErrorHandler failed" }, 2],
    [{ error: "RateLimitError" }, 3],
    [{ error: "" }, 0],
  ])("%j has error code %i", async (fields, error) => {
    const { load, location } = await setUp({ "a.jsonl": run([null], fields) });
    await load();
    expect(await countedEpisodes(location)).toMatchObject([{ reward: null, error }]);
  });
});
