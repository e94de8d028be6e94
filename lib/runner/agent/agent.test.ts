import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { jsonLines, writeFiles } from "@/lib/testing/database";
import { startMockLlm, type MockHandlers, type MockReply } from "@/lib/testing/mock-llm";
import { ONE_RUN, study } from "@/lib/testing/run-plan";
import { actionIn } from "./agent";

async function served(chat: MockHandlers["chat"], checks: object[], fields = {}, files = {}) {
  const llm = await startMockLlm({ chat });
  onTestFinished(llm.close);
  const tasks = Array.from({ length: 10 }, (_, task_id) => ({ task_id, task: "Add 2 and 3.", checks }));
  const agent = { base_url: llm.baseUrl, judge: "j", retries: 0 };
  return {
    llm,
    ...study(
      { ...ONE_RUN, command: undefined, agent, concurrency: 1, ...fields },
      { "one.jsonl": jsonLines(tasks.slice(0, 1)), "tasks.jsonl": jsonLines(tasks), ...files },
    ),
  };
}

const judging =
  (answer: MockReply, verdict: MockReply): MockHandlers["chat"] =>
  (_, { body }) =>
    body.model === "j" ? verdict : answer;
// As the two servers gave them.
const LLAMA_CPP_OVERFLOW = "request (9030 tokens) exceeds the available context size (2048 tokens), try increasing it";
const TRANSFORMERS_OVERFLOW =
  "The prompt has 9030 tokens, but the model takes at most 8192, prompt and answer (`--max-model-len`).";

const PASS = '{"evidence": "It says 5.", "passed": true}';

test("the reward is the share of checks passed, and the judge sees nothing of the condition", async () => {
  const checks = [{ equals: 5 }, { contains: "six" }, { regex: "(?i)^IT" }, { judge: "It is right." }];
  const { run, log, llm } = await served(judging("<think>six?</think> It is 5. ", PASS), checks);
  await run();
  expect(log()).toMatchObject([
    {
      reward: 0.5,
      output: "It is 5.",
      checks: [
        { name: "equals 5", passed: false },
        { passed: false },
        { passed: true, evidence: 'Found "It".' },
        { name: "It is right.", passed: true, evidence: "Model-labelled by j: It says 5." },
      ],
    },
  ]);
  const [asked, judged] = llm.requests.map(({ body }) => body.messages!);
  expect(asked).toEqual([
    { role: "system", content: expect.stringContaining("Hint of fold.") },
    { role: "user", content: "Add 2 and 3." },
  ]);
  expect(JSON.parse(judged![1]!.content)).toEqual({
    task: "Add 2 and 3.",
    answer: "It is 5.",
    criterion: "It is right.",
  });
  expect(JSON.stringify(judged)).not.toMatch(/hint|skill/i);
});

test.each<[MockReply, MockReply, number | null, string]>([
  [{ status: 500 }, PASS, null, "server"],
  [{ status: 401 }, PASS, null, "refused-key"],
  [{ status: 400, message: "No such model" }, PASS, null, "other"],
  [{ status: 400, message: "This model's maximum context length is 8 tokens" }, PASS, 0, "agent"],
  [{ status: 400, message: LLAMA_CPP_OVERFLOW }, PASS, 0, "agent"],
  [{ status: 400, message: TRANSFORMERS_OVERFLOW }, PASS, 0, "agent"],
  [{ cut: "5" }, PASS, 1, "agent"],
  ["5", "Looks fine.", null, "invalid-reward"],
  ["5", { status: 400, message: "This model's maximum context length is 8 tokens" }, null, "invalid-reward"],
])("the answer %j with the verdict %j scores %j", async (answer, verdict, reward, error_kind) => {
  const { run, log } = await served(judging(answer, verdict), [{ judge: "Right." }]);
  expect((await run()).unscored).toBe(Number(reward === null));
  expect(log()).toMatchObject([{ reward, error_kind }]);
});

test("a regex that backtracks without end leaves the episode unscored, with its answer", async () => {
  const output = `${"a".repeat(80)}!`;
  const { run, log } = await served(() => output, [{ regex: "^(a+)+$" }]);
  await run();
  expect(log()).toMatchObject([{ reward: null, output, error: expect.stringContaining("did not finish") }]);
});

test("an endpoint that never answers leaves the episode unscored", async () => {
  const { run, log } = await served(() => new Promise(() => {}), [{ equals: 5 }], { timeout_s: 0.2 });
  await run();
  expect(log()).toMatchObject([{ reward: null }]);
});

test("a backend that keeps failing stops the run, though another works", async () => {
  const { run } = await served((_, { body }) => (body.model === "m" ? "5" : { status: 401 }), [{ equals: 5 }], {
    tasks: "tasks.jsonl",
    backends: ["m", "n"],
  });
  expect(await run()).toMatchObject({ ran: 10, failed: 5, left: 10, stopped: { by: "failures" } });
});

test("a budget ends the run between tasks, and is not spent again on resuming", async () => {
  const fields = { tasks: "tasks.jsonl", interfaces: ["none", "hint", "full"] };
  const { run } = await served(() => "5", [{ equals: 5 }], fields);
  expect(await run({ portion: { tokenBudget: 1 } })).toMatchObject({ ran: 3, left: 27, stopped: { by: "budget" } });
  expect(await run({ portion: { tokenBudget: 1 } })).toMatchObject({ ran: 0 });
  const uncounted = study({ interfaces: "hint", concurrency: 1 });
  expect(await uncounted.run({ portion: { tokenBudget: 9 } })).toMatchObject({ ran: 1, stopped: { by: "uncounted" } });
});

test("changed checks are never taken as done", async () => {
  const { run, folder } = await served(() => "5", [{ equals: 5 }]);
  await run();
  expect((await run()).ran).toBe(0);
  writeFiles(folder, { "one.jsonl": jsonLines([{ task_id: 0, task: "Add 2 and 3.", checks: [{ equals: 6 }] }]) });
  await expect(run()).rejects.toThrow("other checks");
});

const evalsOf = (...evals: object[]) => ({
  "s/evals/evals.json": `\uFEFF${JSON.stringify({ skill_name: "s", evals }, null, 2).replaceAll("\n", "\r\n")}`,
  "s/evals/files/a.csv": "x\n2\n",
  "s/a.pdf": "%PDF-1.7",
});
const EVALS = { tasks: "s/evals/evals.json" };

test("reads skill-creator's evals", async () => {
  const files = evalsOf(
    { id: 1, prompt: "Sum it.", files: ["evals/files/a.csv"], expectations: ["Says 2", { text: "Is brief" }] },
    { id: 2, prompt: "Greet.", expected_output: "A greeting", assertions: [] },
  );
  const { jobs } = await (await served(() => "", [], EVALS, files)).prepare();
  expect(
    jobs.map(({ task: { id, graded } }) => [id, graded!.prompt, graded!.checks.map(({ value }) => value)]),
  ).toEqual([
    ["eval-1", 'Sum it.\n\n<file name="evals/files/a.csv">\nx\n2\n</file>', ["Says 2", "Is brief"]],
    ["eval-2", "Greet.", ["A greeting"]],
  ]);
});

test.each([
  [{}, /evals.json:1: the task "eval-0": it has no checks/],
  [{ checks: [{ regex: "(" }] }, /checks have a faulty regex/],
  [{ checks: [{ contains: "" }] }, /checks need text under contains/],
  [{ checks: [{ equal: "a" }] }, /checks must each have one of/],
  [{ expectations: ["a"], files: ["../plan.yaml"] }, /no file ..\/plan.yaml inside/],
  [{ expectations: ["a"], files: ["a.pdf"] }, /a.pdf is not text/],
])("refuses the eval %j before any call", async (fields, message) => {
  const { prepare } = await served(() => "", [], EVALS, evalsOf({ prompt: "p", ...fields }));
  await expect(prepare()).rejects.toThrow(message);
});

const world = (onStep: string) => [
  process.execPath,
  "-e",
  `const say = (reply) => console.log("noise\\n" + JSON.stringify(reply));
   require("readline").createInterface(process.stdin).on("line", (line) => {
     const { type, action } = JSON.parse(line);
     if (type === "reset") say({ observation: "A door.", instructions: "Try open." }); else { ${onStep} }
   })`,
];

test.each([
  ['say({ observation: "In.", reward: action === "open", done: true })', 1, 1, undefined],
  ['say({ observation: "Ajar.", reward: 0.25 })', 0.25, 30, undefined],
  ['say({ observation: "In.", done: true })', null, 1, "none of its replies had a reward"],
  ['say({ error: "No Java" })', null, 1, "No Java"],
  ['say({ observation: "", reward: "high" })', null, 1, "reward"],
  ['console.error("boom"); process.exit(3)', null, 1, "exit code 3\nboom"],
  ["process.exit(0)", null, 1, "ended without replying"],
])("an environment that does %s", async (onStep, reward, steps, error) => {
  const { run, log } = await served(() => "It is shut.\n**Action:** `open`", [], { environment: world(onStep) });
  await run();
  const [episode] = log();
  expect([episode.reward, episode.trajectory.length]).toEqual([reward, steps]);
  expect(episode.trajectory[0]).toMatchObject({ thought: "It is shut.", action: "open" });
  expect(episode.error).toEqual(error && expect.stringContaining(error));
});

test("an environment that does not exist stops the run", async () => {
  const { run } = await served(() => "", [], { environment: ["./no-such-world"] });
  await expect(run()).rejects.toThrow('Cannot start the environment "./no-such-world"');
});

test("the action is found whatever the model said before it", () => {
  const words = fc.stringMatching(/^[a-z]+( [a-z0-9]+){0,3}$/);
  fc.assert(
    fc.property(fc.string(), words, (before, action) => actionIn(`${before}\nAction: ${action}\nThanks.`) === action),
    { seed: 1 },
  );
});
