import { utimesSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readImports } from "@/lib/db/imports";
import { bare, HINT, project } from "@/lib/testing/small-logs";
import { deleteExperiment, deleteImport } from "../edit-conditions";
import { findExperiment } from "./import-paths";

describe("while watching", () => {
  const GROWING = { growing: true };

  test("new trials keep a condition's new name, and stay out of a deleted one", async () => {
    const watched = await project({ "1.jsonl": bare([1], HINT), "2.jsonl": bare([0], { interface: "full" }) });
    await watched.load(".", undefined, GROWING);
    await watched.relabel(HINT, { interface: "cue" });
    await watched.delete({ interface: "full" });
    watched.write({ "3.jsonl": bare([0.5], HINT), "4.jsonl": bare([1], { interface: "full" }, 1) });
    watched.append("2.jsonl", bare([1], { interface: "full" }, 2));
    expect((await watched.load(".", undefined, GROWING)).deleted).toBe(3);
    expect(await watched.rewards()).toEqual({ cue: [1, 0.5] });
  });

  test("a rerun is not given the backend that was typed for another run, and is not deleted with it", async () => {
    const watched = await project({ "run1/hint.jsonl": bare([1]), "run1/full.jsonl": bare([0]) });
    await watched.load();
    await watched.relabel(HINT, { backend: "m" });
    await watched.delete({ interface: "full" });
    watched.write({ "run2/hint.jsonl": bare([0]), "run1/full.jsonl": bare([1]) });
    await watched.load();
    expect(await watched.rewards()).toEqual({ "m hint": [1], hint: [0], full: [1] });
  });

  test("a deleted import or experiment stays deleted", async () => {
    const { load, open, rewards } = await project({ "hint.jsonl": bare([1]) });
    const { imports } = await load(".", undefined, GROWING);
    const experiment = await open();
    await deleteImport(experiment, (await readImports(experiment))[0]!.id);
    const { imports: watched } = await load(".", undefined, { ...GROWING, watched: imports });
    expect(await rewards()).toEqual({});
    await deleteExperiment(experiment);
    await load(".", undefined, { ...GROWING, watched });
    expect(await findExperiment(experiment.db.location, "default")).toBeUndefined();
  });

  test("a table's last row needs no line break once it is whole and the file is left alone", async () => {
    const { load, at, append, rewards } = await project({ "hint.csv": "task_id,reward\nt0,1\nt1" });
    const age = (seconds: number) => utimesSync(at("hint.csv"), new Date(), new Date(Date.now() - seconds * 1000));
    age(60);
    expect((await load(".", undefined, GROWING)).waiting).toBe(false);
    expect(await rewards()).toEqual({ hint: [1] });
    append("hint.csv", ",0.5");
    age(60);
    await load(".", undefined, GROWING);
    expect(await rewards()).toEqual({ hint: [1, 0.5] });
  });
});

test("--prune takes the episodes of an emptied log, and not those of a faulty one", async () => {
  const { load, write, rewards } = await project({
    "hint.jsonl": bare([1]),
    "full.jsonl": bare([0]),
    "none.jsonl": bare([0]),
  });
  await load();
  write({ "hint.jsonl": "", "full.jsonl": '{"task_id": "t0", "reward": "pending"}' });
  await load();
  expect(Object.keys(await rewards())).toEqual(["none", "hint", "full"]);
  await load(".", undefined, { prune: true });
  expect(Object.keys(await rewards())).toEqual(["none", "full"]);
});
