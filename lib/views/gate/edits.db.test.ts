// A skill author's loop: edit, run, import, gate.
import { renameSync, utimesSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { jsonLines, testLocation, writeFiles } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { startMockLlm } from "@/lib/testing/mock-llm";
import { study } from "@/lib/testing/run-plan";
import { openExperiment } from "@/lib/views/experiment/open";
import { loadGate } from "./report";

const skill = (word: string) => `---\nname: fold\ndescription: Folds ${word}.\n---\n\n1. Fold it.\n`;
const AGAINST_OLD = { compare: "variant", baseline: "old" };
const VARIANTS = { variants: { old: { skills: "released" }, new: null } };

/** Six tasks that pass when the skill says "well". Losing all has p = 2/64, which a family of two would not show. */
async function author(fields: object) {
  const server = await startMockLlm({ chat: ([first]) => (first!.content.includes("well") ? "yes" : "no") });
  onTestFinished(() => server.close());
  const tasks = jsonLines(
    [1, 2, 3, 4, 5, 6].map((task_id) => ({ task_id, task: "Fold", checks: [{ equals: "yes" }] })),
  );
  const plan = { command: undefined, cards: undefined, agent: { base_url: server.baseUrl }, skills: "skills" };
  const { run, folder, file } = study(
    { ...plan, interfaces: ["none", "full"], ...fields },
    { "tasks.jsonl": tasks, "released/fold/SKILL.md": skill("well") },
  );
  const location = await testLocation();
  const log = file("episodes.jsonl");
  const runWith = async (word: string, portion = {}) => {
    writeFiles(folder, { "skills/fold/SKILL.md": skill(word) });
    await run({ portion });
  };
  const tryOut = async (word: string) => {
    await runWith(word);
    await importPaths({ location, paths: [{ path: log }] });
  };
  const importAll = (...names: string[]) =>
    importPaths({ location, paths: names.map((name) => ({ path: file(name) })) });
  return {
    log,
    file,
    importAll,
    runWith,
    tryOut,
    gate: async (raw = {}) => loadGate(await openExperiment(location), raw),
  };
}

test("each edit is judged alone, whatever was tried before it", async () => {
  const { tryOut, gate } = await author(VARIANTS);
  const verdicts = [];
  for (const word of ["badly", "very well", "poorly", "very well"]) {
    await tryOut(word);
    const { status, candidates } = await gate(AGAINST_OLD);
    verdicts.push([status, ...candidates.map(({ candidate, p_holm }) => `${candidate} ${p_holm?.toFixed(5)}`)]);
  }
  const [failed, passed] = [
    ["failed", "new 0.03125"],
    ["passed", "new 1.00000"],
  ];
  expect(verdicts).toEqual([failed, passed, failed, passed]);
  expect((await gate()).candidates.map(({ delta }) => delta)).toEqual([1, 1]);
});

test("an earlier text is judged, or is the baseline, when it is named", async () => {
  const { tryOut, gate } = await author(VARIANTS);
  for (const word of ["badly", "very well"]) await tryOut(word);
  const earlier = /Earlier texts are not judged: (new@v\w{8})\./.exec((await gate(AGAINST_OLD)).notes.join())![1]!;
  expect(await gate({ ...AGAINST_OLD, where: [`variant=${earlier}`] })).toMatchObject({ status: "failed" });
  expect((await gate({ compare: "variant", baseline: earlier })).candidates).toMatchObject([
    { delta: 1 },
    { delta: 1 },
  ]);
});

test("a run that was not imported is refused, and a log that was only touched is not", async () => {
  const { log, runWith, tryOut, gate } = await author(VARIANTS);
  for (const word of ["badly", "very well"]) await tryOut(word);
  utimesSync(log, 1, 1);
  expect((await gate(AGAINST_OLD)).status).toBe("passed");
  // Going back to an earlier text swaps two labels, and leaves the log's size as it was.
  await runWith("badly");
  await expect(gate(AGAINST_OLD)).rejects.toThrow("episodes.jsonl has changed since it was imported");
});

test("without variants, one of several texts must be chosen", async () => {
  const { tryOut, gate } = await author({});
  await tryOut("badly");
  expect((await gate()).candidates).toHaveLength(1);
  await tryOut("well");
  const refusal = await gate().catch((error: Error) => error.message);
  const [, version] = /several texts of the skills: (v\w{8}), v\w{8}\./.exec(refusal as string)!;
  expect((await gate({ where: [`skill_version=${version}`] })).candidates).toHaveLength(1);
});

test("a variant whose present text never ran is not passed over", async () => {
  const episodes = ["old", "other@v2", "new@v0123abcd"].map((variant) => ({
    ...{ task_id: "t", interface: "full", factors: { variant }, reward: 1 },
  }));
  const { experiment } = await imported({ "runs.jsonl": jsonLines(episodes) });
  await expect(loadGate(experiment, AGAINST_OLD)).rejects.toThrow("“new” has no episodes of its present text");
});

const SHARDS = [1, 2].map((index) => `episodes.shard-${index}-of-2.jsonl`);
const shard = (index: number) => ({ shard: { index, count: 2 } });

test("shards run before and after an edit are never one condition, and nor is a pilot", async () => {
  const { runWith, importAll, gate } = await author(VARIANTS);
  await runWith("very well", { limit: 1 });
  await runWith("very well", shard(1));
  await runWith("badly", shard(2));
  await importAll("episodes.jsonl", ...SHARDS);
  expect((await gate(AGAINST_OLD)).candidates).toMatchObject([{ candidate: "new", tasks: 3, delta: -1 }]);
  await runWith("badly", shard(1));
  await importAll("episodes.jsonl", ...SHARDS);
  expect((await gate(AGAINST_OLD)).candidates).toMatchObject([{ candidate: "new", tasks: 6, delta: -1 }]);
});

test("nor are shards that ran on machines of their own", async () => {
  const { runWith, importAll, gate, file } = await author(VARIANTS);
  await runWith("very well", shard(1));
  renameSync(file(SHARDS[0]!), file("elsewhere.jsonl"));
  await runWith("badly", shard(2));
  await importAll("elsewhere.jsonl", SHARDS[1]!);
  await expect(gate(AGAINST_OLD)).rejects.toThrow("several texts");
});
