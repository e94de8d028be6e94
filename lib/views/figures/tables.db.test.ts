import { describe, expect, test } from "vitest";
import type { Experiment } from "@/lib/db/experiments";
import type { RawOptions } from "@/lib/study/options";
import { cellsAcross } from "@/lib/tables/paper/paper-table";
import { paginate } from "@/lib/tables/paper/parts";
import { experimentWith } from "@/lib/testing/database";
import { outputText, outputView } from "./output";
import { outputSpec } from "./output-spec";
import { paperView } from "./paper";

/** Tasks 0 to 7 are `big` and 8 and 9 `small`. `rewards` has a digit for each, or a space where it was not run. */
function run(name: string, rewards: string, fields: (task: number) => object = () => ({})) {
  return [...rewards].flatMap((reward, task) =>
    reward === " "
      ? []
      : {
          interface: name,
          task_id: `t${task}`,
          category: task < 8 ? "big" : "small",
          reward: Number(reward),
          ...fields(task),
        },
  );
}

/** Each row as text, with `!` after a bold cell. */
async function table(experiment: Experiment, raw: RawOptions) {
  const output = await outputView(experiment, outputSpec(raw), "one");
  if (!("table" in output)) throw new Error("not a table");
  const { groups, sections } = output.table;
  const lines = sections.flatMap(({ rows }) =>
    rows.map((row) =>
      [
        row.name,
        ...cellsAcross(groups, row).map(({ text, bold, mark }) => text + (bold ? "!" : "") + (mark ?? "")),
      ].join(" "),
    ),
  );
  return { ...output, lines, headings: groups.flatMap(({ headings }) => headings).join("|") };
}

describe("the table by category", () => {
  const records = [...run("none", "0000000011"), ...run("hint", "1111111100"), ...run("full", "11110000  ")];

  test("weighs categories equally, and a row that lacks one has no macro average", async () => {
    const { lines, headings, caption, csv } = await table(await experimentWith(records), { table: "categories" });
    expect(headings).toBe("big|small|Macro average|All tasks");
    // Eight tasks helped and none hurt: p = 2 / 2^8, and three times that after Holm.
    expect(lines).toEqual(["none 0.0 100.0! 50.0 20.0", "hint 100.0!* 0.0 50.0 80.0!", "full 50.0 – – 50.0"]);
    expect(caption).toContain("weighs each category equally, whatever its size (2 to 8 tasks)");
    expect(caption).toContain("that row then has no macro average");
    expect(csv).toContain("none,category,,macro,10,0.5,");
  });

  test("hiding interfaces changes no average", async () => {
    const experiment = await experimentWith([...run("none", "11000000  "), ...records.slice(10)]);
    expect((await table(experiment, { table: "categories", interfaces: "full" })).lines).toEqual([
      "none 25.0 – – 25.0",
      "full 50.0! – – 50.0!",
    ]);
  });

  test("goes by any attribute, needs no baseline, and leaves tasks without a value out of the average", async () => {
    const level = (task: number) => (task < 9 ? { level: task < 3 ? "easy" : "hard" } : {});
    const experiment = await experimentWith([...run("hint", "1111100001", level), ...run("full", "0000000000", level)]);
    const raw = { table: "categories", by: "level", names: ["easy=Easy"], digits: 2 };
    const { lines, headings, caption } = await table(experiment, raw);
    expect(headings).toBe("Easy|hard|Not given|Macro average|All tasks");
    expect(lines[0]).toBe("hint 100.00! 33.33! 100.00! 66.67! 60.00!");
    expect(caption).toContain("Tasks with no level are left out of the macro average.");
  });

  test("a long word in a heading is not broken", async () => {
    const experiment = await experimentWith(run("hint", "1100", () => ({ category: "software engineering" })));
    expect(outputText(await table(experiment, { table: "categories" }), "latex")).toContain("software\\\\engineering");
  });

  test("too wide for one part, it breaks between benchmarks", async () => {
    const of = (benchmark: string, count: number) => (task: number) => ({
      benchmark,
      category: `category${task % count}`,
    });
    const experiment = await experimentWith([
      ...run("hint", "1111100001", of("a", 7)),
      ...run("hint", "1111100001", of("b", 3)),
    ]);
    const parts = paginate((await table(experiment, { table: "categories" })).table, 6.3).flat();
    expect(parts.map((part) => part.table.groups.map(({ over }) => over).join(""))).toEqual(["aaaaaaaaa", "bbbbb"]);
  });
});

describe("digits and scale", () => {
  const costs = (input_tokens: number, f1: number) => (task: number) => ({
    input_tokens,
    metrics: { f1: f1 + task / 100 },
  });
  const records = [...run("none", "1110000000", costs(1500, 0.2)), ...run("hint", "1111111000", costs(4200, 0.5))];

  test.each([
    [{ table: "results", scale: "fraction" }, "hint 0.700! 4.2K", /^Mean reward and/],
    [{ table: "results", digits: 0, intervals: true }, "hint 70! [40, 89] 4.2K", /^Mean reward \(%\)/],
    [{ table: "results", scale: "percent", columns: "f1" }, "hint 70.0! 54.5", /mean f1 \(%\)/i],
    [
      { table: "results", metric: "input_tokens", columns: "reward", digits: 0, marks: false },
      "hint 4,200 70!",
      /reward \(%\)/,
    ],
    [{ table: "transfer", scale: "fraction", digits: 2, intervals: false }, "hint 10 4 0 +0.40 0.125", /from none\. /],
    [{ table: "categories", scale: "fraction", digits: 4 }, "hint 0.8750! 0.0000 0.4375! 0.7000!", /^Mean reward by/],
  ])("%j", async (raw, line, says) => {
    const { lines, caption } = await table(await experimentWith(records), raw);
    expect(lines.at(-1)!).toBe(line);
    expect(caption).toMatch(says);
  });

  test("reach the policy table and the macros, and leave CSV unrounded", async () => {
    const experiment = await experimentWith(records);
    const notation = { scale: "fraction", digits: 2 };
    const policy = await table(experiment, { table: "policy", ...notation });
    expect(policy.lines).toContainEqual(expect.stringMatching(/^oracle 10 0\.70 /));
    expect(policy.caption).not.toContain("percent");
    expect((await table(experiment, { table: "results", digits: 0 })).csv).toContain(",0.7,");
    const { macros } = await paperView(experiment, { folder: "", shared: {}, outputs: [] }, notation);
    expect(macros).toMatch(/hint\/reward\}\{0\.70\}/);
    expect(macros).toMatch(/hint\/delta\}\{\+0\.40\}/);
    expect(macros).toMatch(/hint\/input_tokens\}\{4\.2K\}/);
  });

  test("each named metric with a direction has its best in bold", async () => {
    const { lines, caption } = await table(await experimentWith(records), {
      table: "results",
      columns: "input_tokens,f1",
    });
    expect(lines).toEqual(["none 30.0 1.5K! 0.245", "hint 70.0! 4.2K 0.545"]);
    expect(caption).toContain("So is the lowest mean of input tokens.");
  });
});

test("many metrics go on in further parts, none of which mixes half of one backend with another", async () => {
  const names = Array.from({ length: 8 }, (_, at) => `measure${at}`);
  const of = (backend: string) => () => ({ backend, metrics: Object.fromEntries(names.map((name) => [name, 2.5])) });
  const experiment = await experimentWith(["a", "b"].flatMap((backend) => run("hint", "1111100001", of(backend))));
  const { table: whole } = await table(experiment, { table: "results", columns: names, compare: "interface" });
  const parts = paginate(whole, 3.03).flat();
  expect(parts.map((part) => part.table.groups.map(({ over }) => over).join("")).join(" ")).toMatch(
    /^(a+ ){2,}(b+ ?){2,}$/,
  );
});

test.each([
  ["acl-wide", false],
  ["acl-column", false],
  ["icml-column", true],
  ["icml-wide", true],
  ["neurips", true],
  ["iclr", true],
])("under %s a table's caption is above it: %s", async (preset, above) => {
  const experiment = await experimentWith([...run("none", "1110000000"), ...run("hint", "1111111000")]);
  const latexOf = async (raw: RawOptions) =>
    outputText(await outputView(experiment, outputSpec({ ...raw, preset }), "one"), "latex");
  expect(/\\caption[^]*\\label[^]*\\toprule/.test(await latexOf({ table: "results" }))).toBe(above);
  expect(await latexOf({ figure: "transfer" })).toMatch(/\\includegraphics[^]*\\caption/);
});
