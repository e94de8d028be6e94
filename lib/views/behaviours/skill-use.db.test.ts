import { expect, test } from "vitest";
import { tableRecords } from "@/lib/tables/formats";
import type { TableName } from "@/lib/tables/list";
import { experimentWith } from "@/lib/testing/database";
import { loadTable } from "../table/load";

/** An episode for each list of skills to load. */
const runs = (name: string, loads: string[][], more: (task: number) => object = () => ({})): object[] =>
  loads.map((skills, task) => ({
    ...{ interface: name, task_id: `t${task}`, reward: Number(skills.length > 0), ...more(task) },
    trajectory: [
      ...skills.map((skill) => ({ tool: "Skill", action: `Skill skill=${skill}` })),
      { tool: "Bash", action: "Bash ls" },
    ],
  }));

const NEVER = [[], [], [], []];

const table = async (name: TableName, records: object[]) =>
  tableRecords(await loadTable(await experimentWith(records), name, {}));

test("each skill has its offers, its loads and the change where it was loaded", async () => {
  const offered = (task: number) => ({ skills: task < 3 ? ["charts", "ledgers"] : ["charts"] });
  const rows = await table("loads", [
    ...runs("none", NEVER),
    ...runs("with-skills", [["office:charts"], ["office:charts", "office:charts"], [], []], offered),
  ]);
  expect(rows).toMatchObject([
    { interface: "none", skill: null, episodes: 4, offered: null, loaded: 0, delta: null },
    { interface: "with-skills", skill: null, offered: 4, loaded: 2, tasks: 2, delta: 1 },
    { skill: "office:charts", offered: 4, loaded: 2, tasks: 2, delta: 1, precision: null },
    { skill: "ledgers", offered: 3, loaded: 0, delta: null },
  ]);
});

test("tasks that say whether a skill should trigger give precision and recall", async () => {
  const said = (task: number) => ({ should_trigger: task < 3 });
  expect(await table("loads", runs("with-skills", [["charts"], [], [], ["charts"], []], said))).toMatchObject([
    { skill: null, precision: 1 / 2, recall: 1 / 3, should_trigger: 3, should_not_trigger: 2 },
    { skill: "charts", precision: 1 / 2, recall: 1 / 3 },
  ]);
});

test("tasks that name their skill score each skill apart", async () => {
  const named = (task: number) => ({ expected_skill: ["charts", "charts", "ledgers", "none"][task] });
  const loads = [["charts"], ["ledgers"], ["ledgers"], []];
  expect(await table("loads", [...runs("none", NEVER, named), ...runs("with-skills", loads, named)])).toMatchObject([
    { interface: "none", precision: null, recall: 0 },
    { skill: null, precision: 1, recall: 1 },
    { skill: "ledgers", precision: 1 / 2, recall: 1 },
    { skill: "charts", precision: 1, recall: 1 / 2 },
  ]);
});

test.each([
  ["with-skills", NEVER, {}, ["“with-skills” loaded a skill in 0 of 4 episodes."]],
  ["with-skills", NEVER, { context: "- charts: draws them" }, ["“with-skills” loaded a skill in 0 of 4 episodes."]],
  ["v2", [["charts"], [], [], []], { skills: ["charts", "ledgers"] }, ["“v2” never loaded “ledgers”."]],
  ["v2", NEVER, {}, []],
  ["brief", NEVER, { skills: ["charts"], context: "Draw it." }, []],
  ["full", NEVER, { skills: ["charts"] }, []],
])("%s with the loads %j and %j warns of %j", async (name, loads, more, headlines) => {
  const rows = await table("findings", [...runs("none", NEVER), ...runs(name, loads, () => more)]);
  expect(rows.filter(({ kind }) => kind === "skill-never-loaded").map(({ finding }) => finding)).toEqual(
    headlines.map((headline) => expect.stringContaining(headline)),
  );
});

test("a baseline that reads a skill is a finding", async () => {
  const [first] = await table("findings", [...runs("none", [["charts"], [], [], []]), ...runs("full", NEVER)]);
  expect(first).toMatchObject({
    kind: "baseline-read-skill",
    finding: expect.stringMatching(/1 of 4 episodes.*charts/),
  });
});
