import { expect, test } from "vitest";
import { editBehaviour } from "@/lib/actions/edit-behaviours";
import { indexTrajectories } from "@/lib/actions/index-trajectories";
import { addNote } from "@/lib/actions/notes";
import { addNotes } from "@/lib/db/notes";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { tableRecords } from "@/lib/tables/formats";
import type { TableName } from "@/lib/tables/list";
import { experimentWith, jsonLines, reopened } from "@/lib/testing/database";
import { imported } from "@/lib/testing/imported";
import { experimentLines } from "../data/export-episodes";
import type { Experiment } from "../experiment/open";
import { loadSelection } from "../experiment/study";
import { loadTable } from "../table/load";
import type { ListedEpisode } from "../tasks/episode-list";
import { tasksView } from "../tasks/page";
import { behavioursView } from "./page";

const KEY = `sk-ant-api03-${"aB3x".repeat(23)}aAA`;

/** Under `full`, tasks 0 to 9 are refused at step 2 and fail. Task 19 has no trajectory under `none`. */
const RECORDS = ["none", "full"].flatMap((name) =>
  Array.from({ length: 20 }, (_, task) => {
    const refused = name === "full" && (task < 10 || task === 19);
    const second = refused ? { action: "take mug 1", observation: "Nothing happens." } : { action: "open box 1" };
    return {
      ...{ interface: name, task_id: `t${task}`, reward: Number(!refused) },
      trajectory:
        name === "none" && task === 19 ? undefined : [{ action: "look", observation: `A note: ${KEY}` }, second],
    };
  }),
);

const table = async (experiment: Experiment, name: TableName, raw: RawOptions = {}) =>
  tableRecords(await loadTable(await reopened(experiment), name, raw));

async function episodes(given: Experiment, query: RawOptions) {
  const experiment = await reopened(given);
  const selection = await loadSelection(experiment, selectionOptions(query));
  const { content } = await tasksView(experiment, selection, { view: "episodes", ...query });
  return content.items as ListedEpisode[];
}

test("the table has the same rows before the index is built and after, and its counts list their episodes", async () => {
  const [before, after] = [await experimentWith(RECORDS), await experimentWith(RECORDS)];
  await indexTrajectories(after);
  const rows = await table(after, "behaviours");
  expect(await table(before, "behaviours")).toEqual(rows);
  expect(rows[0]).toMatchObject({
    ...{ behaviour: "gets “Nothing happens”", interface: "full", baseline: "none", verdict: "more" },
    ...{ rate: 10 / 19, baseline_rate: 0, delta: 10 / 19, count: 10, episodes: 19 },
    ...{ hurt_pairs: 10, hurt_runs: 10, hurt_twins: 0, hurt_verdict: "more" },
  });
  const behaviour = "error:Nothing happens";
  const counted = await episodes(after, { behaviour, interface: "full", versus: "none" });
  expect(counted.map(({ step }) => step)).toEqual(Array(10).fill(2));
  expect(await episodes(after, { behaviour, interface: "full" })).toHaveLength(11);
  const twins = { behaviour: "verb:open", pattern: "hurt", within: "pair", interface: "full", of: "none" };
  expect(await episodes(after, twins)).toHaveLength(10);
});

test("a behaviour and people's tags are metrics, as the outcome and as columns", async () => {
  const experiment = await experimentWith(RECORDS);
  const [first, second] = await episodes(experiment, { interface: "full" });
  await addNote(experiment, { episode: first!.key, tags: ["wrong mug"] }, new Date(0));
  const label = { kind: "model-labelled", author: "m", comparison: "c", quote: "look", text: "", step: 1 } as const;
  await addNotes(experiment, [
    { ...label, episodeKey: second!.key, tags: ["wrong mug"], createdAt: new Date(1).toISOString() },
  ]);
  expect(await table(experiment, "transfer", { metric: "behaviour:error:nothing happens" })).toMatchObject([
    { metric: "behaviour:error:Nothing happens", tasks: 19, delta: 10 / 19, verdict: "higher" },
  ]);
  expect(await table(experiment, "results", { columns: "behaviour:loop,tag:Wrong Mug" })).toMatchObject([
    { metrics: { "behaviour:loop": 0, "tag:wrong mug": 0 } },
    { metrics: { "behaviour:loop": 0, "tag:wrong mug": 1 / 20 } },
  ]);
  await expect(table(experiment, "results", { metric: "behaviour:tool:Nope" })).rejects.toThrow(
    /no behaviour.*verb:look/,
  );
});

test("the user's behaviours come from skillalign.yaml or the browser, and travel in an export", async () => {
  const yaml = "behaviours:\n  grabs a mug: { action: take*mug, observation: [happens, refused] }\n";
  const { experiment, problems } = await imported({ "runs.jsonl": jsonLines(RECORDS), "skillalign.yaml": yaml });
  expect(problems).toEqual([]);
  expect((await table(experiment, "behaviours"))[0]).toMatchObject({ behaviour: "grabs a mug", count: 10 });

  await editBehaviour(experiment, { name: "Grabs a mug", pattern: null });
  await editBehaviour(experiment, { name: "opens", pattern: "OPEN box" });
  const lines: object[] = [];
  for await (const line of experimentLines(await reopened(experiment))) lines.push(line);
  const copy = (await imported({ "all.jsonl": jsonLines(lines) })).experiment;
  const view = await behavioursView(copy, await loadSelection(copy, selectionOptions({})), {});
  expect(view.own).toEqual([{ name: "opens", pattern: { text: ["OPEN box"] } }]);
  expect(await table(copy, "results", { metric: "behaviour:opens" })).toMatchObject([
    { reward: 1 },
    { reward: 9 / 20 },
  ]);
});

test("a pattern cannot spell out a secret", async () => {
  const experiment = await experimentWith(RECORDS);
  await editBehaviour(experiment, { name: "guess", pattern: KEY.slice(0, 20) });
  expect(await episodes(experiment, { behaviour: "guess" })).toEqual([]);
});

test.each([
  [{ name: "loop", pattern: "x" }, /built-in/],
  [{ name: "a:b", pattern: "x" }, /colon/],
  [{ name: "a", pattern: { action: "* *" } }, /stars/],
  [{ name: "a", pattern: { result: "x" } }, /result/],
  [{ name: "a", pattern: null }, /no behaviour of your own/],
])("the behaviour %j is refused", async (change, message) => {
  await expect(editBehaviour(await experimentWith(RECORDS), change)).rejects.toThrow(message);
});

test("the page counts when runs diverge", async () => {
  const experiment = await experimentWith(RECORDS);
  const selection = await loadSelection(experiment, selectionOptions({}));
  expect((await behavioursView(experiment, selection, { view: "divergence" })).content).toMatchObject({
    divergence: [{ pairs: 0 }, { pairs: 19, counts: { first: 0, later: 10, never: 9 }, medianStep: 2 }],
  });
});
