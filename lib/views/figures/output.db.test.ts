import path from "node:path";
import { describe, expect, test } from "vitest";
import type { CaseStudy } from "@/lib/charts/figure";
import type { CostChart } from "@/lib/charts/kinds/cost/chart";
import { awkwardEpisodes } from "@/lib/testing/awkward-study";
import { experimentWith, tempFolder } from "@/lib/testing/database";
import type { Experiment } from "../experiment/open";
import { reportHtml } from "../report/html";
import { reportView } from "../report/report";
import { outputText, outputView } from "./output";
import { outputSpec } from "./output-spec";
import { paperView } from "./paper";
import { readPaperPlan } from "./paper-plan";

/** Twenty tasks, of which the first `solved` pass. */
function run(name: string, solved: number, fields: object = {}): Record<string, unknown>[] {
  return Array.from({ length: 20 }, (_, task) => ({
    benchmark: "home",
    backend: "m1",
    interface: name,
    task_id: `t${task}`,
    reward: task < solved,
    trajectory: [{ action: "look" }, { action: `try ${name}`, observation: "No." }, { action: "stop" }],
    ...fields,
  }));
}

const RECORDS = [
  ...run("none", 8),
  ...run("hint", 16, { context_tokens: 80 }),
  ...run("full", 6, { context_tokens: 9000 }),
  ...run("workflow", 12, { context_tokens: 500 }).map((each, task) => (task === 19 ? { ...each, reward: null } : each)),
];

const view = (experiment: Experiment, raw: Record<string, unknown>) => outputView(experiment, outputSpec(raw), "one");

async function content<Content>(experiment: Experiment, raw: Record<string, unknown>): Promise<Content> {
  const output = await view(experiment, raw);
  return ("figure" in output && output.figure.content) as Content;
}

describe("the results table", () => {
  // Eight tasks helped and none hurt: p = 2 / 2^8 = 0.0078, and three times that after Holm, which is one star.
  test("has the best in bold and stars from the adjusted p", async () => {
    const output = await view(await experimentWith(RECORDS), { table: "results", names: ["hint=Hint_1"] });
    const latex = outputText(output, "latex");
    expect(latex).toContain("Hint\\_1 & \\textbf{80.0}$^{*}$ & 80 \\\\");
    expect(latex).toContain("full & 30.0$^{\\phantom{*}}$ & 9K \\\\");
    expect(outputText(output, "markdown")).toMatch(/\| Hint_1 +\| +\*\*80\.0\*\*<sup>\\\*<\/sup> \| +80 \|/);
    expect(outputText(output, "csv")).toContain("home,m1,,,hint,20,20,0,");
  });

  test("keeps the baseline, the chosen order, and the best of those shown", async () => {
    const raw = { table: "results", interfaces: ["full", "workflow"], marks: false, intervals: true };
    const rows = outputText(await view(await experimentWith(RECORDS), raw), "latex").match(/^ +\w+ & .*\d\].*/gm)!;
    // Wilson's interval for 8 of 20 is 21.9 to 61.3, and 12 of 19 is 63.2.
    expect(rows.map((row) => row.trim())).toEqual([
      "none & 40.0 & {[}21.9, 61.3] & 0 \\\\",
      expect.stringMatching(/^full & 30.0 /),
      expect.stringMatching(/^workflow & \\textbf\{63.2\} /),
    ]);
  });
});

test("a caption states n, repeats, the bars and what became of unscored episodes", async () => {
  const experiment = await experimentWith(RECORDS);
  const { caption } = await view(experiment, { figure: "cost" });
  expect(caption).toContain("(home, m1)");
  expect(caption).toContain("are 95% confidence intervals (Wilson)");
  expect(caption).toContain(
    "n = 19 to 20 tasks, with 1 episode per task and condition. Unscored episodes (1 of 80) are left out: 1 with no reward in the log.",
  );
  const zero = await view(experiment, { figure: "cost", unscored: "zero", intervals: false });
  expect(zero.caption).toMatch(/n = 20 tasks.*\(1 of 80\) are counted as logged, or else 0: /);
  expect(zero.caption).not.toContain("confidence");
});

test("the frontier is that of the conditions shown", async () => {
  const experiment = await experimentWith(RECORDS);
  const frontier = async (interfaces: string[]) =>
    (await content<CostChart>(experiment, { figure: "cost", interfaces })).panels[0]!.points.flatMap((point) =>
      point.frontier ? point.compared : [],
    );
  expect(await frontier([])).toEqual(["none", "hint"]);
  expect(await frontier(["workflow", "full"])).toEqual(["none", "workflow"]);
  await expect(frontier(["hnit"])).rejects.toThrow('There is no interface "hnit"');
});

test("a case study holds the chosen rows and counts the steps left out", async () => {
  const experiment = await experimentWith(RECORDS);
  const raw = { figure: "trajectory", task: "t7", left: "full", right: "hint" };
  expect(await content<CaseStudy>(experiment, { ...raw, from: 2, to: 2 })).toMatchObject({
    left: { outcome: "reward 0.0%, 3 steps", before: 1, after: 1 },
    rows: [{ left: { number: 2, action: "try full" }, right: { action: "try hint" }, firstDivergence: true }],
  });
  await expect(view(experiment, { ...raw, from: 9 })).rejects.toThrow("The diff has 3 rows");
});

describe("with two sources", () => {
  const records = [
    ...run("none", 8),
    ...run("hint", 16, { source: "a" }),
    ...run("hint", 9, { source: "b" }),
    ...run("full", 9, { source: "b" }),
  ];

  test("a command lists them, a page takes the larger, and paper makes one output for each", async () => {
    const experiment = await experimentWith(records);
    await expect(view(experiment, { figure: "transfer" })).rejects.toThrow("--source:\n  a\n  b");
    expect((await outputView(experiment, outputSpec({ figure: "transfer" }), "largest")).spec.source).toEqual(["b"]);
    const { outputs } = await paperView(
      experiment,
      { folder: "", shared: {}, outputs: [{ figure: "transfer", file: "f" }] },
      {},
    );
    expect(outputs.map(({ output }) => output.stem)).toEqual(["f-b", "f-a"]);
  });
});

describe("paper", () => {
  const planOf = (yaml: string) => readPaperPlan(path.join(tempFolder({ "skillalign.yaml": yaml }), "skillalign.yaml"));

  test("the whole set is what the data can fill, and macros for its numbers", async () => {
    const { outputs, skipped, macros } = await paperView(
      await experimentWith(RECORDS),
      await planOf(""),
      {},
      { all: true },
    );
    expect(outputs.map(({ output }) => output.stem).join(" ")).toBe(
      "results-table transfer-table policy-table cost-figure transfer-figure labels-figure trajectory-figure",
    );
    expect(skipped).toEqual(
      [
        /^categories-table: No scored/,
        /^causes-table: No hurt/,
        /^scaling-figure: .*library_size/,
        /^causes-figure/,
      ].map((says) => expect.stringMatching(says)),
    );
    expect(macros).toContain("\\skillalignset{results/home/m1/hint/reward}{80.0}");
    expect(macros).toContain("\\skillalignset{transfer/home/m1/full/delta}{\\ensuremath{-}10.0}");
    expect(macros).toContain("\\skillalignset{policy/home/m1/oracle/tasks}{19}");
  });

  test("an entry beats the shared settings, the command line beats both, and names add up", async () => {
    const plan = await planOf(
      "paper:\n  preset: iclr\n  alpha: 0.10\n  names: {hint: H}\n  outputs:\n    - {table: results, preset: slide, beta: 1, names: {full: F}}\n",
    );
    const { outputs } = await paperView(await experimentWith(RECORDS), plan, { beta: "2" });
    expect(outputs[0]!.output.spec).toMatchObject({
      preset: "slide",
      alpha: 0.1,
      beta: 2,
      names: { hint: "H", full: "F" },
    });
  });

  test.each([
    ["    - figure: cost\n    - figure: pie\n", /:4: paper.outputs.1.figure: /],
    ["    - figure: cost\n      prest: iclr\n", /:4: .*prest/],
    ["    - figure: cost\n      file: ../x\n", /:4: .*no folder/],
    ["    - table: results\n      format: pdf\n", /:4: .*a table's latex/],
    ["    - figure: cost\n      thoughts: true\n", /:4: .*thoughts: it has no effect on the cost figure/],
    ["    - preset: iclr\n", /:3: .*either figure or table/],
  ])("a fault in the list is named by line: %j", async (entries, message) => {
    await expect(planOf(`paper:\n  outputs:\n${entries}`)).rejects.toThrow(message);
  });

  test("two outputs never share a file", async () => {
    const plan = await planOf("paper:\n  outputs:\n    - figure: cost\n    - {figure: cost, preset: iclr}\n");
    await expect(paperView(await experimentWith(RECORDS), plan, {})).rejects.toThrow(/Output 2 .*cost-figure/);
  });
});

test("the report shows hurt tasks' diffs, with markup as text and secrets masked", async () => {
  const secret = `ghp_${"a1B2c3".repeat(6)}`;
  const records = awkwardEpisodes().map((each) => ({ ...each, task: `<script>x</script> ${secret}` }));
  const { outputs, ...text } = await reportView(await experimentWith(records), {});
  const tables = outputs.flatMap((output) => ("table" in output ? [{ ...output, title: "Table" }] : []));
  const html = reportHtml({ ...text, figures: [], tables });
  expect(html).toContain("The runs diverge here");
  expect(html).toContain("&#60;script&#62;x&#60;/script&#62; [masked]");
  expect(html).not.toMatch(/<script|<b>k<\/b>|https?:/);
  expect(html).not.toContain(secret);
});
