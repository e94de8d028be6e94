import { describe, expect, test } from "vitest";
import { bare, project } from "@/lib/testing/small-logs";
import { zipOf } from "@/lib/testing/zip";
import { previewImport } from "./preview";

describe("options", () => {
  const SCORED = bare([0], { meta: { score: 1 } });
  const MAP = { map: { reward: "meta.score" } };

  test("hold until they are forgotten, and later ones add to them", async () => {
    const { load, rewards, at, open } = await project({ "hint.jsonl": SCORED });
    await load(".", MAP);
    expect((await load()).recalled).toMatchObject([{ options: ["--map reward=meta.score"] }]);
    await load(".", { set: { backend: "m" } });
    expect(await rewards()).toEqual({ "m hint": [1] });
    const { location } = (await open()).db;
    expect((await previewImport({ location, paths: [{ path: at(".") }] })).conditions[0]!.condition.backend).toBe("m");
    await load(".", undefined, { forget: true });
    await load();
    expect(await rewards()).toEqual({ hint: [0] });
  });

  test("that gave only rejections are not kept", async () => {
    const { load, rewards } = await project({ "hint.jsonl": SCORED });
    await load(".", MAP);
    expect((await load(".", { map: { reward: "meta.scor" } })).rejected).toBe(1);
    expect([(await load()).rejected, await rewards()]).toEqual([0, { hint: [1] }]);
  });

  test("of a folder stay when its parent is imported, and the latest win", async () => {
    const { load, rewards, write } = await project({ "a/x.jsonl": SCORED, "b/y.jsonl": SCORED });
    await load("a", { ...MAP, set: { backend: "inner" } });
    write({ "a/z.jsonl": bare([0], { meta: { score: 0.5 } }) });
    await load();
    expect(await rewards()).toEqual({ "inner x": [1], "inner z": [0.5], y: [0] });
    await load(".", { set: { backend: "outer" } });
    await load("a");
    expect(await rewards()).toEqual({ "outer x": [1], "outer z": [0.5], "outer y": [0] });
  });

  test("of a dropped file hold when it is dropped again", async () => {
    const { upload, rewards } = await project({});
    await upload({ "hint.csv": "task,won\nt0,1\n" }, { map: { task_id: "task", reward: "won" } });
    const { preview } = await upload({ "hint.csv": "task,won\nt0,0\nt1,1\n" });
    expect([preview.recalled, await rewards()]).toEqual([["--map task_id=task", "--map reward=won"], { hint: [0, 1] }]);
  });

  test("given to a zip of the same logs relabel them", async () => {
    const { load, upload, rewards } = await project({ "r/hint.jsonl": bare([1, 0]) });
    await load("r", { set: { backend: "typo" } });
    const zip = zipOf([{ name: "r/hint.jsonl", text: bare([1, 0]) }]);
    expect(await upload({ "r.zip": zip }, { set: { backend: "m" } })).toMatchObject({ episodes: 2, added: 0 });
    expect(await rewards()).toEqual({ "m hint": [1, 0] });
  });

  test("keep the user's labels, except where they say otherwise", async () => {
    const { load, relabel, rewards } = await project({ "a.jsonl": bare([1]) });
    await load();
    await relabel({}, { interface: "hint", backend: "typed" });
    await load(".", { set: { benchmark: "b" } });
    expect(await rewards()).toEqual({ "b typed hint": [1] });
    await load(".", { set: { backend: "set" } });
    expect(await rewards()).toEqual({ "b set hint": [1] });
  });
});
