import { symlinkSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { valueAt } from "@/lib/import/labels/field-names";
import { claudeSession } from "@/lib/import/sessions/sample";
import { jsonLines, tempFolder, testLocation } from "@/lib/testing/database";
import { writeFiles, type Files } from "@/lib/testing/files";
import { harborResult } from "@/lib/testing/harness-logs";
import { episodesOf, imported } from "@/lib/testing/imported";
import { openExperiment } from "@/lib/views/experiment/open";
import { benchmarkRun } from "../workspace-benchmark/sample";
import { gradeOf } from "./grading";
import { layoutOf } from "./layout";
import { gradingOf } from "./sample";

const FIRST = "tidy-workspace/iteration-1";
const below = (folder: string, files: Files) =>
  Object.fromEntries(Object.entries(files).map(([name, body]) => [`${folder}/${name}`, body]));

test("a run gives its prompt, checks, output, tokens and time, and benchmark.json does not count again", async () => {
  const { episodes, problems, report } = await imported(
    below(FIRST, {
      "benchmark.json": { runs: [benchmarkRun(0, "with_skill", "++-+"), benchmarkRun(0, "without_skill", "----")] },
      "eval-0/eval_metadata.json": { eval_id: 0, prompt: "Sort the shelf." },
      "eval-0/with_skill/grading.json": gradingOf("++-+"),
      "eval-0/with_skill/timing.json": { total_tokens: 900, duration_ms: 2500 },
      "eval-0/with_skill/outputs/response.md": "Sorted.",
      "eval-0/without_skill/grading.json": gradingOf("----"),
      "eval-0/without_skill/timing.json": { total_tokens: 0, total_duration_seconds: 0 },
    }),
  );
  expect([problems, report.passedOver]).toEqual([[], []]);
  const shared = { benchmark: "tidy", task_id: "eval-0", task: "Sort the shelf.", factors: { iteration: 1 } };
  expect(episodes).toMatchObject([
    { ...shared, interface: "none", reward: 0 },
    {
      ...shared,
      interface: "with_skill",
      reward: 0.75,
      output: "Sorted.",
      duration_s: 2.5,
      metrics: { total_tokens: 900 },
    },
  ]);
  expect(valueAt(episodes[1], "checks.2")).toEqual({ name: "rule 3", passed: false });
  expect([episodes[0]!.duration_s, valueAt(episodes[0], "metrics.total_tokens")]).toEqual([undefined, undefined]);
});

describe("folders", () => {
  const runsIn = (...files: string[]) =>
    [...layoutOf(files.map((file) => `/p/${file}`).sort()).runs.values()].map(
      ({ round, task, configuration, repeat }) =>
        [round.workspace, round.iteration, task, configuration, repeat].join(" ").trim(),
    );

  test.each([
    ["w/iteration-7-rerun/sort/with_skill", "/p/w 7-rerun sort with_skill"],
    ["w/iteration-2/runs/eval-0/old_skill/run-3", "/p/w 2 eval-0 old_skill 3"],
    ["w/iter_2/without-skill/eval-0-sort", "/p/w 2 eval-0-sort without-skill"],
    ["w/iteration-2/eval-1-with_skill", "/p/w 2 eval-1 with_skill"],
    ["w/iteration-2/sort/run-2/with_skill", "/p/w 2 sort with_skill 2"],
    ["w/iteration-2/sort/with_skill-run2", "/p/w 2 sort with_skill 2"],
    ["w/iteration-2/dry-run-2/with_skill", "/p/w 2 dry-run-2 with_skill"],
    ["w/iteration-2/sort/terse_prompt", "/p/w 2 sort terse_prompt"],
    ["w/iteration-2/terse_prompt/eval-1", "/p/w 2 eval-1 terse_prompt"],
    ["w/iteration-2/small-model/sort/with_skill", "/p/w 2 sort with_skill"],
    ["benchmarks/2026-03-01T10/runs/eval-1/with_skill/run-1", "/p/benchmarks 2026-03-01T10 eval-1 with_skill 1"],
    ["w/sort/with_skill", "/p/w  sort with_skill"],
  ])("%s", (folder, expected) => {
    expect(runsIn(`${folder}/grading.json`)).toEqual([expected]);
  });

  test.each([
    "jobs/trial-1/verifier/grading.json",
    "runs/alfworld/with_skill/outputs/episodes.jsonl",
    "w/iteration-1/with_skill/eval-1-grading.json",
    "w/iteration-1/sort/grading.json",
  ])("%s is no run", (file) => {
    expect(runsIn(file)).toEqual([]);
  });

  test("whatever an agent writes under outputs, its run is the only one", () => {
    const folder = fc.constantFrom("iteration-2", "eval-1", "with_skill", "run-1", "outputs", "runs", "src");
    const name = fc.constantFrom("grading.json", "timing.json", "eval_metadata.json", "result.json");
    const written = fc.array(fc.tuple(fc.array(folder, { maxLength: 5 }), name), { maxLength: 6 });
    const own = fc.constantFrom("sort/with_skill", "sort/terse", "sort/with_skill/run-1", "with_skill/sort");
    const property = fc.property(own, written, (run, files) => {
      const made = files.map(([folders, file]) => [`/w/iteration-1/${run}/outputs`, ...folders, file].join("/"));
      const { runs, isWork } = layoutOf([...new Set([`/w/iteration-1/${run}/grading.json`, ...made])].sort());
      expect([...runs.keys()]).toEqual([`/w/iteration-1/${run}/grading.json`]);
      expect(made.filter((file) => !isWork(file))).toEqual([]);
    });
    fc.assert(property, { seed: 15, numRuns: 3000 });
  });

  test("each skill's workspace is a benchmark", async () => {
    const { episodes } = await imported({
      "pdf-workspace/iteration-1/eval-0/with_skill/grading.json": gradingOf("+"),
      "slides/evals/workspace/iteration-1/eval-0/with_skill/grading.json": gradingOf("-"),
    });
    expect(episodes.map(({ benchmark, reward }) => [benchmark, reward])).toEqual([
      ["pdf", 1],
      ["slides", 0],
    ]);
  });

  test("a folder between the iteration and its tasks keeps runs apart", async () => {
    const { report } = await imported(
      below(FIRST, {
        "big/a/with_skill/grading.json": gradingOf("+"),
        "small/a/with_skill/grading.json": gradingOf("-"),
      }),
    );
    expect(report.conditions.map(({ condition }) => condition.subfolder)).toEqual(["big", "small"]);
  });
});

describe("gradings", () => {
  test.each([
    [{ assertion_results: [{ text: "a", passed: true, evidence: "seen" }] }],
    [{ assertions: [{ description: "a", result: "PASS", reasoning: "seen" }] }],
    [{ assertions: ["a"], results: { a: { pass: 1, reason: "seen" } } }],
    [[{ expectation: "a", status: "passed", notes: "seen" }]],
  ])("%j is one passed check", (grading) => {
    expect(gradeOf(grading)).toEqual({
      checks: [{ name: "a", passed: true, evidence: "seen" }],
      reward: null,
      warnings: [],
    });
  });

  test.each([
    [{ summary: { passed: 2, total: 3, pass_rate: 0.67 } }, 2 / 3],
    [{ pass_rate: 85 }, 0.85],
    [{ summary: { passed: 0, total: 0, pass_rate: 0 } }, null],
    [{ expectations: [{ passed: true }, { passed: "maybe" }], summary: { pass_rate: 1 } }, null],
  ])("%j has the reward %s", (grading, reward) => {
    expect(gradeOf(grading)).toMatchObject({ checks: [], reward });
  });

  test("no JSON makes it throw, or gives a reward without a reason", () => {
    const key = fc.constantFrom("expectations", "passed", "summary", "total", "pass_rate", "text", "result");
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.jsonValue({ maxDepth: 0 }),
        fc.array(tie("value")),
        fc.dictionary(key, tie("value")),
      ),
    }));
    const property = fc.property(value, (grading) => {
      const { checks, reward, warnings } = gradeOf(grading);
      expect(checks.length > 0 || reward !== null || warnings.length > 0).toBe(true);
    });
    fc.assert(property, { seed: 15, numRuns: 500 });
  });

  test("the checks beat a summary that miscounts, and each doubt is reported", async () => {
    const { episodes, problems } = await imported(
      below(FIRST, {
        "a/with_skill/grading.json": gradingOf("+--", { summary: { pass_rate: 0.67 } }),
        "b/with_skill/grading.json": { checks: [{ passed: true }, { passed: null }, { passed: "partial" }] },
        "c/with_skill/grading.json": '{"expectations": [',
        "d/with_skill/outputs/notes.txt": "Not graded yet.",
        "e/with_skill/grading.json": `\`\`\`json\n${JSON.stringify(gradingOf("++"))}\n\`\`\`\n`,
        "e/without_skill/grading.json": gradingOf("+--"),
      }),
    );
    expect(episodes.filter((each) => each.interface !== "none").map(({ reward }) => reward)).toEqual([
      1 / 3,
      0.5,
      null,
      null,
      1,
    ]);
    expect(problems.join("\n")).toMatch(
      /a\/.*1 of 3 passed, and it says 0.67\n.*b\/.*no verdict.*\n.*b\/.*in part.*\n.*c\/.*unscored: not valid JSON.*\n.*d\/.*has no grading.json\n.*e\/.*2 here, 3 in iteration-1\/e\/without_skill, 2 in both$/,
    );
  });

  test("a run without its own takes its part of the task's, or of benchmark.json", async () => {
    const { episodes } = await imported(
      below(FIRST, {
        "benchmark.json": { runs: [benchmarkRun(2, "without_skill", "----"), benchmarkRun(2, "with_skill", "+---")] },
        "eval-1/grading.json": { with_skill: gradingOf("+-") },
        "eval-1/with_skill/outputs/a.txt": "a",
        "eval-2/with_skill/outputs/b.txt": "b",
      }),
    );
    expect(episodes.map(({ reward }) => reward)).toEqual([0.5, 0.25]);
  });
});

describe("a run counts once", () => {
  test("beside its repeats, or copied into run-1", async () => {
    const { episodes, report } = await imported(
      below(FIRST, {
        "a/with_skill/grading.json": gradingOf("++"),
        "a/with_skill/run-1/grading.json": gradingOf("++"),
        "a/with_skill/run-2/grading.json": gradingOf("+-"),
        "b/with_skill/grading.json": gradingOf("--"),
        "b/with_skill/timing.json": { duration_seconds: 7 },
        "b/with_skill/outputs/response.md": "No.",
        "b/with_skill/run-1/grading.json": gradingOf("--"),
      }),
    );
    expect(report.passedOver).toEqual([]);
    expect(episodes).toMatchObject([
      { task_id: "a", repeat: 1, reward: 1 },
      { task_id: "a", repeat: 2, reward: 0.5 },
      { task_id: "b", reward: 0, output: "No.", duration_s: 7 },
    ]);
  });

  test("and a grading beside its repeats that is none of theirs is named", async () => {
    const { episodes, problems } = await imported(
      below(FIRST, {
        "a/with_skill/grading.json": gradingOf("--"),
        "a/with_skill/run-1/grading.json": gradingOf("++"),
        "b/with_skill/grading.json": gradingOf("+-"),
        "b/with_skill/run-1/grading.json": gradingOf("++"),
        "b/with_skill/run-2/grading.json": gradingOf("+-"),
      }),
    );
    expect(episodes.map(({ reward }) => reward)).toEqual([1, 1, 0.5]);
    expect(problems).toEqual([expect.stringMatching(/a\/with_skill\/grading.json: .*not counted: it differs/)]);
  });

  test("when its grading was copied into a numbered folder", async () => {
    const grading = (evidence: string) => ({ expectations: [{ text: "rule", passed: true, evidence }] });
    const { episodes, problems } = await imported(
      below(FIRST, {
        "sort/with_skill/grading.json": grading("sorted"),
        "eval-1/with_skill/run-1/grading.json": grading("sorted"),
        "eval-2/with_skill/run-1/grading.json": grading("dusted"),
      }),
    );
    expect(episodes.map(({ task_id }) => task_id)).toEqual(["eval-2", "sort"]);
    expect(problems).toEqual([expect.stringContaining("a copy of sort/with_skill/grading.json")]);
  });

  test("as its files appear one by one, and when benchmark.json is then named", async () => {
    const [folder, location] = [tempFolder(), await testLocation()];
    const rewardsAfter = async (files: Files, path = folder) => {
      writeFiles(`${folder}/${FIRST}`, files);
      await importPaths({ location, paths: [{ path }] });
      return (await episodesOf(await openExperiment(location))).map(({ reward }) => reward);
    };
    const started = { "a/eval_metadata.json": { eval_id: 0 }, "a/with_skill/outputs/z.md": "z" };
    expect(await rewardsAfter(started)).toEqual([null]);
    expect(await rewardsAfter({ "a/with_skill/outputs/a.md": "a" })).toEqual([null]);
    expect(await rewardsAfter({ "a/with_skill/timing.json": { duration_ms: 1 } })).toEqual([null]);
    expect(await rewardsAfter({ "a/with_skill/grading.json": gradingOf("+-") })).toEqual([0.5]);
    const summed = { "benchmark.json": { runs: [benchmarkRun(0, "with_skill", "+-")] } };
    expect(await rewardsAfter(summed, `${folder}/${FIRST}/benchmark.json`)).toEqual([0.5]);
  });
});

describe("outputs", () => {
  test("are never logs, strays or settings, and hidden and binary ones are not stored", async () => {
    const { episodes, problems, report } = await imported({
      [`${FIRST}/a/with_skill/grading.json`]: gradingOf("+"),
      ...below(`${FIRST}/a/with_skill/outputs`, {
        "scores.csv": "task_id,reward\nx,1\n",
        "broken.xlsx": new Uint8Array([80, 75, 3, 4, 0]),
        "trial/result.json": harborResult("x"),
        "skillalign.yaml": "imports: [",
        ".env": "PASSWORD=hunter2",
        "response.md": "Done.",
      }),
    });
    expect([episodes.length, problems, report.passedOverCount]).toEqual([1, [], 0]);
    expect(episodes[0]!.output).toMatch(
      /^==> response.md <==\nDone.\n\n==> broken.xlsx <==\n\[not text, 5 bytes\]\n\n==> scores.csv/,
    );
    expect(episodes[0]!.output).not.toContain("hunter2");
  });

  test("are cut at a limit", async () => {
    const { episodes } = await imported(
      below(`${FIRST}/a/with_skill`, {
        "grading.json": gradingOf("+"),
        "outputs/response.md": "123456789\n".repeat(30_000),
      }),
    );
    expect(episodes[0]!.output).toBe(`${"123456789\n".repeat(10_000)}[cut short, 300,000 bytes]`);
  });

  test("follow no link out of the workspace", async () => {
    const outside = tempFolder({ "private.txt": "private", "folder/more.txt": "private" });
    const folder = tempFolder(
      below(`${FIRST}/a/with_skill`, { "grading.json": gradingOf("+"), "outputs/response.md": "Done." }),
    );
    symlinkSync(`${outside}/private.txt`, `${folder}/${FIRST}/a/with_skill/outputs/notes.txt`);
    symlinkSync(`${outside}/folder`, `${folder}/${FIRST}/a/with_skill/outputs/data`);
    const location = await testLocation();
    const { problems } = await importPaths({ location, paths: [{ path: folder }] });
    expect(problems.map(({ message }) => message)).toEqual(
      Array(2).fill(expect.stringContaining("leads out of the workspace")),
    );
    expect(await episodesOf(await openExperiment(location))).toMatchObject([{ output: "Done." }]);
  });

  test("a session among them is the trajectory, and gives the prompt", async () => {
    const session = jsonLines(claudeSession({ prompt: "Sort the shelf.", moves: [{ command: "ls", output: "jam" }] }));
    const { episodes } = await imported(
      below(`${FIRST}/a/with_skill`, { "grading.json": gradingOf("+"), "outputs/transcript.jsonl": session }),
    );
    expect(episodes).toMatchObject([
      { task: "Sort the shelf.", backend: "m-1", trajectory: [{ tool: "Bash", observation: "jam" }] },
    ]);
  });
});

test("a prompt comes from the skill's evals.json, unless the folders are numbered differently", async () => {
  const evals = {
    evals: [
      { id: 1, prompt: "One." },
      { id: 2, name: "dust", prompt: "Two." },
    ],
  };
  const promptsOf = async (...tasks: string[]) => {
    const runs = tasks.map((task) => [`${FIRST}/${task}/with_skill/grading.json`, gradingOf("+")]);
    const { episodes } = await imported({ "tidy/evals/evals.json": evals, ...Object.fromEntries(runs) });
    return episodes.map(({ task }) => task);
  };
  expect(await promptsOf("eval-1", "eval-dust")).toEqual(["One.", "Two."]);
  expect(await promptsOf("eval-0", "eval-1")).toEqual([undefined, undefined]);
});

test.each(["run-2/transcript.md", "run-2/stderr.log"])("a run that left only %s is unscored", async (left) => {
  const { episodes, problems } = await imported(
    below(`${FIRST}/a`, {
      "with_skill/run-1/grading.json": gradingOf("+"),
      [`with_skill/${left}`]: "Crashed.",
      "without_skill/transcript.md": "Crashed too.",
    }),
  );
  expect(episodes.map(({ reward }) => reward)).toEqual([null, 1, null]);
  expect(problems.join()).toContain("has no grading.json");
});

test("a run beside run-2 is the first", async () => {
  const { episodes } = await imported(
    below(FIRST, {
      "a/with_skill/grading.json": gradingOf("-"),
      "a/with_skill/outputs/response.md": "First.",
      "a/with_skill/run-2/grading.json": gradingOf("+"),
      "a/with_skill/run-2/outputs/response.md": "Second.",
      "b/with_skill/transcript.md": "Crashed.",
      "b/with_skill/run-2/response.md": "Not graded.",
    }),
  );
  expect(episodes.map(({ repeat, reward, output }) => [repeat, reward, output])).toEqual([
    [1, 0, "First."],
    [2, 1, "Second."],
    [1, null, "Crashed."],
    [2, null, "Not graded."],
  ]);
});

test("every list of verdicts counts, and a check that is in two counts once", () => {
  const [a, b] = [
    { text: "a", passed: true },
    { text: "b", passed: false },
  ];
  const { checks } = gradeOf({ expectations: [a], assertions: [a, b], results: { passed: 1, failed: 1 } });
  expect(checks).toEqual([
    { name: "a", passed: true },
    { name: "b", passed: false },
  ]);
});
