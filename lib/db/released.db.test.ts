import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { indexTrajectories } from "@/lib/actions/index-trajectories";
import { selectionOptions } from "@/lib/study/parse-options";
import { releasedDatabase, reopened } from "@/lib/testing/database";
import { experimentLines } from "@/lib/views/data/export-episodes";
import { dataView } from "@/lib/views/data/page";
import { openExperiment } from "@/lib/views/experiment/open";
import { loadSelection } from "@/lib/views/experiment/study";
import { listOptions } from "@/lib/views/tasks/options";
import { searchView } from "@/lib/views/tasks/search";

const SAMPLES = new Set(readdirSync("lib/db/released").map((file) => file.split(".")[0]!));

test.each([...SAMPLES])("%s opens with everything that was stored in it", async (name) => {
  const location = await releasedDatabase(name);
  const experiment = await openExperiment(location, "kept");
  const lines = [];
  for await (const line of experimentLines(experiment)) lines.push(line);
  expect(lines.slice(1)).toMatchObject([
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
  // The index is made from the trajectories, and the upgrade leaves it to be built again.
  expect(await indexTrajectories(experiment)).toBe(1);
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
