import { describe, expect, test } from "vitest";
import { readImports } from "@/lib/db/imports";
import { selectionOptions } from "@/lib/study/parse-options";
import { jsonLines } from "@/lib/testing/database";
import { bare, HINT, played, project } from "@/lib/testing/small-logs";
import { dataView } from "@/lib/views/data/page";
import { deleteImport } from "../edit-conditions";

describe("a note", () => {
  test("follows its episode through a new order and a new grade, and leaves one that is replaced", async () => {
    const [a, b] = [played("a", 1), played("b", 0)];
    const { load, write, note, notes, open } = await project({ "hint.jsonl": jsonLines([a, b]) });
    await load();
    await note("odd", (each) => each.reward === 1);
    const after = async (...episodes: object[]) => {
      write({ "hint.jsonl": jsonLines(episodes) });
      await load();
      return (await notes()).odd?.trajectory ?? null;
    };
    expect(await after(b, a)).toMatchObject([{ action: "a" }]);
    expect(await after({ ...a, reward: 0.5 }, b)).toMatchObject([{ action: "a" }]);
    expect(await after(played("c", 1), b)).toBeNull();
    expect((await dataView(await open(), selectionOptions())).detached).toMatchObject([{ taskId: "t0", text: "odd" }]);
    expect(await after(b, a)).toMatchObject([{ action: "a" }]);
  });

  test("on a bare outcome goes to no equal one of another seed", async () => {
    const { load, write, note, notes } = await project({
      "seed1.jsonl": bare([1], HINT),
      "seed2.jsonl": bare([1], HINT),
    });
    await load();
    await note("odd", (each) => each.repeat === 0);
    write({ "seed1.jsonl": bare([0], HINT) });
    await load();
    expect(await notes()).toEqual({ odd: null });
  });

  test("goes to the copy when its import is deleted", async () => {
    const { load, note, notes, open } = await project({ "a/hint.jsonl": bare([1, 0]), "b/hint.jsonl": bare([1, 0]) });
    await load("a");
    await note("odd", (each) => each.reward === 0);
    await load("b");
    await deleteImport(await open(), (await readImports(await open())).find((each) => each.path.endsWith("a"))!.id);
    expect((await notes()).odd).toMatchObject({ task_id: "t1" });
  });
});
