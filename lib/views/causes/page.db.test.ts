import fc from "fast-check";
import { expect, test } from "vitest";
import { editNote } from "@/lib/actions/notes";
import { tagEpisodes, untagEpisodes } from "@/lib/actions/tag-episodes";
import type { Experiment } from "@/lib/db/experiments";
import { addNotes, readNotes } from "@/lib/db/notes";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { causeCounts, causeRecords, hurtRecords, keyOf, noteOn } from "@/lib/testing/causes";
import { experimentWith, reopened } from "@/lib/testing/database";
import { loadSelection } from "../experiment/study";
import { outputText, outputView } from "../figures/output";
import { outputSpec } from "../figures/output-spec";
import { loadTable } from "../table/load";
import { tagsByEpisode } from "../experiment/tags";
import type { CountedTasks } from "./counted-tasks";
import { causesView, type CausesTab, type NotesTab } from "./page";
import { modelsByTag } from "./stored";

async function viewOf(given: Experiment, raw: RawOptions = {}) {
  const experiment = await reopened(given);
  return causesView(experiment, await loadSelection(experiment, selectionOptions(raw)), raw);
}

async function labelAs(experiment: Experiment, causes: readonly string[]) {
  const signed = { author: "judge", kind: "model-labelled", comparison: "reward against interface none" } as const;
  for (const [task, cause] of causes.entries()) {
    const episodeKey = await keyOf(experiment, `full t${task}`);
    await addNotes(experiment, [
      {
        ...signed,
        episodeKey,
        step: 2,
        tags: [cause],
        text: "",
        quote: "take bowl",
        createdAt: new Date(0).toISOString(),
      },
    ]);
  }
}

/** Each task's rewards by repeat, under `none` and `full`. */
const repeated = (tasks: [string, string][]) =>
  tasks.flatMap((sides, task) =>
    sides.flatMap((rewards, side) =>
      [...rewards].map((reward, repeat) => ({
        interface: side ? "full" : "none",
        task_id: `t${task}`,
        repeat,
        reward: Number(reward),
      })),
    ),
  );

test("a task counts once for a cause, and only by the episodes that did worse", async () => {
  const experiment = await experimentWith(
    repeated([
      ["11", "00"],
      ["11", "01"],
      ["11", "00"],
      ["10", "01"],
      ["11", "00"],
    ]),
  );
  await noteOn(experiment, "full t0 0", { tags: ["loop"], author: "Ada" });
  await noteOn(experiment, "full t0 0", { tags: ["loop"], author: "Bo" });
  await noteOn(experiment, "full t0 1", { tags: ["loop", "late"] });
  // A repeat that passed, the baseline's episode, a task that was not hurt, and a note without a tag.
  for (const episode of ["full t1 1", "none t2 0", "full t3 0"]) await noteOn(experiment, episode, { tags: ["loop"] });
  await noteOn(experiment, "full t4 0", { text: "Odd." });
  expect(await causeRecords(experiment)).toMatchObject([
    {
      cause: "late",
      tasks: 1,
      hurt_tasks: 4,
      share: 0.25,
      labelled_tasks: 1,
      labelled_by: "people",
      model_labelled: false,
    },
    { cause: "loop", tasks: 1, share: 0.25 },
    { cause: null, tasks: 3, share: 0.75 },
  ]);
  const { content } = await viewOf(experiment, { tab: "tasks", of: "full", cause: "loop" });
  expect((content as CountedTasks).items).toMatchObject([{ taskId: "t0", episodes: [{ repeat: 0 }, { repeat: 1 }] }]);
  expect((await viewOf(experiment, { tab: "tags" })).content).toMatchObject({
    tags: [
      { tag: "loop", episodes: [1, 4] },
      { tag: "late", episodes: [0, 1] },
    ],
  });
});

test("every bar opens as many tasks as it counts, and the hurt tasks are those that fell", async () => {
  const rewards = fc.stringMatching(/^[01]{1,3}$/);
  const tasks = fc.array(fc.tuple(rewards, rewards), { minLength: 3, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(
      tasks,
      fc.array(fc.tuple(fc.nat(), fc.constantFrom("a", "b")), { maxLength: 12 }),
      async (drawn, tags) => {
        const study: [string, string][] = [["1", "0"], ...drawn];
        const records = repeated(study);
        const experiment = await experimentWith(records);
        for (const [at, tag] of tags) {
          const record = records[at % records.length]!;
          await noteOn(experiment, `${record.interface} ${record.task_id} ${record.repeat}`, { tags: [tag] });
        }
        const rate = (text: string) => text.replaceAll("0", "").length / text.length;
        const [plot] = ((await viewOf(experiment)).content as CausesTab).chart!.panels[0]!.plots;
        expect(plot!.hurt).toBe(study.filter(([none, full]) => rate(full) < rate(none)).length);
        const seen = new Set<string>();
        for (const { tasks: count, link } of plot!.bars) {
          const { items } = (await viewOf(experiment, link!.query)).content as CountedTasks;
          expect(items).toHaveLength(count);
          for (const { taskId } of items) seen.add(taskId);
        }
        expect(seen.size).toBe(plot!.hurt);
      },
    ),
    { seed: 5, numRuns: 6 },
  );
});

test("people's tags and a model's labels are counted apart, and the table names the other", async () => {
  const experiment = await experimentWith(hurtRecords(4));
  await labelAs(experiment, ["a", "a"]);
  await noteOn(experiment, "full t3", { tags: ["a"] });
  expect(await causeCounts(experiment)).toEqual({ a: 2, null: 2 });
  expect(await causeCounts(experiment, { labelled_by: "people" })).toEqual({ a: 1, null: 3 });
  const { notes } = await loadTable(await reopened(experiment), "causes", {});
  expect(notes!.join(" ")).toMatch(/model-labelled by judge.*people \(1 task\)/);
  await expect(causeCounts(experiment, { labelled_by: "jugde" })).rejects.toThrow("people, judge");
});

test("a review replaces a label in the counts and the tags, but not in the agreement", async () => {
  const experiment = await experimentWith(hurtRecords(4));
  await labelAs(experiment, ["a", "a", "a", "b"]);
  await noteOn(experiment, "full t0", { kind: "review", tags: ["a"] });
  await noteOn(experiment, "full t1", { kind: "review", tags: ["c"] });
  await noteOn(experiment, "full t2", { kind: "review", text: "No cause fits." });
  await noteOn(experiment, "full t3", { tags: ["to read"] });
  expect(await causeCounts(experiment)).toEqual({ a: 1, b: 1, c: 1, null: 1 });
  expect((await causeRecords(experiment))[0]).toMatchObject({
    corrected: 2,
    agreement_episodes: 3,
    agreement_agreed: 1,
  });
  const now = await reopened(experiment);
  expect([...(await tagsByEpisode(now)).values()].map(String).sort()).toEqual(["", "a", "b,to read", "c"]);
  expect([...(await modelsByTag(now))]).toEqual([["b", ["judge"]]]);
});

test("agreement matches scikit-learn, and leaves out an episode on which people differ", async () => {
  const experiment = await experimentWith(hurtRecords(11));
  await labelAs(experiment, [..."aaaabbbccda"]);
  for (const [task, tag] of [..."aaabbbcccca"].entries()) {
    await noteOn(experiment, `full t${task}`, { tags: [tag], author: "Ada" });
  }
  await noteOn(experiment, "full t0", { tags: ["a"], author: "Bo" });
  await noteOn(experiment, "full t10", { tags: ["b"], author: "Bo" });
  const { agreements } = (await viewOf(experiment)).content as CausesTab;
  expect(agreements).toMatchObject([
    { episodes: 10, agreed: 7, kappa: expect.closeTo(0.5774647887, 9), ambiguous: 1, reviewed: 0 },
  ]);
  expect(agreements[0]!.causes[2]).toEqual({ cause: "c", both: 2, modelOnly: 0, peopleOnly: 2 });
});

test("the paper's table shows the unlabelled and all hurt tasks, credits the model, and escapes a cause", async () => {
  const experiment = await experimentWith(hurtRecords(4));
  const output = async (kind: object) => outputView(await reopened(experiment), outputSpec({ ...kind }), "one");
  await expect(output({ figure: "causes" })).rejects.toThrow("No hurt task has a cause yet");
  await labelAs(experiment, ["50% & more", "50% & more", "loop"]);
  const latex = outputText(await output({ table: "causes" }), "latex").replace(/ +/g, " ");
  for (const line of ["50\\% \\& more & 2 & 50", "(unlabelled) & 1 & 25", "All hurt tasks & 4"]) {
    expect(latex).toContain(line);
  }
  expect((await output({ figure: "causes" })).caption).toContain("model-labelled by judge");
});

test("notes are searched by any word, newest first and in pages, but never by a secret", async () => {
  const experiment = await experimentWith(hurtRecords(1));
  for (let at = 0; at < 27; at++) {
    await noteOn(experiment, "full t0", { text: `Note ${at}`, author: at % 2 ? "Ada" : null });
  }
  await noteOn(experiment, "none t0", { text: `sk-${"Zq81".repeat(8)}` });
  const texts = async (raw: RawOptions) =>
    ((await viewOf(experiment, { tab: "notes", ...raw })).content as NotesTab).items.map(({ text }) => text);
  expect(await texts({ page: "2" })).toEqual(["Note 2", "Note 1", "Note 0"]);
  expect(await texts({ q: "ADA 5 full" })).toEqual(["Note 25", "Note 15", "Note 5"]);
  expect(await texts({ q: "Zq81" })).toEqual([]);
});

test("a whole list is tagged at once, and undoing that leaves other notes and edited ones", async () => {
  const experiment = await experimentWith(hurtRecords(1200, { trajectory: null }));
  await noteOn(experiment, "full t0", { tags: ["slip"], author: "Ada" });
  const selection = await loadSelection(experiment, selectionOptions());
  const tag = (body: object) =>
    tagEpisodes(experiment, selection, { pattern: "hurt", interface: "full" }, body, new Date(1e6));
  await expect(tag({ tags: ["slip"], episodes: 1199 })).rejects.toThrow("Nothing was tagged");
  const { undo, ...counts } = await tag({ tags: ["Slip"], author: "Ada", episodes: 1200 });
  expect(counts).toEqual({ episodes: 1200, added: 1199 });
  expect(await causeCounts(experiment)).toEqual({ slip: 1200, null: 0 });
  await editNote(experiment, (await readNotes(experiment)).at(-1)!.id, { tags: ["slip"], text: "Checked." });
  expect(await untagEpisodes(experiment, undo)).toEqual({ deleted: 1198 });
  expect(await causeCounts(experiment)).toEqual({ slip: 2, null: 1198 });
});

test("a review that came before a model's label is a person's opinion, and no verdict on that label", async () => {
  const experiment = await experimentWith(hurtRecords(2));
  await noteOn(experiment, "full t0", { kind: "review", tags: ["b"] });
  await labelAs(experiment, ["a", "a"]);
  expect(await causeCounts(experiment, { labelled_by: "judge" })).toEqual({ a: 2, null: 0 });
  expect((await causeRecords(experiment, { labelled_by: "judge" }))[0]).toMatchObject({
    corrected: 0,
    agreement_episodes: 1,
    agreement_agreed: 0,
  });
});
