import { expect, test } from "vitest";
import { jsonLines } from "@/lib/testing/database";
import type { Files } from "@/lib/testing/files";
import { imported } from "@/lib/testing/imported";
import { atif, type Json } from "@/lib/testing/log-parts";
import { readLogs } from "@/lib/testing/read-logs";
import { benchflowResult } from "./sample";

const JOB = "2026-01-05__10-00-00";

test("a rollout counts its cache as input, and its calls are named from what the log says of them", async () => {
  const call = (kind: string, title: string, content: string, status = "completed") => ({
    source: "agent",
    tool_calls: [{ tool_call_id: content, function_name: kind, arguments: {}, extra: { title, status } }],
    observation: { results: [{ source_call_id: content, content }] },
  });
  const { episodes, problems } = await imported({
    [`${JOB}/summary.json`]: { total: 1, total_cost_usd: 0 },
    [`${JOB}/a__0a/result.json`]: benchflowResult("a", { skill_mode: "no-skill" }),
    [`${JOB}/a__0a/trainer/atif.json`]: atif([
      { source: "user", message: "Tidy the ledger." },
      { source: "agent", message: "A skill may help." },
      call("other", "Skill", "Launching skill: ledgers"),
      call("execute", "Terminal", "Count the rows\n```\nExit code 1\n```", "failed"),
      call("execute", "wc -l ledger.csv", "```console\n3\n```"),
      call("read", "Read File", "````\nRun it:\n```sh\nmake\n```\n````\n```\nPage 2\n```"),
      call("fetch", "Fetch", "Install it with\n```\nmake\n```"),
    ]),
  });
  expect(problems).toEqual([]);
  expect(episodes).toMatchObject([
    {
      backend: "m-1 (coder)",
      interface: "none",
      task: "Tidy the ledger.",
      input_tokens: 550,
      duration_s: 12.5,
      trajectory: [
        { thought: "A skill may help.", action: "Skill ledgers" },
        { action: 'Terminal description="Count the rows"', observation: "Exit code 1", failed: true },
        { action: "Terminal wc -l ledger.csv", observation: "3" },
        { action: "Read File", observation: "Run it:\n```sh\nmake\n```\nPage 2" },
        { action: "Fetch", observation: "Install it with\n```\nmake\n```" },
      ],
    },
  ]);
  expect(episodes[0]).not.toHaveProperty("cost_usd");
});

test("the last attempt in a job stands, whatever its folder's name, and other jobs are repeats", async () => {
  const attempt = (reward: number, time: string) =>
    benchflowResult("a", { rewards: { reward }, started_at: `2026-01-05 ${time}` });
  const { episodes, report } = await imported({
    [`set/seed0/${JOB}/a__ff/result.json`]: attempt(0.1, "10:00:00"),
    [`set/seed0/${JOB}/a__00/result.json`]: attempt(0.2, "10:20:00"),
    [`set/seed1/${JOB}/a__11/result.json`]: attempt(0.3, "10:00:00"),
  });
  expect([episodes.map((episode) => episode.reward), report.retried]).toEqual([[0.2, 0.3], 1]);
});

test("two skill sets that both read with-skill are kept apart", async () => {
  const { episodes } = await imported({
    [`old/seed0/${JOB}/a__00/result.json`]: benchflowResult("a", { rewards: { reward: 0 } }),
    [`new/seed0/${JOB}/a__00/result.json`]: benchflowResult("a"),
  });
  expect(episodes.map((episode) => episode.factors)).toEqual([{ folder: "new" }, { folder: "old" }]);
});

test("a timeout is the agent's, a verifier's failure is not, and unmeasured usage is unknown", async () => {
  const unmeasured = { n_input_tokens: 0, n_output_tokens: 0, usage_source: "unavailable" };
  const { episodes, report } = await imported({
    [`${JOB}/a__0a/result.json`]: benchflowResult("a", {
      rewards: null,
      error: "slow",
      error_category: "idle_timeout",
      agent_result: unmeasured,
    }),
    [`${JOB}/b__0a/result.json`]: benchflowResult("b", { rewards: null, verifier_error: "verifier crashed" }),
  });
  expect(episodes.map((each) => [each.error, each.error_kind === "agent", each.input_tokens])).toEqual([
    ["slow", true, undefined],
    ["verifier crashed", false, 550],
  ]);
  expect(report.conditions[0]!.unscored).toBe(1);
});

test("with broken ATIF the events stand in, and a damaged one keeps its place", async () => {
  const read = {
    type: "tool_call",
    kind: "read",
    title: "Read File",
    content: [{ content: { type: "text", text: "rows" } }],
  };
  const { episodes, problems } = await imported({
    [`${JOB}/a__0a/result.json`]: benchflowResult("a"),
    [`${JOB}/a__0a/trainer/atif.json`]: '{"steps": [{"message": "cut',
    [`${JOB}/a__0a/trajectory/acp_trajectory.jsonl`]: `${jsonLines([{ type: "user_message", text: "Go." }])}{"type": "tool_call", "title": "cut\n${jsonLines([read])}`,
  });
  expect(episodes[0]!.trajectory).toEqual([
    { action: "[unreadable step]" },
    { action: "Read File", tool: "Read File", observation: "rows" },
  ]);
  expect(problems).toEqual([expect.stringMatching(/acp_trajectory.jsonl:2: not valid JSON/)]);
});

const rollout = async (more: Json, files: Files = {}) => {
  const inside = Object.entries(files).map(([name, content]) => [`${JOB}/a__0a/${name}`, content]);
  return (
    await readLogs({ [`${JOB}/a__0a/result.json`]: benchflowResult("a", more), ...Object.fromEntries(inside) })
  )[0]!;
};

test.each([
  [{ usage_source: "provider_response" }, 700],
  [{ total_tokens: 720 }, 700],
  [{ usage_source: "agent_native_acp", total_tokens: 1320 }, 1300],
  [{ n_input_tokens: 0, n_cache_read_tokens: 0, n_cache_creation_tokens: 0 }, null],
])("with %j the input is %s tokens", async (more, tokens) => {
  const used = { n_input_tokens: 700, n_output_tokens: 20, n_cache_read_tokens: 500, n_cache_creation_tokens: 100 };
  expect((await rollout({ agent_result: { ...used, ...more } })).episode.costs.input_tokens).toBe(tokens);
});

test.each([
  ["provider_rejected", "ACP error -32603: Internal error | provider rejected request (HTTP 400)", "agent"],
  ["provider_rejected", "ACP error -32603: HTTP 400: Your credit balance is too low", "quota"],
  ["acp_error", "ACP error -32603: Internal error: Prompt is too long", "agent"],
  ["acp_error", "ACP error -32603: Internal error", "other"],
  ["provider_rate_limit", "ACP error -32603: Internal error | provider rate limited (HTTP 429)", "rate-limit"],
  ["provider_auth", "ACP error -32603: Internal error | provider auth failed (HTTP 401)", "refused-key"],
  ["infra_failure", "ACP error -32603: Internal error | provider unavailable (HTTP 503)", "server"],
  ["api_error", "provider api error [quota/permanent] HTTP 402 on 3/3 requests", "quota"],
  ["suspected_api_error", "suspected provider api error: agent ended with zero tokens", "no-reply"],
  ["install_failure", "Agent coder install failed", "sandbox"],
  ["timeout", "Command timed out after 10 seconds", "sandbox"],
  ["timeout", "Agent prompt exceeded wall-clock budget 600s", "agent"],
])("%s: %s is of kind %s", async (category, error, kind) => {
  expect((await rollout({ error, error_category: category })).episode.errorKind).toBe(kind);
});

test("a failed scoring and a silent model are outages, and a verifier's quotation is not", async () => {
  const reads = [
    await rollout({ scoring: { status: "error", error: "the reviewer crashed" } }),
    await rollout({ agent_result: null }, { "trainer/atif.json": atif([]) }),
    await rollout({ verifier_error: "Connection refused" }),
  ];
  expect(reads.map(({ episode }) => episode.errorKind)).toEqual(["invalid-reward", "no-reply", "other"]);
});

test("events that hold a call's arguments are preferred to the ATIF, which has none", async () => {
  const call = { type: "tool_call", kind: "read", title: "Read", raw_input: { file: "ledger.csv" } };
  const { episode } = await rollout(
    {},
    {
      "trainer/atif.json": atif([{ source: "agent", message: "Done." }]),
      "trajectory/acp_trajectory.jsonl": jsonLines([call]),
    },
  );
  expect(episode.trajectory).toEqual([{ action: "Read file=ledger.csv", tool: "Read" }]);
});

test("a reviewer's rollout is no episode", async () => {
  const { episodes, problems } = await imported({
    [`${JOB}/a__0a/result.json`]: benchflowResult("a"),
    [`${JOB}/a__0a/reviews/r__0b/result.json`]: benchflowResult("review", { purpose: "reviewer" }),
  });
  expect([episodes.length, problems]).toEqual([1, []]);
});

test("settings leave out what differs by task or trial, and only BenchFlow's own names are ids", async () => {
  const config = {
    reasoning_effort: "high",
    timeout_sec: 900,
    loop: { strategy: "single-shot" },
    agent_env: { A: "b" },
  };
  const read = await rollout(
    {
      rollout_name: "a__0a1b2c3d",
      dataset_name: "ledgers",
      requested_skills_dir: "/tmp/my_skills_x7k2m9qa",
      rewards: { reward: 1, style: 0.5 },
      n_tool_calls: 4,
    },
    { "config.json": config },
  );
  expect(read.settings).toEqual({ reasoning_effort: "high", skill_set: "tmp/my_skills" });
  expect(read.rest).toEqual({
    "rewards.style": 0.5,
    cache_read_tokens: 500,
    cache_write_tokens: 40,
    tool_calls: 4,
    "timing.total": 80,
  });
  expect([read.episode.condition.benchmark, read.id]).toEqual([
    "ledgers",
    "benchflow:a__0a1b2c3d 2026-01-05 10:00:00.000000",
  ]);
  expect((await rollout({ rollout_name: "a" })).id).toBeUndefined();
});

test("a write and an edit hold their file and text, without the hunks that repeat them", async () => {
  const change = (title: string, ...texts: [string | null, string][]) => ({
    type: "tool_call",
    kind: "edit",
    title,
    content: texts.map(([oldText, newText]) => ({ type: "diff", path: "/app/sum.py", oldText, newText })),
  });
  const events = [
    change("Write", [null, "a = 1\nb = 2"]),
    change("Edit", ["2", "3"], ["a = 1\nb = 2", "a = 1\nb = 3"]),
    { type: "agent_thought", text: "That should do." },
    { type: "agent_message", text: "Done." },
  ];
  const files = { "trainer/atif.json": atif([]), "trajectory/acp_trajectory.jsonl": jsonLines(events) };
  const { episode } = await rollout({}, files);
  expect(episode.trajectory!.map((step) => step.action)).toEqual([
    'Write content="a = 1\nb = 2" file_path=/app/sum.py',
    "Edit file_path=/app/sum.py new_string=3 old_string=2",
    "",
  ]);
  expect(episode.output).toBe("Done.");
});

test.each([
  [" Agent", 2, []],
  ["assistant", undefined, [expect.stringMatching(/steps\.2\.source: must be .*kept without its trajectory/)]],
])("a step from %j is never dropped from the count", async (source, steps, warnings) => {
  const tool_calls = [{ function_name: "execute", arguments: { command: "ls" } }];
  const { episodes, problems } = await imported({
    [`${JOB}/a__0a/result.json`]: benchflowResult("a"),
    [`${JOB}/a__0a/trainer/atif.json`]: atif([
      { source: "agent", tool_calls },
      { source, tool_calls },
    ]),
  });
  expect([episodes[0]!.reward, episodes[0]!.steps, problems]).toEqual([1, steps, warnings]);
});

test("an empty result among rollouts is named, though no config says that it is one", async () => {
  const { episodes, problems } = await imported({
    [`${JOB}/a__0a/result.json`]: benchflowResult("a"),
    [`${JOB}/b__0a/result.json`]: "",
  });
  expect(episodes).toHaveLength(1);
  expect(problems).toEqual([expect.stringContaining("b__0a/result.json: not imported: it holds no records")]);
});

test.each([
  ['{"reasoning_effort": "hi', "not valid JSON"],
  ["[]", "expected object"],
])("the config %s is named, and its episode is kept", async (config, cause) => {
  const { episodes, problems } = await imported({
    [`${JOB}/a__0a/result.json`]: benchflowResult("a"),
    [`${JOB}/a__0a/config.json`]: config,
  });
  expect(episodes).toMatchObject([{ reward: 1 }]);
  expect(problems).toEqual([expect.stringMatching(`a__0a/config.json: ${cause}.*without the settings`)]);
});
