import { describe, expect, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { writeFiles } from "@/lib/testing/files";
import { imported } from "@/lib/testing/imported";
import { atif, atifCall } from "@/lib/testing/log-parts";
import { harborResult } from "./sample";

const CONFIG = { trial_name: "b__x1", task: { path: "tasks/b" } };
const ls = { action: "bash command=ls", tool: "bash", observation: "ledger.csv" };

async function trial(result: Record<string, unknown>, files: Record<string, unknown> = {}) {
  const inside = Object.entries(files).map(([name, content]) => [`job/a__x1/${name}`, content]);
  const { episodes, problems } = await imported({
    "job/a__x1/result.json": harborResult("a", result),
    ...Object.fromEntries(inside),
  });
  return { episode: episodes[0]!, problems };
}

test("a trial becomes an episode, and the job's own files and the agent's artifacts are passed over", async () => {
  const { episodes, problems } = await imported({
    ".runs/with-skills/config.json": { job_name: "with-skills" },
    ".runs/with-skills/result.json": { n_total_trials: 1, stats: {} },
    ".runs/with-skills/a__x1/config.json": CONFIG,
    ".runs/with-skills/a__x1/result.json": harborResult("owner/a"),
    ".runs/with-skills/a__x1/agent/trajectory.json": atif([atifCall("ls", "ledger.csv")]),
    ".runs/with-skills/a__x1/artifacts/result.json": { task_id: "decoy", reward: 1 },
    ".runs/with-skills/a__x1/artifacts/out/result.json": { task_id: "decoy", reward: 1 },
    ".runs/with-skills/a__x1/artifacts/scores.csv": "task_id,reward\ndecoy,1\n",
  });
  expect(problems).toEqual([]);
  expect(episodes).toEqual([
    {
      benchmark: "tasks",
      backend: "m-1 (coder)",
      interface: "with-skills",
      task_id: "owner/a",
      repeat: 0,
      task: "Tidy the ledger.",
      reward: 1,
      steps: 1,
      input_tokens: 900,
      output_tokens: 70,
      duration_s: 90.5,
      metrics: { cache_read_tokens: 600, tool_calls: 1 },
      kept: { provider: "acme" },
      trajectory: [ls],
    },
  ]);
});

test.each([
  ["job", "tasks-no-skills", "none"],
  ["noskills-coder-0105", "tasks", "none"],
  ["noskills-generate", "tasks_no_skills_generate", "self-generated"],
  ["withskills-coder", "tasks", "withskills-coder"],
])("job %s on %s is the interface %s of one benchmark", async (job, source, name) => {
  const { episodes } = await imported({ [`${job}/a__x1/result.json`]: harborResult("a", { source }) });
  expect(episodes).toMatchObject([{ benchmark: "tasks", interface: name }]);
});

test.each([
  [{ agent_info: { name: "coder", model_info: null } }, "acme/m-1 (coder)"],
  [{ agent_info: { name: "coder" }, config: {} }, "m-9 (coder)"],
])("the model falls back to the config and then to the trajectory", async (result, backend) => {
  const { episode } = await trial(result, { "agent/trajectory.json": atif([], { agent: { model: { name: "m-9" } } }) });
  expect(episode.backend).toBe(backend);
});

describe("rewards", () => {
  test.each([
    [{ style: 0, reward: 0.5 }, 0.5],
    [{ passed: 1 }, 1],
    [{}, null],
    [null, null],
  ])("%j is %s", async (rewards, reward) => {
    expect((await trial({ verifier_result: { rewards } })).episode.reward).toBe(reward);
  });

  test("among several the user chooses, and a trial that was never verified stays unscored", async () => {
    const files = {
      "job/a__x1/result.json": harborResult("a", { verifier_result: { rewards: { speed: 0.2, style: 0.9 } } }),
      "job/b__x1/result.json": harborResult("b", { verifier_result: null }),
    };
    expect((await imported(files)).problems).toEqual([
      "job/a__x1/result.json: it has several rewards (speed, style); choose one with --map reward=verifier_result.rewards.speed",
    ]);
    const { episodes } = await imported(files, { map: { reward: "verifier_result.rewards.style" } });
    expect(episodes.map((episode) => episode.reward)).toEqual([0.9, null]);
  });
});

describe("tokens", () => {
  test("cache that exceeds the input was left out of it", async () => {
    const { episode } = await trial({ agent_result: { n_input_tokens: 20, n_cache_tokens: 600 } });
    expect([episode.input_tokens, episode.output_tokens]).toEqual([620, undefined]);
  });

  test("without totals, the trajectory's steps are added up", async () => {
    const steps = [100, 150].map((tokens) =>
      atifCall("ls", "", { metrics: { prompt_tokens: tokens, completion_tokens: 5 } }),
    );
    const { episode } = await trial({ agent_result: null }, { "artifacts/trajectory.json": atif(steps) });
    expect([episode.input_tokens, episode.output_tokens, episode.cost_usd]).toEqual([250, 10, undefined]);
  });
});

test("a continuation adds its own steps, not its replays, and has the totals", async () => {
  const { episode } = await trial(
    { agent_result: null },
    {
      "agent/trajectory.json": atif([atifCall("ls", "ledger.csv")], {
        continued_trajectory_ref: "trajectory.cont-1.json",
        final_metrics: { total_prompt_tokens: 100 },
      }),
      "agent/trajectory.cont-1.json": {
        steps: [atifCall("ls", "ledger.csv", { is_copied_context: true }), atifCall("wc", "3")],
        final_metrics: { total_prompt_tokens: 250 },
        continued_trajectory_ref: "../../../trajectory.json",
      },
    },
  );
  expect(episode).toMatchObject({ steps: 2, input_tokens: 250, trajectory: [ls, { action: "bash command=wc" }] });
});

test("a multi-step trial adds up its steps in their order", async () => {
  const step = (name: string, tokens: number) => ({
    step_name: name,
    agent_result: { n_input_tokens: tokens, cost_usd: 0.25 },
  });
  const skipped = { step_name: "ship", exception_info: { exception_type: "RuntimeError" } };
  const { episode } = await trial(
    { agent_result: null, step_results: [step("plan", 100), step("build", 30), skipped] },
    {
      "steps/build/agent/trajectory.json": atif([atifCall("make", "done")]),
      "steps/plan/agent/trajectory.json": atif([atifCall("ls", "ledger.csv")]),
    },
  );
  expect(episode).toMatchObject({
    input_tokens: 130,
    cost_usd: 0.5,
    error: "RuntimeError",
    trajectory: [ls, { action: "bash command=make" }],
  });
});

test("Terminus's commands are read from its message, and the task from its prompt", async () => {
  const reply = { analysis: "Empty.", plan: "Look.", commands: [{ keystrokes: "cd /app\n" }, { keystrokes: "ls\n" }] };
  const steps = [
    { source: "user", message: "Rules.\nTask Description:\nTidy up.\n\nCurrent terminal state:\n$" },
    { source: "agent", message: '{"load_skill": "ledgers"}' },
    { source: "user", message: "Loaded." },
    { source: "agent", message: `\`\`\`json\n${JSON.stringify(reply)}\n\`\`\`` },
    { source: "user", message: [{ type: "text", text: "ledger.csv" }] },
  ];
  const { episode } = await trial(
    { agent_result: { metadata: { skills_loaded: ["ledgers"] } } },
    { "agent/trajectory.json": { steps } },
  );
  expect(episode).toMatchObject({ task: "Tidy up.", skills: ["ledgers"] });
  expect(episode.trajectory).toEqual([
    { action: "load_skill ledgers", tool: "load_skill", observation: "Loaded." },
    { thought: "Empty.\n\nLook.", action: "bash_command cd /app", tool: "bash_command" },
    { action: "bash_command ls", tool: "bash_command", observation: "ledger.csv" },
  ]);
});

test("Terminus's tool calls read the same, and its one look at the screen follows the last of them", async () => {
  const typed = (keystrokes: string) => ({ function_name: "bash_command", arguments: { keystrokes, duration: 0.1 } });
  const step = {
    source: "agent",
    tool_calls: [typed("cd /app\n"), typed("ls\n")],
    observation: { results: [{ content: "ledger.csv" }] },
  };
  expect((await trial({}, { "agent/trajectory.json": atif([step]) })).episode.trajectory).toEqual([
    { action: "bash_command cd /app", tool: "bash_command" },
    { action: "bash_command ls", tool: "bash_command", observation: "ledger.csv" },
  ]);
});

test("a broken trajectory keeps its outcome", async () => {
  const { episode, problems } = await trial({}, { "agent/trajectory.json": '{"steps": [' });
  expect([episode.reward, episode.steps]).toEqual([1, undefined]);
  expect(problems).toEqual([
    expect.stringMatching(/^job\/a__x1\/agent\/trajectory.json: not valid JSON.*kept without its trajectory$/),
  ]);
});

test("an unfinished trial is reported until its result arrives, and a damaged result is rejected", async () => {
  const { folder, experiment, report, problems } = await imported({
    "job/a__x1/result.json": harborResult("a"),
    "job/b__x1/config.json": CONFIG,
    "job/c__x1/config.json": CONFIG,
    "job/c__x1/result.json": "",
  });
  expect([report.episodes, report.rejected]).toEqual([1, 1]);
  expect(problems.toSorted()).toEqual([
    "job/b__x1/config.json: the trial has no result.json: it has not finished, so it is not an episode",
    expect.stringMatching(/^job\/c__x1\/result.json: cannot be read: not valid JSON/),
  ]);

  writeFiles(folder, { "job/b__x1/result.json": harborResult("b") });
  const again = await importPaths({ location: experiment.db.location, paths: [{ path: folder }] });
  expect([again.problems, again.conditions[0]!.episodes]).toEqual([[], 2]);
});

describe("the trajectory's totals", () => {
  const files = {
    "agent/trajectory.json": atif([atifCall("ls", "")], {
      final_metrics: { total_prompt_tokens: 400, total_completion_tokens: 30 },
    }),
  };

  test.each([
    [{ n_input_tokens: 250, n_cache_tokens: 150, n_output_tokens: 20 }, [400, 30]],
    [{ n_input_tokens: 0, n_cache_tokens: 0, n_output_tokens: 0 }, [400, 30]],
    [{ n_input_tokens: 500, n_output_tokens: 45 }, [500, 45]],
  ])("and the result's %j give %j", async (used, tokens) => {
    const { episode } = await trial({ agent_result: used }, files);
    expect([episode.input_tokens, episode.output_tokens]).toEqual(tokens);
  });

  test("being absent, the result's zeros are unknown", async () => {
    const { episode } = await trial({ agent_result: { n_input_tokens: 0, n_output_tokens: 0, cost_usd: 0 } });
    expect([episode.input_tokens, episode.output_tokens, episode.cost_usd]).toEqual([undefined, undefined, undefined]);
  });
});

test("a subagent's prompt and steps are left out though its tokens count, and a result may be marked as failed", async () => {
  const [aside, metrics] = [{ extra: { is_sidechain: true } }, { prompt_tokens: 50 }];
  const refused = { results: [{ source_call_id: "rm", content: "denied", extra: { tool_result_is_error: true } }] };
  const steps = [
    { source: "user", message: "List the files.", ...aside },
    atifCall("ls", "ledger.csv", { ...aside, metrics }),
    { source: "user", message: "Tidy the ledger." },
    atifCall("rm", "", { observation: refused, metrics }),
  ];
  const { episode } = await trial({ agent_result: null }, { "agent/trajectory.json": { steps } });
  expect(episode).toMatchObject({
    task: "Tidy the ledger.",
    input_tokens: 100,
    trajectory: [{ action: "bash command=rm", failed: true }],
  });
});

test("a result without a call is kept, wherever it stands", async () => {
  const stray = (content: string) => ({
    source: "system",
    message: "",
    observation: { results: [{ source_call_id: "lost", content }] },
  });
  const { episode } = await trial(
    {},
    { "agent/trajectory.json": atif([stray("early"), atifCall("ls", "ledger.csv"), stray("late")]) },
  );
  expect(episode.trajectory).toEqual([
    { action: "", observation: "early" },
    { ...ls, observation: "ledger.csv\n\nlate" },
  ]);
});

test("the skills that Terminus lists are the candidates, whichever it loads", async () => {
  const list = JSON.stringify(
    ["ledgers", "charts"].map((name) => ({ name, description: "Of use." })),
    null,
    2,
  );
  const steps = [
    { source: "user", message: `Rules.\navailable_skills:\n${list}\nTask Description:\nTidy up.` },
    { source: "agent", message: '{"load_skill": "ledgers"}' },
  ];
  const { episode } = await trial(
    { agent_result: { metadata: { skills_loaded: ["ledgers"] } } },
    { "agent/trajectory.json": { steps } },
  );
  expect(episode.skills).toEqual(["ledgers", "charts"]);
});
