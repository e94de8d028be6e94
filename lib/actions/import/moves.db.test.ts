import { cpSync } from "node:fs";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { closeDatabase } from "@/lib/db/database";
import { countedEpisodes } from "@/lib/testing/contents";
import { jsonLines, POSTGRES, tempFolder, testLocation, writeFiles } from "@/lib/testing/database";
import { projectAt } from "@/lib/testing/project";
import { bare, HINT, played, project } from "@/lib/testing/small-logs";
import { importPaths } from "./import-paths";
import { experimentToView } from "./plan-view";

describe("a log that has moved", () => {
  test("and grown is one run, with its keys", async () => {
    const { load, move, append, episodes } = await project({ "run.jsonl": bare([1, 0], HINT) });
    await load();
    const keys = (await episodes()).map((each) => each.episode_key);
    move("run.jsonl", "final.jsonl");
    append("final.jsonl", bare([1], HINT, 2));
    expect(await load()).toMatchObject({ episodes: 3, added: 1, problems: [] });
    expect((await episodes()).map((each) => each.episode_key)).toEqual([...keys, expect.any(String)]);
  });

  test("takes along one beside it that was edited, and a pattern", async () => {
    const { load, move, write, rewards } = await project({
      "r/m/none.jsonl": jsonLines([played("a", 1)]),
      "r/m/hint.jsonl": bare([0, 0]),
    });
    await load("r", { pattern: ["{backend}/{interface}.jsonl"] });
    move("r", "elsewhere/s");
    write({ "elsewhere/s/m/hint.jsonl": bare([1, 1]), "elsewhere/s/n/hint.jsonl": bare([0.5]) });
    await load("elsewhere");
    expect(await rewards()).toEqual({ "m none": [1], "m hint": [1, 1], "n hint": [0.5] });
  });

  test.each([
    ["some equal files", [1, 1, 0], undefined, "none"],
    ["other labels", [1, 0, 0], { set: { backend: "b" } }, "b none"],
  ])("is not another run with %s, imported after it has left the disk", async (_name, later, labelling, condition) => {
    const run = (folder: string, all: number[]) =>
      Object.fromEntries(all.map((reward, task) => [`${folder}/none/t${task}.json`, { task_id: task, reward }]));
    const { load, remove, write, rewards } = await project(run("first", [1, 0, 0]));
    await load("first", { set: { backend: "a" } });
    remove("first");
    write(run("second", later));
    await load("second", labelling);
    expect(await rewards()).toEqual({ "a none": [1, 0, 0], [condition]: later });
  });

  test("and was sorted keeps its options, labels and deletions, also once the old one is pruned", async () => {
    const episodes = ["hint", "full"].map((name) => played(name, 0, { interface: name, meta: { score: 1 } }));
    const sorted = await project({ "a.jsonl": jsonLines(episodes) });
    await sorted.load("a.jsonl", { map: { reward: "meta.score" } });
    await sorted.relabel(HINT, { interface: "cue" });
    await sorted.delete({ interface: "full" });
    sorted.remove("a.jsonl");
    sorted.write({ "b.jsonl": jsonLines(episodes.toReversed()) });
    expect(await sorted.load(".", undefined, { prune: true })).toMatchObject({ added: 0, logs: { removed: 1 } });
    expect(await sorted.rewards()).toEqual({ cue: [1] });
  });

  test("leaves its format's options to the next run at its path, and takes its labels along", async () => {
    const scored = (action: string, score: number) => jsonLines([played(action, 0, { meta: { score } })]);
    const { load, move, write, rewards } = await project({ "out/hint.jsonl": scored("a", 1) });
    await load("out", { set: { backend: "m" }, map: { reward: "meta.score" } });
    move("out", "kept");
    write({ "out/hint.jsonl": scored("b", 0.5) });
    await load();
    expect(await rewards()).toEqual({ "m hint": [1], hint: [0.5] });
  });

  test("out of its folder keeps what the pattern gave it, and gives that to no other", async () => {
    const { load, move, rewards } = await project({
      "r/m/a.jsonl": bare([1]),
      "r/n/a.jsonl": bare([0]),
      "s/b.jsonl": bare([0.5]),
    });
    await load("r", { pattern: ["{backend}/*"] });
    move("r/m/a.jsonl", "s/a.jsonl");
    await load("s");
    expect(await rewards()).toEqual({ "m a": [1], "n a": [0], b: [0.5] });
  });

  test("aside for a rerun keeps its labels and notes", async () => {
    const { load, move, write, relabel, note, notes, rewards } = await project({
      "out.jsonl": jsonLines([played("a", 1)]),
    });
    await load();
    await relabel({}, { interface: "first" });
    await note("odd", () => true);
    move("out.jsonl", "earlier.jsonl");
    write({ "out.jsonl": jsonLines([played("b", 0)]) });
    await load();
    expect([await rewards(), (await notes()).odd?.reward]).toEqual([{ first: [1], out: [0] }, 1]);
  });

  test("and was edited beats its earlier version", async () => {
    const episodes = [0, 1, 2, 3].map((task) => played(`a${task}`, 1, { ...HINT, task_id: `t${task}`, repeat: 0 }));
    const { load, remove, write, rewards } = await project({ "a.jsonl": jsonLines(episodes) });
    await load();
    remove("a.jsonl");
    write({ "b.jsonl": jsonLines([{ ...episodes[0], reward: 0 }, ...episodes.slice(1)]) });
    await load();
    expect(await rewards()).toEqual({ hint: [0, 1, 1, 1] });
  });

  test.skipIf(POSTGRES)("with the database is known by its place beside that", async () => {
    const [old, copy] = [tempFolder({ "r/a.jsonl": bare([1, 0]) }), tempFolder()];
    const [before, after] = [old, copy].map((folder) => path.join(folder, ".skillalign", "s.db")) as [string, string];
    await importPaths({ location: before, paths: [{ path: path.join(old, "r"), labelling: { set: HINT } }] });
    await closeDatabase(before);
    cpSync(old, copy, { recursive: true });
    onTestFinished(() => closeDatabase(after));
    writeFiles(copy, { "r/a.jsonl": bare([0, 1, 1]) });
    await importPaths({ location: after, paths: [{ path: path.join(copy, "r") }] });
    expect((await countedEpisodes(after)).map((each) => `${each.interface} ${each.reward}`)).toEqual([
      "hint 0",
      "hint 1",
      "hint 1",
    ]);
  });
});

test("view gives other logs in a folder of the same name an experiment of their own, and finds moved ones", async () => {
  const location = await testLocation();
  const { at, move } = projectAt(location, { "results/hint.jsonl": bare([1]), "other/results/hint.jsonl": bare([0]) });
  async function view(folder: string) {
    const experiment = await experimentToView(location, [at(folder)]);
    await importPaths({ location, experiment, paths: [{ path: at(folder) }] });
    return experiment;
  }
  expect([await view("results"), await view("other/results"), await view("results")]).toEqual([
    "results",
    "other-results",
    "results",
  ]);
  move("other/results", "paper");
  expect(await view("paper")).toBe("other-results");
});
