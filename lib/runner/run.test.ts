import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Policy } from "@/lib/study/policy";
import { card } from "@/lib/testing/cards";
import { jsonLines, writeFiles } from "@/lib/testing/database";
import { startMockLlm } from "@/lib/testing/mock-llm";
import { agent, ONE_RUN, study, TASKS } from "@/lib/testing/run-plan";

test("none runs once per backend, task and repeat, and candidates are the same under every interface", async () => {
  const { jobs } = await study({
    backends: ["m", "n"],
    repeats: 3,
    sources: ["all", { type: "bm25", k: 1 }],
    library_sizes: [2, 3],
  }).prepare();
  expect(jobs).toHaveLength(2 * 2 * 3 * (1 + 2 * 2 * 4));
  expect(jobs.filter(({ condition }) => condition.interface === "none")).toHaveLength(12);
  const retrieved = jobs.filter(({ condition }) => condition.source === "bm25-topk" && condition.library_size === "3");
  expect(new Set(retrieved.map(({ task, exposure }) => `${task.id} ${exposure.skills[0]!.id}`))).toEqual(
    new Set(["007 fold", "b iron"]),
  );
});

test("the command gets the task untouched, and cannot change the plan's labels", async () => {
  const { run, log } = study({ ...ONE_RUN, interfaces: ["no-skills", "hint"], sources: { type: "bm25", k: 1 } });
  expect(await run()).toEqual({ ran: 2, failed: 0, left: 0, unscored: 0 });
  const context = expect.stringContaining('<skill name="fold">\nHint of fold.');
  expect(log()).toMatchObject([
    { interface: "none", source: null, library_size: null, context: "", context_tokens: 0 },
    {
      interface: "hint",
      source: "bm25-topk",
      library_size: 3,
      task_id: "007",
      skills: ["fold"],
      context,
      request: { task: TASKS[0]!.task, data: TASKS[0], context },
    },
  ]);
});

test("a long context is stored once, beside the log", async () => {
  const { run, log, file } = study(
    { interfaces: "full" },
    { "cards.jsonl": jsonLines([card("a", { full: "word ".repeat(2000) })]) },
  );
  await run();
  const [first, second] = log();
  expect([first.context, first.context_file]).toEqual([undefined, second.context_file]);
  expect(readFileSync(file(first.context_file), "utf8")).toBe(first.request.context);
});

test.each([
  ['console.log(\'{"reward": 1}\'); console.error("boom"); process.exit(3)', "CommandFailedError: exit code 3\nboom"],
  ["", "CommandOutputError: it printed nothing"],
  ['console.log("done")', "CommandOutputError: its last line is not a JSON object: done"],
  ["console.log('{\"score\": 1}')", "CommandOutputError: it has no reward"],
  ['console.log(\'{"reward": "good"}\')', 'CommandOutputError: reward must be a number or true/false; found "good"'],
])("a faulty command gives an unscored episode: %s", async (body, error) => {
  const { run, log } = study({ ...ONE_RUN, command: agent(body) });
  expect(await run()).toEqual({ ran: 1, failed: 1, left: 0, unscored: 1 });
  expect(log()).toMatchObject([{ reward: null, error, error_kind: "other" }]);
});

test("a command that runs too long is stopped", async () => {
  const { run, log } = study({ ...ONE_RUN, timeout_s: 0.2, command: agent("setInterval(() => {}, 1000)") });
  await run();
  expect(log()).toMatchObject([{ reward: null, error: "CommandTimeoutError: no answer within 0.2 s" }]);
});

test("a command that does not exist stops the run and logs nothing", async () => {
  const { run, file } = study({ command: ["./no-such-agent"] });
  await expect(run()).rejects.toThrow('Cannot start the agent command "./no-such-agent": it was not found.');
  expect(existsSync(file("episodes.jsonl"))).toBe(false);
});

test("an outage is retried, whatever reward it was given", async () => {
  const command = agent(`
    const mended = require("fs").existsSync("mended");
    console.log(JSON.stringify(mended ? { reward: 1 } : { reward: 0, error: "RateLimitError: slow down" }))`);
  const { run, log, folder } = study({ ...ONE_RUN, command });
  expect(await run()).toMatchObject({ ran: 1, unscored: 1 });
  writeFiles(folder, { mended: "" });
  expect(await run({ retryUnscored: true })).toMatchObject({ ran: 1, unscored: 0 });
  expect(log()).toMatchObject([{ reward: 1 }]);
});

test("only unscored episodes are retried, and only when asked", async () => {
  const command = agent(`
    const failing = request.interface === "hint" && !require("fs").existsSync("mended");
    console.log(JSON.stringify(request.interface === "full" ? { error: "ContextWindowExceededError" } : { reward: failing ? null : 1 }))`);
  const { run, log, folder } = study({ ...ONE_RUN, interfaces: ["none", "hint", "full"], command });
  await run();
  writeFiles(folder, { mended: "" });
  expect(await run()).toMatchObject({ ran: 0, unscored: 1 });
  expect(await run({ retryUnscored: true })).toMatchObject({ ran: 1, unscored: 0 });
  expect(log().map((episode) => [episode.interface, episode.reward])).toEqual([
    ["none", 1],
    ["hint", 1],
    ["full", undefined],
  ]);
});

test("a line that was cut short is dropped, but another kind of file is left alone", async () => {
  const { run, log, file } = study({ ...ONE_RUN, backends: "é  m" }, { "episodes.jsonl": '{"benchmark":"laun' });
  await run();
  expect((await run()).ran).toBe(0);
  expect(log()).toHaveLength(1);
  appendFileSync(file("episodes.jsonl"), '{"task_id": "mine"}');
  await expect(run()).rejects.toThrow('episodes.jsonl:2: not an episode that "skillalign run" wrote');
});

test("refuses to resume once a task's candidates have changed", async () => {
  const sources = { type: "file", name: "f", path: "l.csv" };
  const { run, folder } = study({ ...ONE_RUN, sources }, { "l.csv": "task_id,skills\n007,fold\n" });
  await run();
  writeFiles(folder, { "l.csv": "task_id,skills\n007,iron\n" });
  await expect(run()).rejects.toThrow('"007" was run under hint with other skill text');
});

test("two runs never write to one log", async () => {
  const { run, file } = study({
    ...ONE_RUN,
    command: agent('require("fs").writeFileSync("started", ""); setInterval(() => {}, 1000)'),
  });
  const stopping = new AbortController();
  const first = run(stopping);
  await vi.waitUntil(() => existsSync(file("started")), 60_000);
  await expect(run()).rejects.toThrow("Another run is writing");
  stopping.abort();
  expect(await first).toMatchObject({ ran: 0, left: 1 });
});

test("candidates by embeddings stay fixed when the endpoint's vectors change", async () => {
  let favourite = "boil";
  const server = await startMockLlm({
    embed: (text) => (text.startsWith(favourite) || text === TASKS[0]!.task ? [1, 0] : [0, 1]),
  });
  onTestFinished(() => server.close());
  const { run, candidates } = study({
    ...ONE_RUN,
    sources: { type: "embeddings", k: 1, base_url: server.baseUrl, model: "e" },
  });
  await run();
  favourite = "iron";
  expect(await candidates()).toEqual(["boil"]);
});

test("candidates from a file are narrowed to the library, unless they were made for its size", async () => {
  const lists = jsonLines([
    { task_id: "007", skills: ["iron", "fold"] },
    { task_id: "b", skills: [] },
    { task_id: "b", skills: ["boil"], library_size: 1 },
  ]);
  const plan = {
    interfaces: "hint",
    library_sizes: [1, 3],
    keep: "fold",
    sources: { type: "file", name: "oracle", path: "lists.jsonl" },
  };
  expect(await study(plan, { "lists.jsonl": lists }).candidates()).toEqual(["fold", "iron,fold", "boil", ""]);
});

test("candidates can be a folder of another runner's results", async () => {
  const sources = { type: "file", name: "graph", path: "out", task_field: "name", skills_field: "found" };
  expect(
    await study({ ...ONE_RUN, sources }, { "out/idx_0.json": '{\n"name": "007", "found": ["iron"]}' }).candidates(),
  ).toEqual(["iron"]);
});

test("a policy's episodes carry its name and the view that it chose", async () => {
  const policy: Policy = {
    name: "DPO",
    origin: { kind: "imported" },
    predictions: [{ factors: {}, choices: [["007", "full"]] }],
  };
  const { jobs } = await study({ tasks: "one.jsonl", policy: "DPO" }, {}, policy).prepare();
  expect(jobs.map(({ condition, exposure }) => [condition.interface, exposure.shown])).toEqual([
    ["none", "none"],
    ["policy-dpo", "full"],
  ]);
  await expect(study({ policy: "DPO" }, {}, policy).prepare()).rejects.toThrow('no usable prediction for the task "b"');
});

test.each<[object, Record<string, string>, RegExp]>([
  [{ command: "python agent.py" }, {}, /plan.yaml:6: command: expected a list/],
  [{ repeat: 2 }, {}, /plan.yaml:\d+: .*"repeat"/],
  [{ interfaces: ["hint", "Hint"] }, {}, /interfaces: one name is given twice/],
  [{ interfaces: "terse" }, {}, /"terse" is not one of none, hint/],
  [{ views: { full: "v" } }, {}, /are taken/],
  [{ views: { terse: "v" } }, { "v/boil.md": "Boil." }, /terse has no text for "fold"/],
  [{ cards: undefined }, {}, /give skills: DIR, or cards: FILE/],
  [{ command: undefined }, {}, /give either command/],
  [{ environment: ["x"] }, {}, /only the built-in agent/],
  [{ variants: { "a@b": {} } }, {}, /plain name/],
  [{ variants: { a: { git: "HEAD" } } }, {}, /git needs skills/],
  [{ variants: { a: { skills: ".", git: "--output=x" } } }, {}, /expected a branch, tag or commit/],
  [{ variants: { a: { without: "sew" } } }, {}, /variants.a.without: there is no card "sew"/],
  [{ library_sizes: 4 }, {}, /a library of 4 needs more than the 3 cards/],
  [{ repeats: 100_001 }, {}, /asks for 1,000,010 runs/],
  [{}, { "tasks.jsonl": jsonLines([TASKS[1], TASKS[1]]) }, /tasks.jsonl:2: the task "b" is listed twice/],
  [{}, { "tasks.jsonl": '{"name": "a"}\n' }, /tasks.jsonl:1: no task_id among its fields \(name\)/],
  [
    { sources: { type: "file", name: "f", path: "l.csv" } },
    { "l.csv": "task_id,skills\n007,sew\n" },
    /l.csv:2: there is no card "sew"/,
  ],
  [
    { sources: { type: "file", name: "f", path: "l.csv" } },
    { "l.csv": "task_id,skills\n007,fold\n" },
    /no candidates for the task "b"/,
  ],
])("a faulty plan is refused before anything runs: %j", async (fields, files, message) => {
  await expect(study(fields, files).prepare()).rejects.toThrow(message);
});
