// Usage: tsx scripts/fill-format-fixture.ts LOCATION
// Gives a new database every kind of row, to be kept in lib/db/released as a sample of the current format.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { editBehaviour } from "@/lib/actions/edit-behaviours";
import { relabelConditions } from "@/lib/actions/edit-conditions";
import { editField } from "@/lib/actions/edit-fields";
import { saveOutput, setDisplayName } from "@/lib/actions/edit-paper";
import { importPaths } from "@/lib/actions/import/import-paths";
import { indexTrajectories } from "@/lib/actions/index-trajectories";
import { addNote } from "@/lib/actions/notes";
import { importPredictionRows } from "@/lib/actions/policy/import-predictions";
import { writeCodebook } from "@/lib/db/notes";
import { jsonLines } from "@/lib/system/json-lines";
import { shutDown } from "@/lib/system/shutdown";
import { writeFiles } from "@/lib/testing/files";
import { benchflowResult } from "@/lib/testing/harness-logs";
import { openExperiment, type Experiment } from "@/lib/views/experiment/open";
import { loadStudy } from "@/lib/views/experiment/study";

const location = process.argv[2]!;
const folder = mkdtempSync(path.join(tmpdir(), "skillalign-fixture-"));
const open = (): Promise<Experiment> => openExperiment(location);

const shown = {
  benchmark: "pantry",
  backend: "m-1",
  source: "all",
  library_size: 200,
  interface: "draft",
  task_id: "007",
  task: "Warm a scone.",
  category: "heat",
  skills: ["ovens"],
  context: "Preheat.",
  context_tokens: 3,
  input_tokens: 5e9,
  output_tokens: 7,
  cost_usd: 0.25,
  duration_s: 1.5,
  simulated: true,
  factors: { prompt: "v1" },
  bad_moves: 2,
  checks: [{ name: "warm", passed: true }],
  output: "A warm scone.",
  trajectory: [{ thought: "It is cold.", action: "open oven", observation: "A scone." }],
};

writeFiles(folder, {
  "runs.jsonl": jsonLines([
    { ...shown, repeat: 3, reward: 0.5, episode_key: "noted" },
    {
      benchmark: "pantry",
      backend: "m-1",
      interface: "none",
      task_id: "007",
      reward: null,
      error: "too long",
      error_kind: "agent",
    },
    { task_id: "rejected", interface: "none", reward: "pending" },
  ]),
  "cards.jsonl": jsonLines([{ id: "ovens", hint: "Preheat.", compressed: "c", workflow: "w", full: "f" }]),
  "job/retried__0a/result.json": benchflowResult("retried", {
    rewards: { reward: 0 },
    started_at: "2026-01-05 10:00:00",
  }),
  "job/retried__0b/result.json": benchflowResult("retried", {
    rewards: { reward: 1 },
    started_at: "2026-01-05 11:00:00",
  }),
});
await importPaths({ location, experiment: "kept", paths: [{ path: folder, origin: "fixture" }] });
const draft = (await loadStudy(await open())).runs.find((run) => run.condition.interface === "draft")!;
await relabelConditions(await open(), { runs: [draft.id], labels: { interface: "hint" } });
await editField(await open(), { name: "bad_moves", direction: "lower" });
await importPredictionRows(await open(), [{ policy: "mine", task_id: "007", interface: "hint" }], {
  file: "predictions.csv",
});
await addNote(await open(), { episode: "noted", step: 1, tags: ["odd"], text: "Look here." }, new Date(0));
await editBehaviour(await open(), { name: "peeks", pattern: { action: "open *" } });
await setDisplayName(await open(), { name: "hint", shown: "Cue" });
await saveOutput(await open(), { name: "means", query: { table: "results", digits: "2" } });
await writeCodebook(await open(), "judge", [{ name: "burnt", description: "It left the scone in." }]);
await indexTrajectories(await open());
await shutDown();
rmSync(folder, { recursive: true });
