import { expect, test } from "vitest";
import { jsonLines } from "@/lib/system/json-lines";
import { imported } from "@/lib/testing/imported";
import { promptfooResults, promptfooRow } from "./sample";

const read = (...rows: Record<string, unknown>[]) => imported({ "guide.json": promptfooResults(rows) });

test("a failed assertion is a check and no error, and a test that could not be run is unscored", async () => {
  const response = { output: "A spoon.", tokenUsage: { prompt: 30, completion: 4 } };
  const { episodes, problems } = await read(
    promptfooRow("lay", false, { response, latencyMs: 1500, cost: 0.02, score: 0.4 }),
    promptfooRow("pour", false, { failureReason: 2, error: "API error: 429 Too Many Requests", gradingResult: null }),
  );
  expect(problems).toEqual([]);
  expect(episodes).toMatchObject([
    {
      ...{ task_id: "lay", task: "meal: soup", interface: "guide", backend: "acme:m-1", reward: 0, output: "A spoon." },
      ...{ input_tokens: 30, output_tokens: 4, duration_s: 1.5, cost_usd: 0.02, metrics: { score: 0.4 } },
      checks: [{ name: "contains: fork", passed: false, evidence: 'Expected output to contain "fork"' }],
    },
    { task_id: "pour", reward: null, error_kind: "rate-limit" },
  ]);
  expect(episodes[0]).not.toHaveProperty("error");
});

test("different tests never share a task, and repeats do", async () => {
  const row = (description: string | undefined, meal: string, assert?: unknown) =>
    promptfooRow(description, true, { testCase: { description, vars: { meal }, assert } });
  const { episodes } = await read(
    ...[row("lay", "soup"), row("lay", "tea"), row("pour", "tea"), row("pour", "tea")],
    ...[row(undefined, "jam"), row(undefined, "pie", [1]), row(undefined, "pie", [2])],
  );
  const tasks = episodes.map(({ task_id }) => String(task_id));
  expect(new Set(tasks).size).toBe(6);
  expect(tasks.map((task) => task.replace(/#\w+/, "#")).sort()).toEqual([
    "lay (meal=soup)",
    "lay (meal=tea)",
    "meal=jam",
    "meal=pie #",
    "meal=pie #",
    "pour",
    "pour",
  ]);
});

test("two columns with the same labels are not pooled", async () => {
  const { report } = await read(promptfooRow("lay", true), promptfooRow("lay", false, { promptIdx: 1 }));
  expect(report.conditions).toHaveLength(2);
});

test("the JSON and the JSON Lines of one run count once", async () => {
  const rows = [promptfooRow("lay", true, { id: "11111111-2222-4333-8444-555555555555" })];
  expect((await imported({ "a.jsonl": jsonLines(rows) })).episodes).toMatchObject([{ task_id: "lay", reward: 1 }]);
  expect((await imported({ "a.json": promptfooResults(rows), "a.jsonl": jsonLines(rows) })).episodes).toHaveLength(1);
});

/** Of four tests, the first `passed` pass under each prompt. */
const runOf = (passed: number, ...labels: string[]) =>
  promptfooResults(
    labels.flatMap((label, promptIdx) =>
      [0, 1, 2, 3].map((at) => promptfooRow(`t${at}`, at < passed, { prompt: { label }, promptIdx })),
    ),
  );
const passesIn = async (files: Parameters<typeof imported>[0]) => {
  const passes: Record<string, number> = {};
  for (const { interface: name, factors, reward } of (await imported(files)).episodes) {
    const key = [name, ...Object.values(factors ?? {})].join(" ");
    passes[key] = (passes[key] ?? 0) + Number(reward);
  }
  return passes;
};

test.each([".json", "/results.json"])("the run names the interface of a file with one prompt (%s)", async (end) => {
  const files = { [`no-skill${end}`]: runOf(1, "{{q}}"), [`with-skill${end}`]: runOf(3, "{{q}}") };
  expect(await passesIn(files)).toEqual({ none: 1, "with-skill": 3 });
});

test.each([
  ["no-skill", "with-skill", ".json"],
  ["baseline", "with-skill", "/results.json"],
  ["plain", "terse", ".json"],
])("%s and %s stay apart when they have the same prompts", async (left, right, end) => {
  const files = { [left + end]: runOf(1, "none", "terse"), [right + end]: runOf(3, "none", "terse") };
  expect(await passesIn(files)).toEqual({
    ...{ [`none ${left}`]: 1, [`terse ${left}`]: 1 },
    ...{ [`none ${right}`]: 3, [`terse ${right}`]: 3 },
  });
});

test("keys in another order and numbers in quotes give the same episode", async () => {
  const results = { prompts: [], results: [promptfooRow("lay", true, { latencyMs: "1500" })], version: 3 };
  const { episodes } = await imported({ "guide.json": { config: {}, evalId: "eval-1", results } });
  expect(episodes).toMatchObject([{ task_id: "lay", reward: 1, duration_s: 1.5 }]);
});
