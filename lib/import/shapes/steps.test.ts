import fc from "fast-check";
import { expect, test } from "vitest";
import { imported } from "@/lib/testing/imported";

const table = (...lines: string[]) => ({ "a.csv": lines.join("\n") });
const STEPS = table(
  "task_id,step,command,reward,input_tokens,cost_usd,error",
  "a,1,look,0.1,10,0.5,429 Too Many Requests",
  ",2,open,0.7,20,0.5,",
  ",3,take,0.2,30,0.5,",
  "a,1,wait,,5,0.25,",
  "Total,,,1,65,,",
);

test.each([
  [undefined, 0.2],
  ["sum", 1],
  ["max", 0.7],
] as const)("--reward-of %s", async (reward_of, reward) => {
  const { episodes, problems } = await imported(STEPS, { rows: "steps", reward_of, map: { action: "command" } });
  const trajectory = [{ action: "look" }, { action: "open" }, { action: "take" }];
  expect(episodes).toMatchObject([
    { task_id: "a", reward, steps: 3, trajectory, input_tokens: 60, cost_usd: 0.5 },
    { task_id: "a", reward: null, steps: 1, input_tokens: 5, cost_usd: 0.25 },
  ]);
  expect(episodes[0]).not.toHaveProperty("error");
  expect(problems).toEqual([expect.stringContaining("totals")]);
});

test("an episode ends where a setting changes, even when the count goes on", async () => {
  const rows = table("task_id,model,step,reward", "a,m,0,0", "a,m,1,1", "a,n,2,0", "a,n,3,0");
  const { episodes } = await imported(rows, { rows: "steps" });
  expect(episodes.map(({ reward, steps }) => [reward, steps])).toEqual([
    [1, 2],
    [0, 2],
  ]);
});

test("steps that are out of order are refused", async () => {
  const rows = table("task_id,step,reward", "a,0,0", "a,1,0", "a,3,1", "a,2,0");
  await expect(imported(rows, { rows: "steps" })).rejects.toThrow("on line 5, step 2 follows step 3");
});

test.each([
  ["step", table("task_id,step,reward", "a,0,0", "a,1,1", "b,0,0", "b,1,0")],
  ["Turn No", table("task_id,Turn No,reward", "a,1,0", "b,1,0", "a,2,0", "b,2,1")],
  ["i", table("task_id,i,action,reward", "a,0,look,0", "a,1,go,1")],
  ["t", { "a.jsonl": ['{"lr":1}', ...[0, 1, 2].map((t) => `{"task_id":"a","t":${t},"reward":0}`)].join("\n") }],
])("rows that count steps in %s are never read as episodes", async (column, files) => {
  await expect(imported(files)).rejects.toThrow(
    `its rows count steps in "${column}", so they are not episodes; add --rows steps`,
  );
});

test.each([
  ["a total", table("task_id,steps,reward", "a,1,0", "a,2,1", "a,3,1")],
  ["a total called step", table("task_id,step,reward", "a,7,0", "a,8,1", "a,9,1")],
  ["repeats", table("task_id,repeat,step,reward", "a,0,1,0", "a,1,2,1", "a,2,3,1")],
  ["trials with an answer", table("task_id,trial,action,reward", "a,0,x,0", "a,1,y,1", "a,2,z,1")],
  ["checkpoints", table("task_id,step,reward", "a,0,0", "a,100,1", "a,200,1")],
])("%s is no count of steps", async (_name, files) => {
  expect((await imported(files)).episodes).toHaveLength(3);
});

test("--rows episodes overrules the count", async () => {
  const rows = table("task_id,step,reward", "a,0,0", "a,1,1", "a,2,1");
  expect((await imported(rows, { rows: "episodes" })).episodes).toHaveLength(3);
});

test("an option of steps is refused without --rows steps", async () => {
  await expect(imported(STEPS, { reward_of: "sum" })).rejects.toThrow("--reward-of needs --rows steps");
  await expect(imported(STEPS, { map: { action: "command" } })).rejects.toThrow("needs --rows steps");
});

const jsonl = (rows: object[]) => ({ "a.jsonl": rows.map((row) => JSON.stringify(row)).join("\n") });
const TASKS = ["a", "b"];
const eachStep = <Row>(row: (task: string, step: number) => Row) =>
  TASKS.flatMap((task) => [0, 1, 2].map((step) => row(task, step)));
const byStep = (tasks: number, row: (task: number, step: number) => string) =>
  [0, 1, 2].flatMap((step) => Array.from({ length: tasks }, (_, task) => row(task, step)));
const won = (step: number) => Number(step === 2);
const turn = (step: number) => [
  { role: "user", content: `room ${step}` },
  { role: "assistant", content: "go" },
];

test.each([
  ["no count", 2, table("task_id,action,observation,reward", ...eachStep((t, s) => `${t},go,o,${won(s)}`))],
  [
    "repeats that end when done",
    2,
    table("task_id,action,reward,done", ...eachStep((_, s) => `a,go,${won(s)},${s === 2}`)),
  ],
  ["an order by step", 400, table("task_id,step,action,reward", ...byStep(400, (t, s) => `t${t},${s},go,${won(s)}`))],
  ["even numbers", 2, table("task_id,step,action,reward", ...byStep(2, (t, s) => `t${t},${2 * s},go,${won(s)}`))],
  ["rounds", 2, table("task_id,round,command,stdout,reward", ...eachStep((t, s) => `${t},${s},ls,o,${won(s)}`))],
  [
    "nested fields",
    2,
    jsonl(eachStep((task_id, step) => ({ task_id, reward: won(step), info: { step, action: "go" } }))),
  ],
  [
    "a turn's messages",
    2,
    jsonl(eachStep((task_id, step) => ({ task_id, reward: won(step), step, messages: turn(step) }))),
  ],
])("steps with %s are refused as episodes and read as steps", async (name, count, files) => {
  await expect(imported(files)).rejects.toThrow("so they are not episodes; add --rows steps");
  const { episodes } = await imported(files, { rows: "steps", map: name === "rounds" ? { action: "command" } : {} });
  const found = episodes.map(({ reward, steps, trajectory }) => [reward, steps, (trajectory as unknown[]).length]);
  expect(found).toEqual(Array(count).fill([1, 3, 3]));
});

test.each([[[2, 1, 0]], [[1, 0]], [[30, 20, 10]]])("steps %j, newest first, are one episode", async (steps) => {
  const rows = table(
    "task_id,step,action,reward",
    ...steps.map((step, at) => `a,${step},go ${step},${Number(at === 0)}`),
  );
  await expect(imported(rows)).rejects.toThrow("so they are not episodes");
  const trajectory = steps.toReversed().map((step) => ({ action: `go ${step}` }));
  expect((await imported(rows, { rows: "steps" })).episodes).toMatchObject([{ reward: 1, trajectory }]);
});

test("a table of steps that is turned upside down has the same episodes", async () => {
  const lengths = fc.array(fc.tuple(fc.constantFrom("a", "b"), fc.integer({ min: 1, max: 4 })), { maxLength: 5 });
  const property = fc.asyncProperty(lengths, fc.nat(1), async (some, start) => {
    const runs = [...some, ["c", 9] as const];
    const rows = runs.flatMap(([task, length], run) =>
      Array.from({ length }, (_, at) => `${task},${start + at},${run}:${at},${at === length - 1 ? run : -1}`),
    );
    const { episodes } = await imported(table("task_id,step,action,reward", ...rows.reverse()), { rows: "steps" });
    expect(episodes.toSorted((left, right) => Number(left.reward) - Number(right.reward))).toMatchObject(
      runs.map(([task_id, length], run) => ({
        task_id,
        reward: run,
        trajectory: Array.from({ length }, (_, at) => ({ action: `${run}:${at}` })),
      })),
    );
  });
  await fc.assert(property, { seed: 15, numRuns: 12 });
}, 60_000);

test("two episodes of one task that count down together are refused", async () => {
  const rows = table("task_id,step,reward", "a,3,1", "a,2,0", "a,2,1", "a,1,0", "a,1,0", "a,0,0", "a,0,0");
  await expect(imported(rows, { rows: "steps" })).rejects.toThrow("on line 4, step 2 follows step 2");
});

test.each(["action", "command,stdout"])("rows with only %s and no count are no episodes", async (columns) => {
  const rows = table(
    `task_id,${columns},reward`,
    ...eachStep((task, step) => `${task},${columns.replace(/\w+/g, "go")},${won(step)}`),
  );
  await expect(imported(rows)).rejects.toThrow("one action after another on the same task");
  expect((await imported(rows, { rows: "steps" })).episodes.map(({ reward }) => reward)).toEqual([1, 1]);
  expect((await imported(rows, { rows: "episodes" })).episodes).toHaveLength(6);
});

test.each([
  [undefined, 0.25],
  ["sum", 0.75],
  ["max", 0.5],
] as const)("a reward in a list of steps, with --reward-of %s", async (reward_of, reward) => {
  const steps = [{ score: 0.5, ms: 1000 }, { score: 0.25, ms: 500 }, { ms: 500 }];
  const { episodes, problems } = await imported(
    jsonl([
      { task_id: "a", moves: steps },
      { task_id: "b", moves: [] },
      { task_id: "c", moves: [{ score: "later" }] },
    ]),
    { reward_of, map: { reward: "moves.*.score", duration_s: "moves.*.ms/1000" } },
  );
  expect(episodes).toMatchObject([
    { task_id: "a", reward, duration_s: 2 },
    { task_id: "b", reward: null },
  ]);
  expect(problems).toEqual(['a.jsonl:3: moves.*.score must be a number or true/false; found "later"']);
});

test.each([
  ["a count and a last action", table("task_id,step,action,reward", "a,5,x,0", "a,9,y,1", "a,3,z,1")],
  [
    "a total and a last state",
    table("task_id,steps,action,done,reward", "a,30,x,false,0", "a,9,y,true,1", "a,4,z,true,1"),
  ],
  ["an action and a seed", table("task_id,seed,action,reward", "a,1,x,0", "a,2,y,1", "a,3,z,1")],
  ["a setting", table("task_id,turn,round,reward", "a,1,1,0", "a,1,2,1", "a,1,3,1")],
  ["one action each", table("task_id,action,observation,done,reward", "a,x,o,true,0", "a,y,o,true,1", "a,z,o,true,1")],
])("repeats with %s are episodes", async (_name, files) => {
  expect((await imported(files)).episodes).toHaveLength(3);
});

test("episodes that take turns are told apart by a column that is constant in each", async () => {
  const rows = byStep(2, (skill, step) => `a,${skill},${step},go,${skill * won(step)}`);
  const { episodes } = await imported(table("task_id,use_skill,step,action,reward", ...rows), { rows: "steps" });
  expect(episodes.map(({ reward, steps }) => `${reward} in ${steps}`).sort()).toEqual(["0 in 3", "1 in 3"]);
});

test("episodes that take turns with nothing to tell them apart are refused", async () => {
  const rows = table("task_id,step,reward", ...byStep(2, (_, step) => `a,${step},0`));
  await expect(imported(rows, { rows: "steps" })).rejects.toThrow("on line 5, two episodes of one task are at step 1");
});

test("a first step that comes again begins an episode, unless another speaker has it", async () => {
  const short = await imported(table("task_id,step,reward", "a,1,0", "a,1,1", "a,1,0", "a,2,1"), { rows: "steps" });
  expect(short.episodes.map(({ steps }) => steps)).toEqual([1, 1, 2]);
  expect(short.problems).toEqual([expect.stringMatching(/^a.csv:3: .* if it was logged twice/)]);
  const chat = table("task_id,turn,role,reward", ...byStep(2, (who, step) => `a,${step},${who ? "agent" : "user"},1`));
  expect((await imported(chat, { rows: "steps" })).episodes).toHaveLength(1);
});

test("a space after each comma is no part of an action", async () => {
  const { episodes } = await imported(table("task_id, step, action, reward", "a, 0, look, 1"), { rows: "steps" });
  expect(episodes).toMatchObject([{ trajectory: [{ action: "look" }] }]);
});
