import path from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import type { Experiment } from "@/lib/db/experiments";
import { experimentWith, reopened, tempFolder } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { asJsonLines, experimentLines } from "@/lib/views/data/export-episodes";
import { storedNames } from "@/lib/views/experiment/names";
import { loadStudy } from "@/lib/views/experiment/study";
import { outputText, outputView } from "@/lib/views/figures/output";
import { outputSpec } from "@/lib/views/figures/output-spec";
import { pageOutput } from "@/lib/views/figures/page";
import { paperView, type Paper } from "@/lib/views/figures/paper";
import { pagePaper, savedLinks, savedView } from "@/lib/views/figures/saved";
import { reportHtml } from "@/lib/views/report/html";
import { reportView } from "@/lib/views/report/report";
import { relabelConditions } from "./edit-conditions";
import { removeOutput, saveOutput, setDisplayName } from "./edit-paper";
import { importPaths } from "./import/import-paths";

const run = (name: string, solved: number, fields: object = {}, tasks = 20) =>
  Array.from({ length: tasks }, (_, task) => ({
    ...{ backend: "m1", interface: name, task_id: `t${task}`, reward: task < solved },
    ...{ context_tokens: name.length * 10, ...fields },
  }));

const RECORDS = [...run("none", 8), ...run("hint", 18), ...run("full", 2)];
const NO_PLAN = { folder: "", shared: {}, outputs: [] };

const stems = ({ outputs }: Paper) => outputs.map(({ output }) => output.stem);
const savedIn = async (experiment: Experiment) => savedView(await reopened(experiment));
const exported = async (experiment: Experiment) => text(asJsonLines(experimentLines(await reopened(experiment))));

describe("saved outputs", () => {
  test("are saved, updated, renamed and removed, and never share a name", async () => {
    const experiment = await experimentWith(RECORDS);
    await saveOutput(experiment, { name: " Main results ", query: { table: "results", y_min: "3", marks: "0" } });
    await saveOutput(experiment, { name: "cost", query: {} });
    await expect(saveOutput(experiment, { name: "COST", query: {} })).rejects.toThrow('is saved as "COST"');
    await expect(saveOutput(experiment, { name: "main-results" }, "cost")).rejects.toThrow("Choose another name");
    await saveOutput(experiment, { name: "Cost" }, "cost");
    await saveOutput(experiment, { query: { figure: "cost", y_min: "0" } }, "Cost");
    expect(await savedIn(experiment)).toEqual([
      { name: "Cost", settings: { figure: "cost", y_min: 0 }, problem: null },
      { name: "Main-results", settings: { table: "results", marks: "0" }, problem: null },
    ]);
    await removeOutput(experiment, "Cost");
    await expect(saveOutput(experiment, { query: {} }, "Cost")).rejects.toThrow("No figure or table is saved");
    expect(await savedIn(experiment)).toHaveLength(1);
  });

  test.each(["", "../up", "a.pdf", "Macros", "x".repeat(81)])("the name %j is refused", async (name) => {
    await expect(saveOutput(await experimentWith(RECORDS), { name, query: {} })).rejects.toThrow(/^(A|That) name is/);
  });

  test("are what paper writes, unless the file has a list or all are asked for", async () => {
    const experiment = await experimentWith(RECORDS);
    expect(stems(await paperView(experiment, NO_PLAN, {}))).toEqual([
      "results-table",
      "transfer-figure",
      "cost-figure",
    ]);
    await saveOutput(experiment, { name: "main", query: { table: "results", preset: "iclr", digits: "2" } });
    const paper = await paperView(
      experiment,
      { ...NO_PLAN, shared: { preset: "slide", scale: "fraction" } },
      { digits: 4 },
    );
    expect(paper.outputs).toMatchObject([
      { output: { stem: "main", spec: { preset: "iclr", scale: "fraction", digits: 4 } } },
    ]);
    expect(stems(await paperView(experiment, { folder: "", shared: {}, outputs: [{ figure: "cost" }] }, {}))).toEqual([
      "cost-figure",
    ]);
    expect(stems(await paperView(experiment, NO_PLAN, {}, { all: true }))).toContain("policy-table");
    const shown = await pagePaper(experiment, { saved: "main", table: "results", digits: "0" });
    expect(shown.outputs[0]!.output.spec).toMatchObject({ preset: "acl-wide", digits: 0 });
  });

  test("one whose selection is gone says so, and the others are made", async () => {
    const experiment = await experimentWith(RECORDS);
    await saveOutput(experiment, { name: "a", query: { figure: "cost", interfaces: ["hint"] } });
    await saveOutput(experiment, { name: "b", query: { figure: "cost" } });
    const conditions = (await loadStudy(experiment)).conditions.map(({ condition }) => condition);
    const hinted = conditions.filter((condition) => condition.interface === "hint");
    await relabelConditions(experiment, { conditions: hinted, labels: { interface: "cue" } });
    const paper = await paperView(await reopened(experiment), NO_PLAN, {});
    expect([stems(paper), paper.failed]).toEqual([["b"], [expect.stringMatching(/^a: There is no interface "hint"/)]]);
    expect((await savedIn(experiment)).map(({ problem }) => problem)).toEqual([expect.stringContaining("hint"), null]);
  });

  test("the page, what it saves and the short set keep to the library size with most episodes", async () => {
    const sized = (library_size: number, tasks: number) => run("hint", 9, { library_size }, tasks);
    const experiment = await experimentWith([...run("none", 8), ...sized(10, 20), ...sized(500, 12)]);
    const sizesOf = async (raw: object) => (await pageOutput(experiment, { ...raw })).spec.library_size;
    expect(await sizesOf({ figure: "cost" })).toEqual(["10", "-"]);
    expect(await sizesOf({ table: "transfer" })).toEqual(["10", "-"]);
    for (const raw of [{ figure: "scaling" }, { all_sizes: "1" }, { table: "transfer", across: "library_size" }]) {
      expect(await sizesOf(raw)).toEqual([]);
    }
    expect((await paperView(experiment, NO_PLAN, {})).outputs[0]!.output.caption).toContain("10 skills");
    for (const [name, query] of Object.entries({
      every: { all_sizes: "1" },
      other: { library_size: "500" },
      usual: {},
    })) {
      await saveOutput(experiment, { name, query });
    }
    const links = await savedLinks(await reopened(experiment));
    expect(await Promise.all(links.map(({ query }) => sizesOf(query)))).toEqual([[], ["500"], ["10", "-"]]);
    expect(links[2]!.query).toEqual({ figure: "cost", saved: "usual" });
  });
});

describe("display names", () => {
  async function named() {
    const experiment = await experimentWith(RECORDS);
    for (const [name, shown] of Object.entries({ hint: "Cue", full: "Whole", M1: "Model One" })) {
      await setDisplayName(experiment, { name, shown });
    }
    return reopened(experiment);
  }

  test("reach tables and figures but not CSV, and an option beats them", async () => {
    const experiment = await named();
    const table = await outputView(experiment, outputSpec({ table: "results", names: ["full=All"] }), "one");
    expect(outputText(table, "latex")).toMatch(/Model One[^]*Cue &[^]*All &/);
    expect(outputText(table, "csv")).toContain(",m1,,,hint,");
    expect(await outputView(experiment, outputSpec({ figure: "cost" }), "one")).toMatchObject({
      figure: { names: { hint: "Cue" } },
    });
  });

  test("reach the whole report", async () => {
    const { outputs, ...view } = await reportView(await named(), {});
    const tables = outputs.flatMap((output) => ("table" in output ? [{ ...output, title: "Table" }] : []));
    const html = reportHtml({ ...view, figures: [], tables });
    expect(html).toContain("“Cue” scores highest");
    expect(html.match(/.{0,40}\b(?:hint|full|m1)\b.{0,40}/g)).toBeNull();
  });

  test("are of something that is there, and keep a factor's values apart", async () => {
    const experiment = await named();
    await expect(setDisplayName(experiment, { name: "hnit", shown: "x" })).rejects.toThrow("There is no value");
    await expect(setDisplayName(experiment, { name: "none", shown: "Cue" })).rejects.toThrow('"hint" is already shown');
    await expect(setDisplayName(experiment, { name: "none", shown: "a\nb" })).rejects.toThrow("one line");
    await setDisplayName(experiment, { name: "hint", shown: null });
    expect(await storedNames(await reopened(experiment))).toEqual({ full: "Whole", m1: "Model One" });
  });
});

test("both travel in an export, and importing it again undoes nothing", async () => {
  const source = await experimentWith(RECORDS);
  for (const name of ["kept", "removed", "edited"]) await saveOutput(source, { name, query: { figure: "cost" } });
  await setDisplayName(source, { name: "hint", shown: "Cue" });
  const file = await exported(source);
  const { experiment, problems } = await imported({ "study.jsonl": file });
  expect([problems, await exported(experiment)]).toEqual([[], file]);

  await removeOutput(experiment, "removed");
  await saveOutput(experiment, { query: { figure: "cost", width: "4" } }, "edited");
  for (const name of ["kept", "removed", "edited"]) {
    await saveOutput(source, { query: { figure: "cost", width: "5" } }, name);
  }
  const later = path.join(tempFolder({ "later.jsonl": await exported(source) }), "later.jsonl");
  const report = await importPaths({ location: experiment.db.location, paths: [{ path: later }] });
  expect((await savedIn(experiment)).map(({ name, settings }) => [name, settings.width])).toEqual([
    ["edited", 4],
    ["kept", 5],
  ]);
  expect(report.problems.filter(({ message }) => message.includes("stays so"))).toHaveLength(2);
});
