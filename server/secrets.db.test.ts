import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { relabelConditions } from "@/lib/actions/edit-conditions";
import { addNote } from "@/lib/actions/notes";
import { importPredictionRows } from "@/lib/actions/policy/import-predictions";
import { writePolicies } from "@/lib/db/policies";
import { apiHref, type Query } from "@/lib/study/links";
import { selectionOptions } from "@/lib/study/parse-options";
import { TABLE_NAMES } from "@/lib/tables/list";
import { card } from "@/lib/testing/cards";
import { jsonLines, reopened } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { appRoutes } from "@/lib/testing/routes";
import { asJsonLines, episodeLines, experimentLines } from "@/lib/views/data/export-episodes";
import type { Experiment } from "@/lib/views/experiment/open";
import { loadSelection, loadStudy } from "@/lib/views/experiment/study";
import { outputText, outputView } from "@/lib/views/figures/output";
import { outputSpec } from "@/lib/views/figures/output-spec";
import { figuresView } from "@/lib/views/figures/page";
import { paperView } from "@/lib/views/figures/paper";
import { reportView } from "@/lib/views/report/report";
import { skillsView } from "@/lib/views/skills/page";
import { loadTable } from "@/lib/views/table/load";

// Every secret starts with these letters, which nothing else holds.
const PLANTED = /zqx/i;
const url = (name: string) => `https://ann:zqx${name}9@llm.example/v1`;
const key = (name: string | number) => `sk-zqx${name}a7Bc8De9Fg0Hi1Jk2Lm3`;

const [BACKENDS, CUED, SKILL] = [[url("one"), url("two")], url("cued"), key("skill")];
const taskId = (task: number) => `call ${key(task)}`;

const RECORDS = BACKENDS.flatMap((backend) =>
  ["none", CUED].flatMap((name) =>
    Array.from({ length: 12 }, (_, task) => ({
      benchmark: url("benchmark"),
      backend,
      interface: name,
      task_id: taskId(task),
      task: `Task ${task} with ${key("text")}`,
      category: key(`kind${task % 2}`),
      reward: Number(name === "none" ? task < 8 : task > 1),
      input_tokens: name === "none" ? 100 : 900,
      factors: { proxy: url("proxy") },
      metrics: { [url("judge")]: task },
      room: key(`room${task % 3}`),
      trajectory: [{ action: `try ${name}`, observation: key("seen") }],
      ...(name !== "none" && { source: "/home/zqxann/library", skills: task % 2 ? [SKILL] : [key("other")] }),
    })),
  ),
);

async function planted() {
  const refused = [url("bad"), `${"long ".repeat(8)}${url("cut")}`].map((reward) => ({ ...RECORDS[0], reward }));
  const twoTexts = { ...RECORDS[0], task: `Something else for ${key("else")}` };
  const result = await imported({
    [`${key("file")}.jsonl`]: jsonLines([...RECORDS, ...refused, twoTexts]),
    "cards.jsonl": jsonLines([card(SKILL), card(key("other"))]),
  });
  const rows = BACKENDS.flatMap((backend, at) =>
    Array.from({ length: 12 }, (_, task) => ({
      policy: "mine",
      task_id: taskId(task),
      backend,
      factors: { proxy: url("proxy") },
      interface: at === 0 ? "none" : CUED,
    })),
  );
  expect(await importPredictionRows(result.experiment, rows)).toMatchObject({ problems: [] });
  // As an earlier release stored it.
  const predictions = [{ factors: { backend: BACKENDS[0]! }, choices: [[taskId(5), CUED] as [string, string]] }];
  await writePolicies(result.experiment, [{ name: "old", origin: { kind: "imported" }, predictions }]);
  const { value: first } = await episodeLines(result.experiment).next();
  await addNote(result.experiment, { episode: first.episode_key, text: "Look here." }, new Date(0));
  return { ...result, experiment: await reopened(result.experiment), episodeKey: first.episode_key as string };
}

const rowsOf = async (experiment: Experiment, table: (typeof TABLE_NAMES)[number], raw = {}) =>
  (await loadTable(experiment, table, raw)).rows as Record<string, never>[];

test("no secret that is planted in a name reaches any output", async () => {
  const { experiment, report, episodeKey } = await planted();
  vi.stubEnv("SKILLALIGN_DB", experiment.db.location);
  const outputs: Record<string, string> = { summary: JSON.stringify([report.problems, report.conditions]) };
  // These need the built program's threads. What they print is gathered below.
  const printed = /report|figures|search\/build/;
  const queries: Record<string, Query> = { search: { q: "try" }, compare: { task: taskId(0) } };
  for (const { path, methods } of appRoutes()) {
    if (!path.startsWith("/api/experiments") || !methods.includes("GET") || printed.test(path)) continue;
    const { GET } = await import(resolve(`app${path}/route.ts`));
    for (const table of path.endsWith("[table]") ? TABLE_NAMES : [""]) {
      const address = `http://localhost${apiHref("default", "any", queries[path.split("/").at(-1)!])}`;
      const params = Promise.resolve({ name: "default", key: episodeKey, step: "1", table });
      const response: Response = await GET(new Request(address), { params });
      outputs[path + table] = await response.text();
      expect(response.ok, `${path} ${table} ${outputs[path + table]}`).toBe(true);
    }
  }
  const paper = await paperView(experiment, { folder: "", shared: {}, outputs: [] }, {}, { all: true });
  outputs.paper = JSON.stringify([paper, paper.outputs.map(({ output }) => outputText(output, "latex"))]);
  outputs.figures = JSON.stringify(
    await figuresView(experiment, await loadSelection(experiment, selectionOptions()), {}),
  );
  outputs.report = JSON.stringify(await reportView(experiment, {}));

  expect(Object.keys(outputs).length).toBeGreaterThan(35);
  const leaks = Object.entries(outputs).flatMap(([name, output]) => {
    const at = output.search(PLANTED);
    return at < 0 ? [] : `${name}: ${output.slice(Math.max(0, at - 80), at + 20)}`;
  });
  expect(leaks).toEqual([]);
  for (const name of ["paper", "report", "/api/experiments/[name]/export/sft"]) {
    expect(outputs[name]).toContain("masked");
  }
});

test("masked names still pair, filter, take display names, and find their predictions and cards", async () => {
  const { experiment } = await planted();
  // Tasks 0 and 1 are lost, and 8 to 11 gained.
  const moved = { helped: 4, hurt: 2, delta: { n: 12 } };
  expect(await rowsOf(experiment, "transfer")).toMatchObject([moved, moved]);
  const filters = { backend: BACKENDS[1], where: [`category=${key("kind0")}`, `room=${key("room0")}`] };
  expect(await rowsOf(experiment, "transfer", filters)).toMatchObject([{ hurt: 1, delta: { n: 2 } }]);

  const policy = async (backend: string, name: string) =>
    (await rowsOf(experiment, "policy", { backend })).find(({ selector }) => selector === name);
  expect(await policy(BACKENDS[0]!, "mine")).toMatchObject({ outcome: { n: 12, mean: expect.closeTo(8 / 12) } });
  expect(await policy(BACKENDS[1]!, "mine")).toMatchObject({ outcome: { n: 12, mean: expect.closeTo(10 / 12) } });
  expect(await policy(BACKENDS[0]!, "old")).toMatchObject({ outcome: { n: 1, mean: 1 } });

  const { list, skill } = await skillsView(experiment, await loadSelection(experiment, selectionOptions()), {});
  expect([list.items.map(({ tasks }) => tasks), skill?.outcomes?.total]).toEqual([[6, 6], 6]);
  const table = await outputView(experiment, outputSpec({ table: "results", names: [`${BACKENDS[0]}=Local`] }), "one");
  expect(outputText(table, "latex")).toContain("Local");
});

test("--keep-secrets gives the names as they were logged", async () => {
  const { episodes } = await planted();
  const { trajectory, room, ...logged } = RECORDS[13]!;
  expect(episodes).toContainEqual(expect.objectContaining({ ...logged, trajectory, kept: { room } }));
});

test("after a rename, an export imports with no rejection and exports the same again", async () => {
  const { experiment } = await planted();
  const { conditions } = await loadStudy(experiment);
  const cued = conditions.map(({ condition }) => condition).filter((condition) => condition.interface !== "none");
  await relabelConditions(experiment, { conditions: cued, labels: { interface: "hint" } });
  const exported = async (from: Experiment) => text(asJsonLines(experimentLines(await reopened(from))));
  const file = await exported(experiment);
  const moved = await imported({ "moved.jsonl": file });
  expect([moved.problems, moved.report.annotations]).toEqual([[], { cards: 2, policies: 2, notes: 1 }]);
  expect(await exported(moved.experiment)).toBe(file);
  expect(await rowsOf(moved.experiment, "policy")).toEqual(await rowsOf(await reopened(experiment), "policy"));
});
