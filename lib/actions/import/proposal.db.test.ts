import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { planUpload } from "@/lib/actions/upload/plan";
import { testLocation, tempFolder } from "@/lib/testing/database";
import type { Files } from "@/lib/testing/files";
import { projectAt } from "@/lib/testing/project";
import { NothingImported } from "./import-paths";
import type { Leftovers } from "./leftovers";
import { proposeImport, type Proposal } from "./proposal";

const REWARDS = { none: [0, 0, 1, 0], hint: [1, 0, 1, 1] };
const ALL = Object.entries(REWARDS).flatMap(([arm, rewards]) =>
  rewards.map((won, at) => ({ arm, id: `t${at}`, at, won })),
);
type Each = (typeof ALL)[number];

const lines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join("\n");
const csv = (rows: object[]) => [Object.keys(rows[0]!), ...rows.map(Object.values)].join("\n");
const byArm = <Value>(make: (own: Each[], arm: string) => Value) =>
  Object.fromEntries(
    Object.keys(REWARDS).map((arm) => [
      arm,
      make(
        ALL.filter((each) => each.arm === arm),
        arm,
      ),
    ]),
  );
const filesOf = (make: (each: Each) => Record<string, unknown>): Files =>
  Object.fromEntries(
    ALL.flatMap((each) => Object.entries(make(each))).map(([name, body]) => [
      name,
      typeof body === "string" ? body : JSON.stringify(body, null, 1),
    ]),
  );
const scored = (some: Each[]) => some.map(({ id, won }) => ({ id, score: won }));
const LABELLED = ALL.map(({ arm, id, won }) => ({ id, condition: arm, score: won }));
const CHAT = [
  { role: "user", content: "Open it." },
  { role: "assistant", content: "open door" },
];
const TRAJ = {
  trajectory: [{ thought: "Look.", action: "ls", observation: "a.py" }],
  history: CHAT,
  info: { exit_status: "submitted" },
};

async function proposed(files: Files, given = ".") {
  const location = await testLocation();
  const project = projectAt(location, files);
  const report = await project.load(given).catch((error: unknown) => {
    if (error instanceof NothingImported) return error.report;
    throw error;
  });
  const request = { location, experiment: "default", paths: [{ path: project.at(given) }] };
  return { project, report, proposal: await proposeImport(request, report.leftovers) };
}

const SHAPES: [name: string, files: Files, options: object][] = [
  [
    "flat records under other names",
    {
      "r.jsonl": lines(
        ALL.map(({ arm, id, won }) => ({
          instance_id: id,
          method: arm,
          status: won ? "done" : "gave up",
          resolved: won === 1,
          latency_ms: 1500,
          traj: CHAT,
        })),
      ),
    },
    {
      map: {
        task_id: "instance_id",
        reward: "resolved",
        interface: "method",
        messages: "traj",
        duration_s: "latency_ms/1000",
      },
    },
  ],
  [
    "a table of pass and fail",
    {
      "r.csv": csv(
        ALL.map(({ arm, id, won }) => ({
          Problem: id,
          Setup: ` ${arm.toUpperCase()}`,
          Verdict: won ? "PASS" : "FAIL",
        })),
      ),
    },
    { map: { task_id: "Problem", reward: "Verdict", interface: "Setup" } },
  ],
  [
    "an id beside the task's text",
    { "r.jsonl": lines(ALL.map(({ arm, id, at, won }) => ({ id, question: `What is ${at} and 1?`, arm, acc: won }))) },
    { map: { task_id: "id", reward: "acc", interface: "arm", task: "question" } },
  ],
  [
    "nested fields",
    {
      "r.jsonl": lines(
        ALL.map(({ arm, id, won }) => ({
          task: { id, prompt: "Do it." },
          config: { variant: arm },
          metrics: { score: won },
        })),
      ),
    },
    { map: { task_id: "task.id", reward: "metrics.score", interface: "config.variant", task: "task.prompt" } },
  ],
  [
    "files that share a method",
    Object.fromEntries(
      Object.entries(byArm((own) => lines(own.map(({ id, won }) => ({ id, method: "react", score: won }))))).map(
        ([arm, text]) => [`${arm}.jsonl`, text],
      ),
    ),
    { map: { task_id: "id", reward: "score" } },
  ],
  [
    "lists keyed by method",
    {
      "r.json": JSON.stringify({
        seed: 1,
        results: byArm((own) => ({ accuracy: 0.9, per_item: own.map(({ id, won }) => ({ id, correct: won })) })),
      }),
    },
    { records: "results.{interface}.per_item", map: { task_id: "id", reward: "correct" } },
  ],
  [
    "lists of those that passed and those that failed",
    {
      "r.json": JSON.stringify(
        byArm((own) => ({
          passed: scored(own.filter(({ won }) => won)),
          failed: scored(own.filter(({ won }) => !won)),
        })),
      ),
    },
    { records: "{interface}.*", map: { task_id: "id", reward: "score" } },
  ],
  [
    "a list beside another that repeats its failures",
    { "r.json": JSON.stringify({ results: LABELLED, failures: LABELLED.filter(({ score }) => !score) }) },
    { records: "results", map: { task_id: "id", reward: "score", interface: "condition" } },
  ],
  [
    "a list beside another that has its failures",
    {
      "r.json": JSON.stringify({
        results: LABELLED.filter(({ score }) => score),
        failures: LABELLED.filter(({ score }) => !score),
      }),
    },
    { records: "*", map: { task_id: "id", reward: "score", interface: "condition" } },
  ],
  [
    "a status that never changes",
    { "r.jsonl": lines(ALL.map(({ arm, id, won }) => ({ id, arm, status: "success", hit: won }))) },
    { map: { task_id: "id", reward: "hit", interface: "arm" } },
  ],
  [
    "a report under its task's id for each episode",
    filesOf(({ arm, id, won }) => ({
      [`${arm}/m/${id}/report.json`]: { [id]: { patch_exists: true, resolved: won === 1 } },
    })),
    { pattern: ["{interface}/m/{task_id}/report.json"], records: "{task_id}", map: { reward: "resolved" } },
  ],
  [
    "a file of steps for each episode",
    filesOf(({ arm, id, won }) => ({
      [`${arm}/${id}.jsonl`]: lines([0, 1, 2].map((step) => ({ step, action: "go", reward: step === 2 ? won : 0 }))),
    })),
    { pattern: ["{interface}/{task_id}.jsonl"], rows: "steps", map: {} },
  ],
  [
    "a list of runs",
    {
      "r.json": JSON.stringify({
        runs: Object.values(
          byArm((own, arm) => ({ condition: arm, items: own.map(({ id, won }) => ({ qid: id, em: won })) })),
        ),
      }),
    },
    { records: "runs.items", map: { task_id: "qid", reward: "em", interface: "condition" } },
  ],
  [
    "bare scores keyed by method and task",
    { "r.json": JSON.stringify(byArm((own) => Object.fromEntries(own.map(({ id, won }) => [id, won])))) },
    { records: "{interface}.{task_id}", map: { reward: "value" } },
  ],
  [
    "records keyed by task and method",
    {
      "r.json": JSON.stringify(
        Object.fromEntries(
          REWARDS.none.map((won, at) => [`t${at}`, { none: { success: won }, hint: { success: REWARDS.hint[at] } }]),
        ),
      ),
    },
    { records: "{task_id}.{interface}", map: { reward: "success" } },
  ],
  [
    "a line for each task with each condition's score",
    {
      "r.jsonl": lines(
        REWARDS.none.map((won, at) => ({ task: `t${at}`, scores: { none: won, hint: REWARDS.hint[at] } })),
      ),
    },
    { records: "scores.{interface}", map: { task_id: "task", reward: "value" } },
  ],
  [
    "a row for each step",
    {
      "r.csv": csv(
        ALL.flatMap(({ arm, id, won }) =>
          [0, 1, 2].map((t) => ({ game: id, variant: arm, t, cmd: "go", obs: "ok", score: t === 2 ? won : 0 })),
        ),
      ),
    },
    {
      rows: "steps",
      map: { task_id: "game", reward: "score", interface: "variant", action: "cmd", observation: "obs" },
    },
  ],
  [
    "a folder for each episode",
    filesOf(({ arm, id, won }) => ({ [`${arm}/${id}/out.json`]: { success: won, history: CHAT } })),
    { pattern: ["{interface}/{task_id}/out.json"], map: { reward: "success", messages: "history" } },
  ],
  [
    "parts that are named by their endings",
    filesOf(({ arm, id, won }) => ({
      [`${arm}/${id}-config.json`]: { prompt: "Open it.", time_seconds: 3 },
      [`${arm}/${id}-grading.json`]: { assertions: [{ text: "opens", passed: won === 1 }] },
      [`${arm}/${id}-output.md`]: "Done.",
    })),
    {
      pattern: ["{interface}/{task_id}-{part}.*"],
      map: { checks: "grading.assertions", task: "config.prompt", duration_s: "config.time_seconds" },
    },
  ],
  [
    "parallel folders",
    filesOf(({ arm, id, won }) => ({
      [`chats/${arm}/${id}.json`]: { turns: CHAT },
      [`grades/${arm}/${id}.json`]: { score: won },
    })),
    { pattern: ["{part}/{interface}/{task_id}.*"], map: { reward: "grades.score", messages: "chats.turns" } },
  ],
  [
    "transcripts beside a table of grades",
    {
      ...filesOf(({ arm, id }) => ({ [`${arm}/${id}.json`]: { conversation: CHAT } })),
      "grades.csv": csv(ALL.map(({ arm, id, won }) => ({ instance_id: id, interface: arm, passed: won }))),
    },
    {
      pattern: ["{interface}/{task_id}.json"],
      map: { task_id: "instance_id", reward: "passed", messages: "conversation" },
    },
  ],
  [
    "transcripts beside a table that is a log itself",
    {
      ...filesOf(({ arm, id }) => ({ [`${arm}/${id}.json`]: { conversation: CHAT } })),
      "grades.csv": csv(ALL.map(({ arm, id, won }) => ({ task_id: id, interface: arm, reward: won }))),
    },
    { pattern: ["{interface}/{task_id}.json"], map: { messages: "conversation" } },
  ],
];

describe("the proposed options give the known rewards", () => {
  test.each(SHAPES)("%s", async (_, files, options) => {
    const { project, proposal } = await proposed(files);
    const { labelling, report, isPart } = proposal as Proposal;
    expect(isPart).toBe(false);
    expect({ ...labelling, join: undefined }).toEqual({ set: {}, pattern: [], ...options });
    expect(report.conditions.map(({ condition, reward }) => [condition.interface, reward])).toEqual([
      ["none", 0.25],
      ["hint", 0.75],
    ]);
    expect(await project.load(".", labelling)).toMatchObject({ rejected: 0 });
    expect(await project.rewards()).toEqual(REWARDS);
  });
});

/** The rewards that pasting the proposed command stores. */
async function pasted(files: Files) {
  const { project, proposal } = await proposed(files);
  const { labelling, factors, leftOut, reward } = proposal as Proposal;
  await project.load(".", labelling, { fields: { factor: factors } });
  return { rewards: await project.rewards(), leftOut, reward };
}

describe("what tells the records of one task apart", () => {
  const twice = (name: string, [first, second]: unknown[]) => ({
    "r.jsonl": lines(
      LABELLED.flatMap((each) => [
        { ...each, [name]: first },
        { ...each, [name]: second, score: 1 },
      ]),
    ),
  });
  const ONES = [1, 1, 1, 1];

  test("is the interface where there is no other, and no reward", async () => {
    const rows = ALL.map(({ arm, id, won }) => ({ id, use_skill: arm === "hint", correct: won }));
    const { rewards, reward } = await pasted({ "r.jsonl": lines(rows) });
    expect(rewards).toEqual({ none: REWARDS.none, use_skill: REWARDS.hint });
    expect(reward.others).toEqual([]);
  });

  test("is the benchmark where it is named like one", async () => {
    expect((await pasted(twice("domain", ["a", "b"]))).rewards).toEqual({
      "a none": REWARDS.none,
      "a hint": REWARDS.hint,
      "b none": ONES,
      "b hint": ONES,
    });
  });

  test("is otherwise a factor", async () => {
    expect((await pasted(twice("shots", [0, 5]))).rewards).toEqual({
      "0 none": REWARDS.none,
      "0 hint": REWARDS.hint,
      "5 none": ONES,
      "5 hint": ONES,
    });
  });

  test.each(["seed", "trial", "finish_reason"])("is never %s", async (name) => {
    expect(Object.keys((await pasted(twice(name, [1, 2]))).rewards)).toEqual(["none", "hint"]);
  });

  test.each([{}, { model: "m", dataset: "d" }])("may be the file, beside a condition column and %o", async (more) => {
    const { rewards } = await pasted({
      "alpha.jsonl": lines(LABELLED.map((each) => ({ ...each, ...more }))),
      "beta.jsonl": lines(LABELLED.map((each) => ({ ...each, ...more, score: 1 }))),
    });
    expect(Object.fromEntries(Object.entries(rewards).map(([name, own]) => [name.replace("d m ", ""), own]))).toEqual({
      "alpha none": REWARDS.none,
      "alpha hint": REWARDS.hint,
      "beta none": ONES,
      "beta hint": ONES,
    });
  });
});

test("a list that lies deeper than its siblings is read with them", async () => {
  const lists = { ...byArm(scored), full: { items: scored(ALL.slice(0, 4)) } };
  expect((await pasted({ "r.json": JSON.stringify(lists) })).rewards).toEqual({ ...REWARDS, full: REWARDS.none });
});

test("a list of like records that is left out is named", async () => {
  const file = JSON.stringify({ results: LABELLED, later: { reruns: LABELLED.slice(0, 2) } });
  expect(await pasted({ "r.json": file })).toMatchObject({ rewards: REWARDS, leftOut: ["later.reruns"] });
});

test.each([
  ["id", "score"],
  ["task_id", "reward"],
])("grades (%s, %s) in each condition's folder are joined to the transcripts there", async (task, score) => {
  const files = Object.values(
    byArm((own, arm) => ({
      [`${arm}/grades.csv`]: csv(own.map(({ id, won }) => ({ [task]: id, [score]: won }))),
      [`${arm}/chats.jsonl`]: lines(own.map(({ id }) => ({ id, messages: CHAT }))),
    })),
  );
  const { project, proposal } = await proposed(Object.assign({}, ...files));
  const { labelling, leftOut } = proposal as Proposal;
  expect([labelling.join, leftOut]).toEqual([[project.at("hint/grades.csv"), project.at("none/grades.csv")], []]);
  await project.load(".", labelling);
  expect(await project.rewards()).toEqual(REWARDS);
  expect(await project.episodes()).toMatchObject(ALL.map(() => ({ trajectory: [{ action: "open door" }] })));
});

test("rewards inside a list of steps are proposed, and a run with no steps is kept", async () => {
  const episodes = ALL.map(({ arm, id, won }) => ({
    id,
    condition: arm,
    steps: [0, won].map((reward) => ({ action: "go", reward })),
  }));
  const file = JSON.stringify({ episodes: [...episodes, { id: "t4", condition: "hint", steps: [] }] });
  const { project, proposal } = await proposed({ "r.json": file });
  const { labelling, reward, report } = proposal as Proposal;
  expect(reward).toMatchObject({ path: "steps.*.reward", of: "steps" });
  expect(report.conditions).toMatchObject([
    { reward: 0.25, unscored: 0 },
    { reward: 0.75, unscored: 1 },
  ]);
  await project.load(".", labelling);
  expect((await project.episodes())[0]).toMatchObject({ steps: 2, trajectory: [{ action: "go" }, { action: "go" }] });
});

test("a part that is a link out of the folder is not proposed from", async () => {
  const { project, report } = await proposed(
    filesOf(({ arm, at, won }) => ({
      [`${arm}/eval-${at}-grading.json`]: { score: won },
      ...(at > 0 && { [`${arm}/eval-${at}-meta.json`]: { note: "inside" } }),
    })),
  );
  const outside = tempFolder({ "a.json": JSON.stringify({ note: "outside", prompt: "Private." }) });
  symlinkSync(`${outside}/a.json`, project.at("none/eval-0-meta.json"));
  const [{ unread }] = report.leftovers as [Leftovers];
  unread.push({ ...unread[0]!, path: project.at("none/eval-0-meta.json") });
  const request = { location: await testLocation(), paths: [{ path: project.at(".") }] };
  expect(((await proposeImport(request, report.leftovers)) as Proposal).labelling.map).toEqual({
    reward: "grading.score",
  });
});

test("grades that name no condition are not joined to several", async () => {
  const chats = lines(ALL.slice(0, 4).map(({ id }) => ({ id, messages: CHAT })));
  const { proposal } = await proposed({ "none.jsonl": chats, "hint.jsonl": chats, "g.csv": csv(scored(ALL.slice(4))) });
  expect(proposal).toBeNull();
});

test("lm-evaluation-harness's samples are labelled by their folder and benchmark", async () => {
  const samples = (arm: "none" | "hint") =>
    lines(
      REWARDS[arm].map((won, at) => ({
        doc_id: at,
        doc: { question: `${at}+1?` },
        target: "1",
        filter: "strict",
        exact_match: won,
      })),
    );
  const { project, proposal } = await proposed({
    "hint/samples_gsm8k_cot_2026-05-01T10-00-00.123.jsonl": samples("hint"),
    "none/samples_gsm8k_cot_2026-05-01T11-00-00.456.jsonl": samples("none"),
    "none/results_2026-05-01T11-00-00.456.json": JSON.stringify({
      results: { gsm8k_cot: { "exact_match,strict": 0.25 } },
    }),
  });
  await project.load(".", (proposal as Proposal).labelling);
  expect(await project.rewards()).toEqual({ "gsm8k_cot none": REWARDS.none, "gsm8k_cot hint": REWARDS.hint });
});

test("SWE-agent's trajectories are added to a file of results", async () => {
  const { project, proposal } = await proposed({
    "hint.json": JSON.stringify({ "a__b-1": { resolved: true }, "a__b-2": { resolved: false } }),
    "trajs/a__b-1.traj": JSON.stringify(TRAJ),
    "trajs/a__b-2.traj": JSON.stringify(TRAJ),
  });
  const { problems } = await project.load(".", (proposal as Proposal).labelling);
  expect(problems).toEqual([]);
  expect(await project.episodes()).toMatchObject([1, 0].map((reward) => ({ reward, trajectory: [{ action: "ls" }] })));
});

test("for a part of a folder, only that part gets the options", async () => {
  const { project, proposal } = await proposed({
    "none.csv": "task_id,reward\nt0,0\nt1,1",
    "new/hint.csv": "task,score\nt0,1\nt1,1",
    "prices.csv": "name,share\npens,0.2\nink,0.8",
  });
  expect(proposal).toMatchObject({ isPart: true, paths: [project.at("new")] });
  await project.load("new", (proposal as Proposal).labelling);
  await project.load(".");
  expect(await project.rewards()).toEqual({ none: [0, 1], hint: [1, 1] });
});

test("nothing is stored, and the other fields that could be the reward are named", async () => {
  const { project, proposal } = await proposed({ "r.csv": "id,overlap,f1,score,seed\na,0.1,0.5,7,0\nb,0.3,0.4,9,1" });
  expect(proposal).toMatchObject({ reward: { path: "score", others: ["f1", "overlap"] } });
  await expect(project.open()).rejects.toThrow();
});

test.each(["no_skill,mine", "score_baseline,score_skill", "gpt-4o,claude-3", "hint,full"])(
  "a table with the columns %s is explained",
  async (header) => {
    const { proposal } = await proposed({ "r.csv": `task,${header}\na,0,1\nb,1,0` });
    expect(proposal).toEqual({ kind: "wide", file: "r.csv", columns: header.split(",") });
  },
);

test.each<Files>([
  { "summary.json": JSON.stringify({ none: { accuracy: 0.4, n: 100 }, hint: { accuracy: 0.6, n: 100 } }) },
  {
    "tasks.jsonl": lines([
      { id: "a", question: "Why?" },
      { id: "b", question: "How?" },
    ]),
  },
  { "r.csv": "id,status\na,success\nb,success" },
  { "passed.jsonl": lines(scored(ALL.slice(6))), "failed.jsonl": lines(scored(ALL.slice(0, 2))) },
  { "config.json": JSON.stringify({ model: "m", temperature: 0.2 }) },
])("what holds no episodes, or would give wrong means, gets no proposal", async (files) => {
  expect((await proposed(files)).proposal).toBeNull();
});

test("of a large input, the figures are of a sample", async () => {
  const files = Object.fromEntries(Array.from({ length: 3001 }, (_, at) => [`hint/${at}.json`, '{"score": 1}']));
  const { report } = (await proposed(files)).proposal as Proposal;
  expect(report).toMatchObject({ sampled: true, episodes: 600, conditions: [{ reward: 1 }] });
}, 60_000);

test("the sample of a large file reaches its last condition", async () => {
  const rows = Array.from({ length: 2600 }, (_, at) => ({
    id: at % 1300,
    arm: at < 1300 ? "none" : "hint",
    score: Number(at >= 1300),
    log: "x".repeat(10_000),
  }));
  const { report } = (await proposed({ "r.jsonl": lines(rows) })).proposal as Proposal;
  expect(report).toMatchObject({ sampled: true, conditions: [{ reward: 0 }, { reward: 1 }] });
  expect(report.episodes).toBeLessThan(1000);
}, 60_000);

test("no JSON makes proposing fail", async () => {
  await fc.assert(
    fc.asyncProperty(fc.json({ maxDepth: 4 }), async (text) => {
      const { proposal } = await proposed({ "a.json": text, "b.json": `{"x":${text},"y":${text}}` });
      expect(proposal?.kind === "options" ? proposal.report.episodes : 1).toBeGreaterThan(0);
    }),
    { seed: 15, numRuns: 25 },
  );
}, 60_000);

test("an upload is proposed for, and has no plan until the options are sent", async () => {
  const files = SHAPES.find(([name]) => name === "transcripts beside a table of grades")![1];
  const [location, folder] = [
    await testLocation(),
    tempFolder(Object.fromEntries(Object.entries(files).map(([name, body]) => [`received/${name}`, body]))),
  ];
  const { plan, preview } = await planUpload({ location, folder, request: {} });
  expect([plan, preview.proposal?.options.join]).toEqual([null, "grades.csv"]);
  const again = await planUpload({ location, folder, request: preview.proposal!.options });
  expect(again.preview.conditions.map(({ reward }) => reward)).toEqual([0.25, 0.75]);
});
