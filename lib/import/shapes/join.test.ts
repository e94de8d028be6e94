import { renameSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { planUpload } from "@/lib/actions/upload/plan";
import { receivedIn } from "@/lib/actions/upload/receive";
import { tempFolder, testLocation } from "@/lib/testing/database";
import { writeFiles } from "@/lib/testing/files";
import { episodesOf, imported } from "@/lib/testing/imported";
import { openExperiment } from "@/lib/views/experiment/open";
import { writeHarbor } from "../formats/harbor/sample";
import { sweBenchReport } from "../formats/swe-bench/sample";

const labelling = { join: "grades.csv" };

test("what does not match is one line, and leaves its episodes unscored", async () => {
  const { episodes, problems } = await imported(
    {
      "hint.csv": "task_id,steps\na,1\nb,2\nc,3\n",
      "grades.csv": "task_id;interface;reward\n;;share\na;hint;0,5\na;none;1\nb;hint;0\nb;hint;1\n",
    },
    labelling,
  );
  expect(episodes.map(({ reward }) => reward)).toEqual([0.5, null, null]);
  expect(problems).toHaveLength(1);
  expect(problems[0]).toMatch(
    /no row for 1 episode \(such as task c.*differ for 1 episode.*lines 5 and 6.*no episode for 1 row/,
  );
});

test("a setting or any shared column tells rows apart", async () => {
  const { episodes } = await imported(
    {
      "a.csv": "task_id,temperature,voice,steps\na,1.0,calm,1\na,1.0,loud,2\na,0.5,calm,3\n",
      "grades.csv": "task_id,temperature,voice,reward\na,1,loud,0\na,1,calm,1\n",
    },
    labelling,
  );
  expect(Object.fromEntries(episodes.map(({ steps, reward }) => [steps, reward]))).toEqual({ 1: 1, 2: 0, 3: null });
});

test("the log's own value stays unless --map chooses the table's", async () => {
  const files = { "a.csv": "task_id,reward\na,0\n", "grades.csv": "task_id,reward\na,1\n" };
  const { episodes, problems } = await imported(files, labelling);
  expect(episodes).toMatchObject([{ reward: 0 }]);
  expect(problems).toEqual([expect.stringContaining("joined.reward")]);
  expect((await imported(files, { ...labelling, map: { reward: "joined.reward" } })).episodes).toMatchObject([
    { reward: 1 },
  ]);
});

test("a harness's episodes take a table, and a change to it is seen", async () => {
  const [folder, location] = [tempFolder({ "tasks.json": { "task-0": { category: "heat" } } }), await testLocation()];
  writeHarbor(`${folder}/job`, 1);
  const again = () => importPaths({ location, paths: [{ path: folder, labelling: { join: "tasks.json" } }] });
  await again();
  expect((await again()).logs.unchanged).toBe(1);
  writeFiles(folder, { "tasks.json": { "task-0": { category: "cool" } } });
  expect((await again()).problems).toEqual([]);
  expect(await episodesOf(await openExperiment(location))).toMatchObject([{ category: "cool", reward: 1 }]);
});

test("the table is remembered, and follows its folder", async () => {
  const folder = tempFolder({ "old/a.csv": "task_id,steps\na,1\n", "old/grades.csv": "task_id,reward\na,1\n" });
  const location = await testLocation();
  await importPaths({ location, paths: [{ path: `${folder}/old`, labelling: { join: `${folder}/old/grades.csv` } }] });
  renameSync(`${folder}/old`, `${folder}/new`);
  writeFiles(folder, { "new/grades.csv": "task_id,reward\na,0\n" });
  const { recalled } = await importPaths({ location, paths: [{ path: `${folder}/new` }] });
  expect(recalled).toMatchObject([{ options: ["--join 'grades.csv'"] }]);
  expect(await episodesOf(await openExperiment(location))).toMatchObject([{ task_id: "a", reward: 0 }]);
});

test("SWE-agent's trajectories take their rewards from a SWE-bench report", async () => {
  const traj = { trajectory: [{ action: "ls", observation: "setup.py" }] };
  const { episodes, problems } = await imported(
    { "run/p-1.traj": traj, "run/p-2.traj": traj, "report.json": sweBenchReport(["p-2"], ["p-1"]) },
    { pattern: ["**/{task_id}.traj"], join: "report.json" },
  );
  expect(problems).toEqual([]);
  expect(episodes).toMatchObject([
    { interface: "run", task_id: "p-1", reward: 0, ...traj },
    { interface: "run", task_id: "p-2", reward: 1, ...traj },
  ]);
});

test.each([
  ["name,reward\na,1\n", "no task_id among its fields (name, reward)"],
  ["task_id,reward\na,1\nb,1,2\n", "grades.csv:3: cannot be joined"],
  ["", "it has no rows"],
])("a bad table is refused", async (grades, message) => {
  await expect(imported({ "a.csv": "task_id,reward\na,1\n", "grades.csv": grades }, labelling)).rejects.toThrow(
    message,
  );
});

test.each(["../grades.csv", "../absent.csv", "link.csv"])("an upload cannot join %s", async (join) => {
  const folder = tempFolder({ "grades.csv": "task_id,reward\na,1\n", "up/a.csv": "task_id,steps\na,1\n" });
  symlinkSync(`${folder}/grades.csv`, `${folder}/up/link.csv`);
  const upload = async (labelling: object) =>
    importPaths({ location: await testLocation(), paths: [{ path: `${folder}/up`, origin: "upload:up", labelling }] });
  await expect(upload({ join })).rejects.toThrow("outside the uploaded folder");
  writeFiles(folder, { "up/skillalign.yaml": `join: ${join}` });
  await expect(upload({})).rejects.toThrow("outside the uploaded folder");
});

test.each(["", "study/"])("an upload joins a table that was dropped with it", async (within) => {
  const folder = tempFolder();
  writeFiles(receivedIn(folder), {
    [`${within}a.csv`]: "task_id,steps\na,1\n",
    [`${within}grades.csv`]: "task_id,reward\na,1\n",
  });
  const { preview } = await planUpload({
    location: await testLocation(),
    folder,
    request: { join: `${within}grades.csv` },
  });
  expect(preview).toMatchObject({ failure: null, episodes: 1, problems: [], conditions: [{ unscored: 0 }] });
});

const twoLogs = { "none.csv": "task_id,steps\na,1\n", "hint.csv": "task_id,steps\na,2\n" };

test.each([
  ["task_id,condition,reward\na,hint,1\n", { none: null, hint: 1 }],
  ["task_id,run,reward\na,Hint,1\na,no_skill,0\n", { none: 0, hint: 1 }],
])("a column that names the logs is their interface", async (grades, rewards) => {
  const { episodes } = await imported({ ...twoLogs, "grades.csv": grades }, labelling);
  expect(Object.fromEntries(episodes.map((each) => [each.interface, each.reward]))).toEqual(rewards);
});

test.each([
  twoLogs,
  { "a.csv": "task_id,model,steps\na,big,1\na,small,2\n" },
  { "big/hint.csv": "task_id,steps\na,1\n", "small/hint.csv": "task_id,steps\na,2\n" },
])("one row cannot grade two conditions", async (logs) => {
  await expect(imported({ ...logs, "grades.csv": "task_id,reward\na,1\n" }, labelling)).rejects.toThrow(
    /grades.csv:2: cannot be joined: its grade for task a fits both/,
  );
});

test("nor two that are given as separate paths", async () => {
  const folder = tempFolder({ ...twoLogs, "grades.csv": "task_id,reward\na,1\n" });
  const paths = Object.keys(twoLogs).map((name) => ({ path: `${folder}/${name}`, labelling }));
  await expect(importPaths({ location: await testLocation(), paths })).rejects.toThrow("fits both");
});

test("nor one that is imported later", async () => {
  const files = { "hint.csv": twoLogs["hint.csv"], "grades.csv": "task_id,reward\na,1\n" };
  const { folder, experiment } = await imported(files, labelling);
  writeFiles(folder, { "none.csv": twoLogs["none.csv"] });
  await expect(importPaths({ location: experiment.db.location, paths: [{ path: folder }] })).rejects.toThrow(
    "fits both",
  );
  expect(await episodesOf(experiment)).toMatchObject([{ interface: "hint", reward: 1 }]);
});

test("what a table says of a task goes to every condition", async () => {
  const logs = { "none.csv": "task_id,reward\na,0\n", "hint.csv": "task_id,reward\na,1\n" };
  const { episodes, problems } = await imported({ ...logs, "grades.csv": "task_id,category\na,heat\n" }, labelling);
  expect([episodes.map(({ category }) => category), problems]).toEqual([["heat", "heat"], []]);
});

test("of several tables, one among the logs is for those beside it, and any other for all", async () => {
  const { episodes, problems } = await imported(
    {
      "hint/runs.csv": "task_id,steps\na,1\nb,2\n",
      "hint/grades.csv": "task_id,reward\na,1\nb,0.5\n",
      "none/runs.csv": "task_id,steps\na,3\nb,4\n",
      "none/grades.csv": "task_id,reward\na,0\nb,0.25\n",
      "about/tasks.csv": "task_id,category\na,heat\nb,cool\n",
    },
    { pattern: ["{interface}/runs.csv"], join: ["hint/grades.csv", "none/grades.csv", "about/tasks.csv"] },
  );
  expect(problems).toEqual([]);
  expect(episodes.map((each) => [each.interface, each.steps, each.reward, each.category])).toEqual([
    ["none", 3, 0, "heat"],
    ["none", 4, 0.25, "cool"],
    ["hint", 1, 1, "heat"],
    ["hint", 2, 0.5, "cool"],
  ]);
});

test("skillalign.yaml lists several tables, whatever its line endings", async () => {
  const { episodes } = await imported({
    "skillalign.yaml": "join:\r  - grades.csv\r  - tasks.csv\r",
    "hint.csv": "task_id,steps\na,1\n",
    "grades.csv": "task_id,reward\na,0.5\n",
    "tasks.csv": "task_id,category\na,heat\n",
  });
  expect(episodes).toMatchObject([{ reward: 0.5, category: "heat" }]);
});
