import { describe, expect, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { importPredictionRows } from "@/lib/actions/policy/import-predictions";
import { selectionOptions } from "@/lib/study/parse-options";
import { jsonLines, reopened, tempFolder } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { recordsOf } from "@/lib/testing/records";
import { dataView } from "@/lib/views/data/page";
import type { Experiment } from "@/lib/views/experiment/open";
import { loadSelection } from "@/lib/views/experiment/study";
import { figuresView } from "@/lib/views/figures/page";
import { overviewView } from "@/lib/views/overview/page";
import { reportView } from "@/lib/views/report/report";
import { loadTable } from "@/lib/views/table/load";

const selected = (experiment: Experiment, raw = {}) => loadSelection(experiment, selectionOptions(raw));
const gapsOf = async (experiment: Experiment, raw = {}) =>
  (await overviewView(experiment, await selected(experiment, raw))).gaps;
const log = (name: string, rewards: number[], more = {}) => jsonLines(recordsOf({ interface: name, ...more }, rewards));

describe("a blank interface", () => {
  test("rejects its row, as does a row that ends before the column", async () => {
    const { episodes, problems } = await imported({
      "a.csv": "task_id,reward,interface\n1,1,hint\n2,1, \n3,0\n4,0,N/A\n",
    });
    expect(episodes.map((each) => each.interface)).toEqual(["hint"]);
    const advice = 'name it, with "none" for a run without skills';
    expect(problems).toEqual([
      `a.csv:3: interface is blank; ${advice}`,
      `a.csv:4: interface is blank; ${advice}`,
      `a.csv:5: interface is "N/A"; ${advice}`,
    ]);
  });

  test("rejects a row that ends before a mapped column", async () => {
    const { problems } = await imported(
      { "a.csv": "task_id,reward,arm\n1,1,hint\n2,0\n" },
      { map: { interface: "arm" } },
    );
    expect(problems).toEqual([expect.stringContaining("a.csv:3: interface is blank")]);
  });

  test("rejects a null and a mapped blank, but not where the user sets it or the file has no such field", async () => {
    const files = {
      "cued.jsonl": '{"task_id":1,"reward":1,"arm":"a"}\n{"task_id":2,"reward":1,"arm":"","interface":null}\n',
    };
    const names = async (labelling = {}) => (await imported(files, labelling)).episodes.map((each) => each.interface);
    expect(await names()).toEqual(["cued"]);
    expect(await names({ map: { interface: "arm" } })).toEqual(["a"]);
    expect(await names({ set: { interface: "hint" } })).toEqual(["hint", "hint"]);
  });
});

describe("ids that are numbers", () => {
  const table = (ids: string[]) => `task_id,reward\n${ids.map((id) => `${id},0\n`).join("")}`;
  const json = (ids: string[]) => ids.map((id) => `{"task_id":${id},"reward":1}\n`).join("");
  const idsOf = async (csv: string[], jsonl: string[]) =>
    (await imported({ "none.csv": table(csv), "hint.jsonl": json(jsonl) })).episodes.map((each) => each.task_id);

  test("1.0 in a table pairs with 1.0 in JSON", async () => {
    expect(await idsOf(["1.0", "2.0", "2.5"], ["1.0", "2.0", "2.5"])).toEqual(["1", "2", "2.5", "1", "2", "2.5"]);
  });

  test("007 and 1.10 stay text, and a table's 1 and 1.0 stay two tasks", async () => {
    expect(await idsOf(["1", "1.0", "1.10", "007"], ["1.1", "7"])).toEqual(["1", "1.0", "1.10", "007", "1.1", "7"]);
  });

  test("predictions find their task under either spelling, before and after the JSON arrives", async () => {
    const { experiment } = await imported({ "none.csv": table(["1.0"]), "full.csv": table(["1.0"]) });
    const predict = async (policy: string, id: string) =>
      importPredictionRows(await reopened(experiment), [{ policy, task_id: id, interface: "full" }]);
    await predict("early", "1");
    const path = tempFolder({ "hint.jsonl": json(["1.0"]) });
    await importPaths({ location: experiment.db.location, paths: [{ path }] });
    await predict("late", "1.0");
    const { rows } = await loadTable(await reopened(experiment), "policy", {});
    for (const selector of ["early", "late"]) {
      expect(rows).toContainEqual(expect.objectContaining({ selector, coverage: 1 }));
    }
  });
});

test.each([
  {
    kind: "text-conflict",
    files: {
      "a.jsonl": log("none", [0], { task: "Warm the scone." }),
      "b.jsonl": log("hint", [1], { task: "Slice the lemon" }),
    },
    place: "a.jsonl:1",
    says: "1 task id has different texts in different episodes. Task task-1 is both “Slice the lemon” and “Warm the scone.” Episodes",
  },
  {
    kind: "different-scales",
    files: { "a.jsonl": log("none", [0.5, 1]), "b.jsonl": log("hint", [40, 90]) },
    place: "b.jsonl",
    says: "Those of “none” lie from 0 to 1, and those of “hint” reach 90.",
  },
  {
    kind: "odd-reward",
    files: { "a.jsonl": log("none", [0, 1, 1, 5, 0, 1]) },
    place: "a.jsonl:4",
    says: "The logs give 5 for task task-4 under none.",
  },
  {
    kind: "stray-text",
    files: { "a.csv": "task_id,reward,retries\n1,1,2\n2,1,None\n3,0,gave up\n4,1,0\n5,1,3\n" },
    options: { metric: "retries" },
    place: "a.csv:4",
    says: "The metric “retries” has text among its numbers. Values such as “gave up” count as unknown",
  },
])("$kind is said alike on import, on the Data page and on Overview", async ({ kind, files, options, place, says }) => {
  const { experiment, problems, report } = await imported(files);
  const { headline, detail } = (await gapsOf(experiment, options)).find((finding) => finding.kind === kind)!;
  const message = `${headline} ${detail}`;
  expect(message).toContain(says);
  expect([report.rejected, problems]).toEqual([0, [`${place}: ${message}`]]);
  expect((await dataView(experiment, selectionOptions())).problems.rows).toMatchObject([
    { severity: "warning", message },
  ]);
});

test("one id may be two tasks in two benchmarks", async () => {
  const files = {
    "a.jsonl": log("none", [0], { benchmark: "a", task: "Boil" }) + log("none", [0], { benchmark: "b", task: "Fry" }),
  };
  expect((await imported(files)).problems).toEqual([]);
});

test("rejected records are counted on Overview, under tables, beside figures and in the report", async () => {
  const { experiment } = await imported({
    "a.csv": "task_id,interface,reward,repeat\n1,none,1,0\n1,none,0,0\n2,none,soon,0\n1,hint,1,0\n",
  });
  const headline = "2 of 4 records were rejected on import.";
  const said = expect.stringContaining(headline);
  expect(await gapsOf(experiment)).toContainEqual(
    expect.objectContaining({ headline, evidence: [expect.objectContaining({ page: "data", hash: "problems" })] }),
  );
  expect((await loadTable(experiment, "results", {})).notes).toContainEqual(said);
  expect((await figuresView(experiment, await selected(experiment), {})).warnings).toEqual([said]);
  expect((await reportView(experiment, {})).findings.map((finding) => finding.headline)).toContain(headline);
});
