import fc from "fast-check";
import { expect, test } from "vitest";
import { importPaths } from "@/lib/actions/import/import-paths";
import { indexTrajectories } from "@/lib/actions/index-trajectories";
import { addNote, editNote, removeNote } from "@/lib/actions/notes";
import type { Selection } from "@/lib/analysis/selection";
import { episodesHolding } from "@/lib/db/trajectory-index";
import { selectionOptions } from "@/lib/study/parse-options";
import { tableRecords } from "@/lib/tables/formats";
import { experimentWith, jsonLines, reopened, tempFolder, testLocation, writeFiles } from "@/lib/testing/database";
import { notesView } from "../compare/notes";
import { openExperiment, type Experiment } from "../experiment/open";
import { loadSelection } from "../experiment/study";
import { tasksView } from "./page";
import { searchTable, searchView } from "./search";

const record = (task_id: string, ...observations: string[]): object => ({
  task_id,
  interface: "full",
  reward: 1,
  trajectory: observations.map((observation) => ({ action: "look", observation })),
});

const everything = (experiment: Experiment): Promise<Selection> => loadSelection(experiment, selectionOptions());

async function found(experiment: Experiment, q: string): Promise<string[]> {
  const { hits } = await searchView(await reopened(experiment), await everything(experiment), { q });
  return hits.map((hit) => `${hit.taskId}:${hit.step}`);
}

/** Returns a function that imports one file again and again with new content. */
async function importer(): Promise<(records: object[]) => Promise<Experiment>> {
  const [location, folder] = [await testLocation(), tempFolder()];
  return async (records) => {
    writeFiles(folder, { "run.jsonl": jsonLines(records) });
    await importPaths({ location, paths: [{ path: folder }] });
    return openExperiment(location);
  };
}

test("finds whole words in any order and any step, and takes no character as syntax", async () => {
  const experiment = await experimentWith([
    record("a", "A red mug.", "The Café is OPEN: see report-7.csv"),
    record("b", "7 mugs, a csv report and NOT much", "打开冰箱", "\x1b[31mcrimson\x1b[0m \0"),
    { task_id: "c", interface: "full", reward: 0 },
  ]);
  expect(await indexTrajectories(experiment)).toBe(2);
  const expected = {
    "café open": ["a:2"],
    "open red MUG": ["a:1"],
    mug: ["a:1"],
    "report 7": ["a:2", "b:1"],
    "report-7": ["a:2"],
    NOT: ["b:1"],
    "red OR crimson": [],
    "\"crimson'* & !(": ["b:3"],
    冰箱: ["b:2"],
    箱冰: [],
  };
  for (const [query, hits] of Object.entries(expected)) {
    expect([query, await found(experiment, query)]).toEqual([query, hits]);
  }
  await expect(found(experiment, "***")).rejects.toThrow("at least one word");
});

test("quotes find a phrase, and without them exact matches come first", async () => {
  const experiment = await experimentWith([
    record("apart", "You see the egg 1.", "Heat it."),
    record("chained", "You heat the pan. Then the egg 10, and egg 1."),
    record("exact", "You see an egg.", "YOU heat\n the \x1b[1megg\x1b[0m 1 in the oven."),
    record("split", "You heat the", "egg 1"),
  ]);
  await indexTrajectories(experiment);
  const expected = {
    "you heat the egg 1": ["exact:2", "apart:1", "chained:1", "split:1"],
    '"you heat the egg 1"': ["exact:2"],
    "“heat the egg”": ["exact:2"],
    '"the egg"': ["apart:1", "chained:1", "exact:2"],
    '"you heat the" pan': ["chained:1"],
    '"you heat the" "the egg 1"': ["exact:2"],
    '"egg the"': [],
    '"look you"': [],
  };
  for (const [query, hits] of Object.entries(expected)) {
    expect([query, await found(experiment, query)]).toEqual([query, hits]);
  }
  const grid = await tasksView(await reopened(experiment), await everything(experiment), {
    q: "heat the egg",
    view: "grid",
  });
  expect(grid.content).toMatchObject({ items: [{ id: "exact" }, { id: "apart" }, { id: "chained" }, { id: "split" }] });
});

test("a phrase's count, and every page of a search, agree with reading all the text", async () => {
  const word = fc.constantFrom("a", "b", "ab", "x".repeat(31), "x".repeat(32));
  const texts = fc.array(
    fc.array(word, { maxLength: 12 }).map((words) => words.join(" ")),
    { minLength: 1, maxLength: 3 },
  );
  const runs = fc.sample(texts, { seed: 1, numRuns: 130 });
  const stored = await experimentWith(runs.map((each, at) => record(`t${at}`, ...each)));
  await indexTrajectories(stored);
  const [experiment, selection] = [await reopened(stored), await everything(stored)];
  const ids = async (q: string, part = {}) =>
    (await searchView(experiment, selection, { q }, part)).hits.map((hit) => hit.taskId);
  for (const words of fc.sample(fc.array(word, { minLength: 2, maxLength: 4 }), { seed: 2, numRuns: 20 })) {
    const q = words.join(" ");
    const holding = runs.flatMap((each, at) => (each.some((text) => ` ${text} `.includes(` ${q} `)) ? `t${at}` : []));
    const pages = [
      ...(await ids(q, { limit: 3 })),
      ...(await ids(q, { offset: 3, limit: 60 })),
      ...(await ids(q, { offset: 63 })),
    ];
    expect(await ids(`"${q}"`)).toEqual(holding);
    expect(pages.slice(0, holding.length)).toEqual(holding);
    expect(pages).toEqual(await ids(q));
  }
});

test("a task's id finds its episodes first, with or without a trajectory", async () => {
  const experiment = await experimentWith([
    record("aside", "As in heat-egg-7."),
    record("heat-egg-7", "An egg."),
    { task_id: "heat-egg-7", interface: "none", reward: 0 },
    record("heat-egg-70", "An egg."),
  ]);
  await indexTrajectories(experiment);
  expect(await found(experiment, "Heat-Egg-7")).toEqual(["heat-egg-7:null", "heat-egg-7:null", "aside:1"]);
  expect(await found(experiment, '"heat-egg-7"')).toEqual(["aside:1"]);
});

test("a phrase is sought in the text as it is shown, so it cannot confirm a guess at a secret", async () => {
  const secret = "Zq81".repeat(8);
  const experiment = await experimentWith([record("a", `using sk-${secret} now`)]);
  await indexTrajectories(experiment);
  expect(await found(experiment, `"using sk-${secret} now"`)).toEqual([]);
  expect(await found(experiment, '"using [masked] now"')).toEqual(["a:1"]);
});

test("neither the index nor a snippet reveals a secret, even one split by a colour code", async () => {
  const secret = "Zq81".repeat(8);
  const experiment = await experimentWith([
    record("a", `using sk-${secret} now`),
    record("b", `using sk-\x1b[1m${secret} now`),
  ]);
  await indexTrajectories(experiment);
  expect(await found(experiment, secret)).toEqual([]);
  const { hits } = await searchView(await reopened(experiment), await everything(experiment), { q: "using" });
  expect(hits.map((hit) => hit.snippet.map((piece) => piece.text).join(""))).toEqual([
    "using [masked] now",
    "using [masked] now",
  ]);
});

test("indexing resumes after a stop, and several at once index each episode once", async () => {
  const experiment = await experimentWith(Array.from({ length: 1100 }, (_, task) => record(`t${task}`, "common")));
  const stop = (): never => {
    throw new Error("stopped");
  };
  await expect(indexTrajectories(experiment, stop)).rejects.toThrow("stopped");
  const counts = async () =>
    searchView(await reopened(experiment), await everything(experiment), { q: "common" }, { limit: 1 });
  expect(await counts()).toMatchObject({ total: 500, unindexed: 600 });
  await Promise.all([indexTrajectories(experiment), indexTrajectories(experiment)]);
  expect(await counts()).toMatchObject({ total: 1100, unindexed: 0 });
  expect(await indexTrajectories(experiment)).toBe(0);
});

test("a replaced log leaves nothing in the index", async () => {
  const load = await importer();
  await indexTrajectories(await load([record("a", "before")]));
  const experiment = await load([record("a", "afterwards")]);
  await indexTrajectories(experiment);
  expect(await episodesHolding(experiment, ["before"])).toEqual(new Set());
  expect(await found(experiment, "afterwards")).toEqual(["a:1"]);
});

test("finds the first and last of very many distinct words together", async () => {
  const experiment = await experimentWith([
    record("a", Array.from({ length: 150_000 }, (_, at) => `word${at}`).join(" ")),
  ]);
  await indexTrajectories(experiment);
  expect(await found(experiment, "word0 word149999")).toEqual(["a:1"]);
});

test("a note survives importing again, and can be edited and removed", async () => {
  const load = await importer();
  const first = await load([record("a", "one", "two")]);
  await indexTrajectories(first);
  const { key } = (await searchView(first, await everything(first), { q: "two" })).hits[0]!;
  const note = { episode: key, step: 2, tags: [" Loop", "loop"], text: "Stuck here" };
  expect([await addNote(first, note, new Date(0)), await addNote(first, note, new Date(1))]).toEqual([true, false]);
  await expect(addNote(first, { ...note, step: 3 }, new Date(0))).rejects.toThrow("no step 3");
  await expect(addNote(first, { episode: key }, new Date(0))).rejects.toThrow("a tag or some text");

  const second = await load([record("new", "zero"), record("a", "one", "two", "three")]);
  const [kept] = await notesView(second);
  expect(kept).toMatchObject({
    step: 2,
    tags: ["loop"],
    text: "Stuck here",
    episode: { taskId: "a", condition: { interface: "full" } },
  });
  await editNote(second, kept!.id, { tags: ["other"] });
  expect(await notesView(second, "other")).toMatchObject([{ text: "" }]);
  await removeNote(second, kept!.id);
  await expect(removeNote(second, kept!.id)).rejects.toThrow("has been deleted");
});

test("a search keeps to its filters whatever is compared, and its rows nest the user's factors", async () => {
  const experiment = await experimentWith(
    ["none", "full"].flatMap((name) =>
      ["a", "b"].map((backend) => ({ ...record("t", "mug"), interface: name, backend, factors: { top_k: 3 } })),
    ),
  );
  await indexTrajectories(experiment);
  const selection = await loadSelection(experiment, selectionOptions({ compare: "backend", backend: "b" }));
  const { hits } = await searchView(await reopened(experiment), selection, { q: "mug", interface: "FULL" });
  expect(tableRecords(searchTable(selection, hits))).toMatchObject([
    { backend: "b", interface: "full", library_size: null, factors: { top_k: 3 }, metric: "reward", reward: 1 },
  ]);
});
