import path from "node:path";
import { describe, expect, test } from "vitest";
import { importPredictionsFile } from "@/lib/actions/policy/import-predictions";
import type { TransferChart } from "@/lib/charts/kinds/transfer/chart";
import type { Experiment } from "@/lib/db/experiments";
import { queryString } from "@/lib/study/links";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { jsonLines } from "@/lib/system/json-lines";
import { experimentWith, reopened, tempFolder } from "@/lib/testing/database";
import { loadSelection } from "../experiment/study";
import { reportView } from "../report/report";
import { outputText, outputView, type Output } from "./output";
import { outputSpec } from "./output-spec";
import { figuresView } from "./page";
import { paperView, type Paper } from "./paper";

const TASKS = 20;

/** Twenty tasks, of which the first `solved` pass. */
function run(name: string, solved: number, fields: (task: number) => object = () => ({})): Record<string, unknown>[] {
  return Array.from({ length: TASKS }, (_, task) => ({
    benchmark: "home",
    backend: "m1",
    interface: name,
    task_id: `t${task}`,
    category: task % 2 ? "odd" : "even",
    reward: task < solved,
    trajectory: [{ action: "look" }, { action: `try ${name}` }],
    ...fields(task),
  }));
}

const on = (backend: string, tokens: number, slips: number) => (task: number) => ({
  backend,
  input_tokens: tokens + task,
  duration_s: tokens / 10,
  metrics: { slips: slips + (task % 3) },
});

const TWO_BACKENDS = [
  ...run("none", 8, on("m1", 100, 4)),
  ...run("hint", 16, on("m1", 300, 2)),
  ...run("full", 6, on("m1", 900, 3)),
  ...run("none", 4, on("m2", 200, 5)),
  ...run("hint", 8, on("m2", 400, 1)),
  ...run("full", 6, on("m2", 800, 3)),
];

const view = (experiment: Experiment, raw: RawOptions): Promise<Output> =>
  outputView(experiment, outputSpec(raw), "one");

/** Each line's cells, headings first. */
async function cellsOf(experiment: Experiment, raw: RawOptions): Promise<string[][]> {
  const lines = outputText(await view(experiment, raw), "markdown").split("\n");
  return lines
    .filter((line, at) => line.startsWith("|") && at !== 1)
    .map((line) =>
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => cell.replace(/<sup>.*/, "").trim()),
    );
}

async function chartOf<Content>(experiment: Experiment, raw: RawOptions): Promise<Content> {
  const output = await view(experiment, raw);
  return ("figure" in output && output.figure.content) as Content;
}

const fullPaper = (experiment: Experiment, shared: RawOptions): Promise<Paper> =>
  paperView(experiment, { folder: "", shared, outputs: [] }, {}, { all: true });

test("backends are compared within each interface, in the order asked for", async () => {
  const experiment = await experimentWith(TWO_BACKENDS);
  const raw = { table: "transfer", compare: "backend", interfaces: ["hint", "none"], intervals: false };
  expect((await cellsOf(experiment, raw)).map((cells) => cells.slice(0, 6))).toEqual([
    ["Interface", "Backend", "Tasks", "Helped", "Hurt", "Change"],
    ["hint", "m2", "20", "0", "8", "−40.0"],
    ["none", "m2", "20", "0", "4", "−20.0"],
  ]);
  expect((await view(experiment, raw)).caption).toMatch(/^The effect of backend \(home\)\..*each setting's backends/);
});

test("the lowest cost is bold, and nothing is under a metric without a direction", async () => {
  const experiment = await experimentWith(TWO_BACKENDS);
  const raw = { table: "results", backend: "m1", columns: "reward" };
  expect(await cellsOf(experiment, { ...raw, metric: "input_tokens" })).toEqual([
    ["Interface", "home · m1 · Input", "home · m1 · Reward"],
    ["none", "**110**", "40.0"],
    ["hint", "310", "**80.0**"],
    ["full", "910", "30.0"],
  ]);
  for (const kind of [{ table: "results" }, { table: "transfer" }, { figure: "transfer" }, { figure: "cost" }]) {
    const output = await view(experiment, { ...kind, metric: "slips" });
    expect(outputText(output, "latex")).not.toMatch(/textbf|bold|hurt|helped|best|frontier/i);
    expect(output.caption).toContain("slips");
  }
});

test("an overall difference stands beside each block's own", async () => {
  const experiment = await experimentWith(TWO_BACKENDS);
  const [headings, hint] = await cellsOf(experiment, { table: "transfer", across: "backend", names: "m2=Two" });
  expect(Object.fromEntries(headings!.map((heading, at) => [heading, hint![at]]))).toMatchObject({
    Change: "**+30.0**",
    m1: "+40.0",
    Two: "+20.0",
  });
  const { panels } = await chartOf<TransferChart>(experiment, {
    figure: "transfer",
    across: "backend",
    interfaces: "full",
  });
  expect(panels[0]!.rows.map(({ part, delta }) => [part, delta!.mean])).toEqual([
    [null, expect.closeTo(0)],
    ["m1", expect.closeTo(-0.1)],
    ["m2", expect.closeTo(0.1)],
  ]);
});

test("rewards on different scales get no bold, stars or frontier, and the caption says why", async () => {
  const experiment = await experimentWith([
    ...run("none", 8, () => ({ steps: 3 })),
    ...run("hint", 16, (task) => ({ reward: 40 + task, steps: 5 })),
  ]);
  for (const kind of [{ table: "results" }, { table: "transfer" }, { figure: "cost" }]) {
    const output = await view(experiment, kind);
    expect(outputText(output, "latex")).not.toMatch(/textbf|\^\{\*|frontier/);
    expect(output.caption).toContain("Rewards run from 0 to 1 under none but far above 1 under hint.");
  }
});

test.each([
  [{ figure: "cost", cost: "bogus" }, /"bogus"\. Choose from: input_tokens, steps, duration_s, slips/],
  [{ table: "results", names: "hnit=Hint" }, /"hnit"\. Choose from: .*hint/],
  [{ table: "policy", compare: "backend" }, /^--compare has no effect on the policy table/],
  [{ table: "transfer", compare: "backend", across: "interface", interfaces: "hint" }, /--where interface=NAME/],
])("%j is refused", async (raw, message) => {
  await expect(view(await experimentWith(TWO_BACKENDS), raw)).rejects.toThrow(message);
});

describe("the policy table", () => {
  test("prints the cost that was asked for", async () => {
    const [headings, bestFixed] = await cellsOf(await experimentWith(TWO_BACKENDS), {
      table: "policy",
      backend: "m1",
      cost: "duration_s",
    });
    expect([headings!.at(-1), bestFixed!.at(-1)]).toEqual(["Time (s)", "30.0"]);
  });

  test("does not rank a policy that covers only the easy tasks", async () => {
    const choices = [0, 1, 2, 3].map((task) => ({ policy: "easy", task_id: `t${task}`, interface: "none" }));
    const imported = await experimentWith([...run("none", 8), ...run("hint", 16)]);
    await importPredictionsFile(imported, path.join(tempFolder({ "easy.jsonl": jsonLines(choices) }), "easy.jsonl"));
    const experiment = await reopened(imported);
    const rewards = (await cellsOf(experiment, { table: "policy" })).map((cells) => [cells[0], cells[2]]);
    expect(rewards).toEqual(
      expect.arrayContaining([
        ["best-fixed (hint)", "**80.0**"],
        ["easy", "100.0"],
      ]),
    );
    expect((await view(experiment, { table: "policy" })).caption).toMatch(
      /The policy easy .*trained on.* is not ranked/,
    );
    expect((await view(experiment, { table: "labels" })).caption).toContain("only the tasks that it covers");
  });
});

describe("paper", () => {
  test("skips policies under another comparison, and its macros follow the metric", async () => {
    const { skipped, macros } = await fullPaper(await experimentWith(TWO_BACKENDS), {
      metric: "input_tokens",
      across: "backend",
    });
    expect(skipped.map((reason) => reason.split(":")[0])).toEqual([
      "policy-table",
      "causes-table",
      "scaling-figure",
      "labels-figure",
      "causes-figure",
    ]);
    expect(macros).toContain("{results/home/m1/hint/input_tokens}{310}");
    expect(macros).toContain("{results/home/m1/hint/reward}{80.0}");
    expect(macros).toContain("{results/home/m1/hint/metrics.slips}{2.95}");
    expect(macros).toContain("{overall/home/hint/delta}{+200}");
  });

  test("gives each value of a user's factor its files and keys", async () => {
    const at = (temperature: number) => () => ({ factors: { temperature } });
    const experiment = await experimentWith([
      ...run("none", 8),
      ...run("hint", 16, at(0)),
      ...run("hint", 10, at(0.7)),
    ]);
    const { outputs, macros } = await fullPaper(experiment, {});
    expect(outputs.map(({ output }) => output.stem)).toEqual(
      expect.arrayContaining(["transfer-figure-temperature-0", "transfer-figure-temperature-0-7", "scaling-figure"]),
    );
    expect(macros).toContain("{transfer/home/m1/temperature=0.7/hint/delta}{+10.0}");
    await expect(view(experiment, { figure: "transfer" })).rejects.toThrow("--where temperature=VALUE");
  });

  test("keeps a source and a library size that read alike apart", async () => {
    const { macros } = await fullPaper(
      await experimentWith([
        ...run("hint", 16, () => ({ source: "100" })),
        ...run("hint", 10, () => ({ library_size: 100 })),
        ...run("none", 8),
      ]),
      {},
    );
    expect(macros).toContain("{results/home/m1/source=100/hint/reward}{80.0}");
    expect(macros).toContain("{results/home/m1/100/hint/reward}{50.0}");
  });

  test("with shared tasks, its outputs rest on the same tasks as its macros", async () => {
    const experiment = await experimentWith([
      ...run("none", 8),
      ...run("hint", 16, () => ({ source: "a" })),
      ...run("hint", 9, () => ({ source: "b" })).slice(0, 12),
    ]);
    const { outputs, macros } = await fullPaper(experiment, { shared_tasks: true });
    expect(macros).toContain("{transfer/home/m1/a/hint/tasks}{12}");
    expect(outputs.find(({ output }) => output.stem === "transfer-table-a")!.output.caption).toContain("n = 12 paired");
    for (const stem of ["policy-table-b", "labels-figure-b"]) {
      expect(outputs.find(({ output }) => output.stem === stem)!.output.caption).toMatch(
        /\(home, m1, b\).*n = 12 shared/,
      );
    }
  });
});

test("the Figures page passes over what is meant for another output", async () => {
  const experiment = await experimentWith(TWO_BACKENDS);
  const raw = { figure: "labels", compare: "backend", metric: "slips", across: "backend", y_min: "3" };
  const { query } = await figuresView(experiment, await loadSelection(experiment, selectionOptions(raw)), raw);
  expect(queryString(query)).toBe("?figure=labels");
});

test("the report's hurt task opens on the condition and the pair of episodes that were hurt", async () => {
  const repeats = (name: string, rewards: number[]): Record<string, unknown>[] =>
    rewards.map((reward, repeat) => ({ ...run(name, 0)[0], reward, repeat }));
  const experiment = await experimentWith([
    ...repeats("none", [0, 1, 1]),
    ...repeats("hint", [1, 1, 1]),
    ...repeats("full", [1, 0, 0]),
  ]);
  const { blocks } = await reportView(experiment, {});
  expect(blocks[0]!.hurt).toMatchObject([
    {
      summary: "hurt under full",
      study: {
        left: { name: "none", outcome: "reward 100.0%, 2 steps" },
        right: { name: "full", outcome: "reward 0.0%, 2 steps" },
      },
    },
  ]);
});
