import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { indexTrajectories } from "@/lib/actions/index-trajectories";
import { RECORD_KEY } from "@/lib/import/formats/experiment/reader";
import { selectionOptions } from "@/lib/study/parse-options";
import { releasedDatabase, reopened } from "@/lib/testing/database";
import { experimentLines } from "@/lib/views/data/export-episodes";
import { dataView } from "@/lib/views/data/page";
import { openExperiment, type Experiment } from "@/lib/views/experiment/open";
import { loadSelection } from "@/lib/views/experiment/study";
import { listOptions } from "@/lib/views/tasks/options";
import { searchView } from "@/lib/views/tasks/search";

const SAMPLES = new Set(readdirSync("lib/db/released").map((file) => file.split(".")[0]!));

/** What format 2 had no place for. */
const LATER_RECORDS = ["field", "display_name", "figure", "codebook"];
const isLater = (line: Record<string, unknown>) => LATER_RECORDS.includes(String(line[RECORD_KEY]));

async function linesOf(experiment: Experiment) {
  const lines = [];
  for await (const line of experimentLines(experiment)) lines.push(line);
  return lines.slice(1);
}

test.each([...SAMPLES])("%s opens with everything that was stored in it", async (name) => {
  const location = await releasedDatabase(name);
  const experiment = await openExperiment(location, "kept");
  expect((await linesOf(experiment)).filter((line) => !isLater(line))).toMatchObject([
    { id: "ovens", hint: "Preheat.", compressed: "c", workflow: "w", full: "f" },
    { name: "mine" },
    { policy: "mine", task_id: "007", interface: "hint" },
    { episode_key: "noted", step: 1, tags: ["odd"], text: "Look here." },
    { interface: "none", task_id: "007", reward: null, error: "too long", error_kind: "agent" },
    {
      benchmark: "pantry",
      backend: "m-1",
      source: "all",
      library_size: 200,
      interface: "hint",
      task_id: "007",
      repeat: 3,
      task: "Warm a scone.",
      category: "heat",
      reward: 0.5,
      skills: ["ovens"],
      context: "Preheat.",
      context_tokens: 3,
      input_tokens: 5e9,
      output_tokens: 7,
      cost_usd: 0.25,
      duration_s: 1.5,
      steps: 1,
      simulated: true,
      episode_key: "noted",
      trajectory: [{ thought: "It is cold.", action: "open oven", observation: "A scone." }],
    },
    { task_id: "retried", reward: 1 },
  ]);
  // The index is made from the trajectories, and an upgrade leaves it to be built again.
  expect(await indexTrajectories(experiment)).toBe(name === "format-2" ? 1 : 0);
  expect(
    await searchView(
      await reopened(experiment),
      await loadSelection(experiment, selectionOptions()),
      listOptions({ q: "scone" }),
    ),
  ).toMatchObject({
    total: 1,
    unindexed: 0,
  });
  expect(JSON.stringify(await dataView(experiment, selectionOptions(), {}))).toContain("pending");
});

test.each([...SAMPLES].filter((name) => name !== "format-2"))(
  "%s keeps its fields, checks and settings",
  async (name) => {
    const lines = await linesOf(await openExperiment(await releasedDatabase(name), "kept"));
    expect(lines.filter(isLater)).toMatchObject([
      { name: "bad_moves", direction: "lower" },
      { behaviour: { name: "peeks" } },
      { name: "hint", shown: "Cue" },
      { name: "means", settings: { table: "results" } },
      { model: "judge", causes: [{ name: "burnt", description: "It left the scone in." }] },
    ]);
    expect(lines.find(({ interface: shown, repeat }) => shown === "hint" && repeat === 3)).toMatchObject({
      factors: { prompt: "v1" },
      metrics: { bad_moves: 2 },
      checks: [{ name: "warm", passed: true }],
      output: "A warm scone.",
    });
  },
);
