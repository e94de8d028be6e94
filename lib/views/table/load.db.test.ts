import { describe, expect, test } from "vitest";
import type { TransferRow } from "@/lib/analysis/transfer";
import { factorsKey } from "@/lib/study/condition";
import type { Experiment } from "@/lib/db/experiments";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { formatTable, tableRecords } from "@/lib/tables/formats";
import { TABLE_NAMES, type TableName } from "@/lib/tables/list";
import { experimentWith } from "@/lib/testing/database";
import { DEGENERATE_STUDIES, recordsOf, solving } from "@/lib/testing/records";
import { costView } from "../cost/page";
import { loadSelection } from "../experiment/study";
import { overviewView } from "../overview/page";
import { scalingView } from "../scaling/page";
import { transferView } from "../transfer/page";
import { loadTable } from "./load";

async function rowsOf(experiment: Experiment, name: TableName, raw: RawOptions = {}) {
  return tableRecords(await loadTable(experiment, name, raw));
}

const sized = (name: string, size: number, tokens: number, solved: number) =>
  recordsOf(
    { interface: name, source: "top", library_size: size, context_tokens: tokens, steps: 4 },
    solving(solved, 20),
  );

const SWEEP = [
  ...recordsOf({ interface: "none", steps: 9 }, solving(10, 20)),
  ...[...sized("hint", 200, 50, 12), ...sized("hint", 1000, 50, 12)],
  ...[...sized("full", 200, 2000, 18), ...sized("full", 1000, 9000, 8), ...sized("full", 500, 5000, 15)],
];

test("results and transfer rows have the documented keys, with null for unknown", async () => {
  const experiment = await experimentWith([
    ...recordsOf({ interface: "none" }, [1, 1, 0, 1]),
    ...recordsOf({ interface: "full", source: "top", input_tokens: 70 }, [0, 1, 1, null]),
  ]);
  const labels = { benchmark: "unknown", backend: "unknown", library_size: null };
  expect(await rowsOf(experiment, "results")).toMatchObject([
    {
      ...labels,
      source: null,
      interface: "none",
      tasks: 4,
      reward: 0.75,
      reward_low: expect.closeTo(0.300642, 5),
      context_tokens: 0,
      input_tokens: null,
    },
    {
      ...labels,
      source: "top",
      tasks: 3,
      episodes: 4,
      unscored: 1,
      context_tokens: null,
      input_tokens: 70,
      steps: null,
    },
  ]);
  expect((await rowsOf(experiment, "results", { unscored: "zero" }))[1]).toMatchObject({
    tasks: 4,
    unscored: 1,
    reward: 0.5,
  });
  expect(await rowsOf(experiment, "transfer")).toMatchObject([
    {
      ...labels,
      interface: "full",
      baseline: "none",
      tasks: 3,
      helped: 1,
      hurt: 1,
      hurt_by_chance: null,
      delta: 0,
      p: 1,
      p_holm: 1,
    },
  ]);
  expect(await rowsOf(experiment, "transfer", { baseline: "full" })).toMatchObject([
    { interface: "none", baseline: "full" },
  ]);
  expect(await rowsOf(experiment, "hurt")).toMatchObject([
    { task_id: "task-1", baseline_reward: 1, reward: 0, share: 1 },
  ]);
});

test("scaling pairs each interface's smallest and largest library, whatever size the filter names", async () => {
  const experiment = await experimentWith(SWEEP);
  expect(await rowsOf(experiment, "scaling", { library_size: "500" })).toMatchObject([
    { interface: "hint", from_library_size: 200, library_size: 1000, delta: 0, verdict: "unclear" },
    {
      interface: "full",
      from_reward: 0.9,
      reward: 0.4,
      delta: -0.5,
      p_holm: expect.closeTo(4 / 1024, 8),
      verdict: "worse",
    },
  ]);
  const [panel] = scalingView(await loadSelection(experiment, selectionOptions())).chart!.panels;
  expect(panel!.baseline).toMatchObject({ compared: "none" });
  expect(panel!.lines[1]).toHaveLength(3);
});

test("a baseline that was run at each size is a line, not a reference", async () => {
  const experiment = await experimentWith(
    [200, 1000].flatMap((size) => [...sized("none", size, 0, 5), ...sized("full", size, 9, 9)]),
  );
  const [panel] = scalingView(await loadSelection(experiment, selectionOptions())).chart!.panels;
  expect(panel).toMatchObject({ baseline: null, lines: [{ 0: { compared: "none" } }, { 0: { compared: "full" } }] });
});

test("the frontier follows the cost measure, and the page shows one library size", async () => {
  const experiment = await experimentWith(SWEEP);
  const frontier = async (raw: RawOptions) =>
    (await rowsOf(experiment, "cost", raw))
      .filter((row) => row.frontier)
      .map((row) => `${row.interface} ${row.library_size}`);
  expect(await frontier({})).toEqual(["none null", "hint 200", "full 200", "hint 1000"]);
  expect(await frontier({ cost: "steps" })).toEqual(["full 200"]);
  const page = await costView(await loadSelection(experiment, selectionOptions()), { cost: "cost_usd" });
  expect(page).toMatchObject({
    cost: { name: "context_tokens" },
    sizes: [1000],
    table: { sections: [{ rows: { length: 3 } }] },
  });
  // The shared baseline has no block of its own to link to.
  expect(page.chart!.panels[0]!.points[0]!.link!.query).toMatchObject({ block: '["unknown","unknown","top",1000]' });
});

test("the zero context of none is not cost data", async () => {
  const experiment = await experimentWith(
    ["none", "full"].flatMap((name) => recordsOf({ interface: name, steps: 5 }, [1, 0])),
  );
  expect(await rowsOf(experiment, "cost")).toMatchObject([{ measure: "steps" }, { measure: "steps" }]);
});

test("naming an interface leaves out rows and changes no number", async () => {
  const experiment = await experimentWith(SWEEP);
  const full = (await rowsOf(experiment, "transfer")).filter((row) => row.interface === "full");
  expect(await rowsOf(experiment, "transfer", { interface: "Full" })).toEqual(full);
});

test.each<[TableName, RawOptions, string]>([
  ["results", { source: "tpo" }, 'There is no source "tpo". Choose from: top.'],
  ["results", { interface: "ful" }, 'There is no interface "ful"'],
  ["results", { baseline: "nnoe" }, '"nnoe". Choose from: none, hint, full.'],
  ["results", { source: ["top", "tpo"] }, 'There is no source "tpo"'],
  ["results", { where: "colour=red" }, 'There is no factor or attribute "colour"'],
  ["results", { where: "top" }, "expected NAME=VALUE"],
  ["results", { metric: "stpes" }, "Choose from: reward, context_tokens, steps."],
  ["results", { columns: "steps,bogus" }, 'There is no metric "bogus"'],
  ["results", { cost: "bogus" }, "Choose from: context_tokens, steps."],
  ["results", { compare: "benchmark" }, "Choose from: source, library_size, interface."],
  ["results", { k: "2" }, "--k has no effect on the results table"],
  ["results", { block: "[]" }, 'There is no block "[]"'],
  ["transfer", { across: "interface" }, 'average across named "interface"'],
  ["categories", { by: "level" }, 'There is no attribute "level"'],
  ["scaling", { x: "backend" }, "Choose from: library_size."],
  ["policy", { metric: "steps" }, "--metric has no effect"],
  ["cost", { cost: "cost_usd" }, '"cost_usd". Choose from: context_tokens, steps.'],
  ["power", { effect: "0" }, "effect"],
  ["pass", { k: "1.5" }, "k:"],
])("%s under %j is refused with the reason", async (name, raw, message) => {
  await expect(loadTable(await experimentWith(SWEEP), name, raw)).rejects.toThrow(message);
});

test("one block is not passed off as an overall difference", async () => {
  const experiment = await experimentWith(SWEEP);
  const [row] = (await loadTable(experiment, "transfer", {})).rows as TransferRow[];
  const raw = { across: "library_size", block: factorsKey(row!.block) };
  await expect(loadTable(experiment, "transfer", raw)).rejects.toThrow("--across averages several blocks");
});

describe.each(Object.entries(DEGENERATE_STUDIES))("a study with %s", (_, records) => {
  test("has no NaN in any view or table", async () => {
    const experiment = await experimentWith(records);
    const spelled = (_key: string, value: unknown) => (typeof value === "number" ? String(value) : value);
    for (const raw of [{}, { unscored: "zero" }, { shared_tasks: "1" }]) {
      const outputs: string[] = [];
      for (const view of [overviewView.bind(null, experiment), costView, scalingView, transferView]) {
        outputs.push(
          JSON.stringify(
            await view(await loadSelection(experiment, selectionOptions(raw)), { bootstrap: "1" }),
            spelled,
          ),
        );
      }
      for (const name of TABLE_NAMES) {
        const loaded = await loadTable(experiment, name, raw).catch((error: Error) => {
          expect(error.message).toContain("Name a baseline");
        });
        if (loaded) {
          outputs.push(JSON.stringify(tableRecords(loaded), spelled), formatTable(loaded, "text"));
        }
      }
      expect(outputs.join("\n")).not.toMatch(/NaN|Infinity|undefined/);
    }
  });
});

test("a shared baseline of any name links to a block that holds it", async () => {
  const experiment = await experimentWith([
    ...recordsOf({ interface: "expert", steps: 2 }, [1, 0]),
    ...sized("full", 200, 9, 9),
  ]);
  const { rows } = await overviewView(
    experiment,
    await loadSelection(experiment, selectionOptions({ baseline: "expert" })),
  );
  expect(rows[0]).toMatchObject({ compared: "expert", block: { source: "top", library_size: "200" } });
});

const HEATED = [0.2, 0.8].flatMap((temperature) =>
  ["none", "hint"].flatMap((name) =>
    solving(temperature === 0.2 ? 8 : 2, 10).map((reward, task) => ({
      interface: name,
      task_id: `t${task}`,
      temperature,
      reward,
      level: task < 4 ? "easy" : "hard",
      retries: name === "hint" ? task : 2 * task,
      steps: 3,
    })),
  ),
);

test("the user's factors and metrics are nested in JSON and flattened in CSV", async () => {
  const experiment = await experimentWith(HEATED);
  expect(await rowsOf(experiment, "results", { where: "interface=hint" })).toMatchObject([
    { interface: "none", factors: { temperature: 0.2 }, reward: 0.8, metrics: { retries: 9 }, metric: "reward" },
    { interface: "hint", factors: { temperature: 0.2 }, reward: 0.8, metrics: { retries: 4.5 } },
    { interface: "none", factors: { temperature: 0.8 }, reward: 0.2 },
    { interface: "hint", factors: { temperature: 0.8 }, reward: 0.2 },
  ]);
  const [header] = formatTable(await loadTable(experiment, "results", {}), "csv").split("\n");
  expect(header!.split(",")).toEqual(expect.arrayContaining(["factors.temperature", "metrics.retries", "steps"]));
  expect(formatTable(await loadTable(experiment, "results", { columns: "retries,steps" }), "text")).toMatch(
    /Retries +Steps\n/,
  );
});

test("any factor is compared, scaled along and broken down by any attribute", async () => {
  const experiment = await experimentWith(HEATED);
  const change = { tasks: 10, delta: -0.6, p: expect.closeTo(2 / 64, 9) };
  expect(await rowsOf(experiment, "transfer", { compare: "temperature", interface: "hint" })).toMatchObject([
    { interface: "hint", factors: { temperature: 0.8 }, baseline: 0.2, fell: 6, rose: 0, ...change },
  ]);
  expect((await rowsOf(experiment, "scaling"))[0]).toMatchObject({
    x: "temperature",
    from: 0.2,
    factors: { temperature: 0.8 },
    ...change,
  });
  expect(
    await rowsOf(experiment, "categories", { compare: "temperature", by: "level", interface: "none" }),
  ).toMatchObject([
    { attribute: "level", category: "easy", tasks: 4, baseline_reward: 1, reward: 0.5 },
    { attribute: "level", category: "hard", tasks: 6, baseline_reward: 4 / 6, reward: 0 },
  ]);
});

test("a metric without a direction is lower or higher, and neither helps nor hurts", async () => {
  const [row] = await rowsOf(await experimentWith(HEATED), "transfer", { metric: "retries" });
  expect(row).toMatchObject({
    metric: "retries",
    delta: -4.5,
    relative: -0.5,
    verdict: "lower",
    fell: 9,
    hurt: null,
    helped: null,
  });
});

test("the tasks table has a row for each task that a condition ran", async () => {
  const rows = await rowsOf(await experimentWith(HEATED), "tasks", { where: ["level=easy", "temperature=0.80"] });
  expect(rows).toHaveLength(8);
  expect(rows[5]).toMatchObject({
    ...{ interface: "hint", task_id: "t1", episodes: 1, unscored: 0, reward: 1, steps: 3 },
    ...{ factors: { temperature: 0.8 }, metrics: { retries: 1 }, attributes: { level: "easy" } },
  });
});
