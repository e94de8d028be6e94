// BenchFlow's rollouts: one episode for each task's last attempt. Earlier attempts and the rollouts
// of a rubric's reviewer are not kept.
// The benchmark is `dataset_name`. Steps come from `acp_trajectory.jsonl` when it holds the calls' arguments or any
// write or edit, and otherwise from `atif.json` if that is whole.
import path from "node:path";
import { z } from "zod";
import { checksBeside } from "@/lib/import/checks";
import { causeOf, readJson } from "@/lib/import/files/json";
import { valueAt } from "@/lib/import/labels/field-names";
import { normaliseInterface } from "@/lib/study/interfaces";
import { finalAnswer, promptOf, stepsFromTurns } from "@/lib/trajectory/from-turns";
import { amount, counted, detail, label, neverReplied, runAt, total, validated, warning } from "../harness-log";
import { placeName, restFrom, settingsFrom, type Scalars } from "../harness-scalars";
import type { Importer, LogEntry, Run } from "../importer";
import type { TrialFiles } from "../trial-files";
import { backendName, otherRewards, soleReward, trialImporter } from "../trial-folder";
import { readVerifier } from "../verifier/checks";
import { failureOfRollout, rolloutFaults } from "./failure";
import { readTurns } from "./turns";

const usage = z.object({
  n_input_tokens: amount,
  n_output_tokens: amount,
  n_cache_read_tokens: amount,
  n_cache_creation_tokens: amount,
  total_tokens: amount,
  cost_usd: amount,
  usage_source: label,
});

const rollout = rolloutFaults.extend({
  task_name: z.string(),
  rollout_name: label,
  purpose: label,
  rewards: z.record(z.string(), z.unknown()).nullish(),
  agent: label,
  model: label,
  dataset_name: label,
  dataset_version: label,
  skill_mode: label,
  skill_source: label,
  requested_skills_dir: label,
  n_tool_calls: amount,
  n_skill_invocations: amount,
  n_prompts: amount,
  partial_trajectory: detail(z.boolean()),
  started_at: label,
  timing: detail(z.looseObject({ agent_execution: amount })),
  agent_result: detail(usage),
});
type Rollout = z.output<typeof rollout>;

/** Its `timeout_sec` is the task's own, and so no setting. */
const config = z.object({ reasoning_effort: label, agent_idle_timeout_sec: amount, loop: z.unknown().optional() });

async function configOf(files: TrialFiles): Promise<z.output<typeof config> | null> {
  const file = files.at(path.join(files.folder, "config.json"));
  if (!file) return null;
  try {
    return validated(config, await readJson(file));
  } catch (error) {
    files.warn(warning(`${causeOf(error)}; the episode is kept without the settings in this file`, file));
    return null;
  }
}

async function settingsOf(result: Rollout, files: TrialFiles): Promise<Scalars> {
  const given = await configOf(files);
  return settingsFrom({
    benchflow: {
      skill_source: result.skill_source,
      skill_set: result.requested_skills_dir && placeName(result.requested_skills_dir, result.task_name),
      dataset_version: result.dataset_version,
      reasoning_effort: given?.reasoning_effort,
      idle_timeout_s: given?.agent_idle_timeout_sec,
      loop: valueAt(given?.loop, "strategy") === "single-shot" ? null : given?.loop,
    },
  });
}

/** A provider's count holds the cache already, and an agent's own leaves it out. */
function inputTokens({ n_input_tokens: input, ...used }: z.output<typeof usage>): number | null {
  const included =
    used.usage_source === "provider_response" || (input && total([input, used.n_output_tokens]) === used.total_tokens);
  return counted(included ? input : total([input, used.n_cache_read_tokens ?? 0, used.n_cache_creation_tokens ?? 0]));
}

/** A timestamp says little, so jobs in folders such as `my-skills/seed0` also carry the name above. */
function runOf(job: string): Run {
  const [above, parent = "", name] = job.split(path.sep).slice(-3);
  return /^(?:seed|rep|repeat|run|trial)[_-]?\d+$/i.test(parent) ? { path: job, name: `${above} ${name}` } : runAt(job);
}

/** BenchFlow's own names end in 32 random bits, which with the time are unique. A name that the user chose is not. */
function idOf({ rollout_name: name, started_at: started }: Rollout): string | undefined {
  return started && /__[\da-f]{8}$/.test(name ?? "") ? `benchflow:${name} ${started}` : undefined;
}

async function* readResult(native: Record<string, unknown>, files: TrialFiles): AsyncGenerator<LogEntry> {
  const { folder } = files;
  const result = validated(rollout, native);
  if (result.purpose === "reviewer") return;
  const turns = yield* readTurns(files);
  const checks = await readVerifier(files, folder);
  const settings = await settingsOf(result, files);
  yield* files.warnings;
  const run = runOf(path.dirname(folder));
  const backend = backendName(result.model, result.agent);
  // When it could not measure, BenchFlow writes zeros.
  const logged = result.agent_result?.usage_source === "unavailable" ? null : result.agent_result;
  const input = logged && inputTokens(logged);
  const used = input ? logged : null;
  const silent =
    Boolean(result.model) &&
    result.agent !== "oracle" &&
    !result.n_tool_calls &&
    neverReplied(turns, logged?.n_output_tokens);
  const reward = soleReward(result.rewards, "rewards");
  const failure = failureOfRollout(result, silent);

  yield {
    kind: "record",
    line: null,
    native,
    run,
    id: idOf(result),
    inferredInterface: result.skill_mode ? normaliseInterface(result.skill_mode) : undefined,
    // A job has no id, and jobs that were launched together have one name, so only its folder identifies it.
    attempt: {
      group: `${run.path} ${JSON.stringify([result.task_name, backend, result.skill_mode])}`,
      order: `${result.started_at ?? ""} ${path.basename(folder)}`,
    },
    settings,
    rest: restFrom({
      rewards: otherRewards(result.rewards),
      cache_read_tokens: used?.n_cache_read_tokens,
      cache_write_tokens: used?.n_cache_creation_tokens,
      tool_calls: result.n_tool_calls,
      skill_calls: result.n_skill_invocations,
      prompts: result.n_prompts,
      partial_trajectory: result.partial_trajectory,
      timing: { ...result.timing, agent_execution: null },
    }),
    fields: {
      benchmark: result.dataset_name,
      backend,
      task_id: result.task_name,
      task: turns && promptOf(turns),
      reward,
      ...failure,
      checks: checksBeside(checks, reward, failure.error),
      output: turns && finalAnswer(turns),
      input_tokens: input,
      output_tokens: counted(logged?.n_output_tokens),
      cost_usd: used?.cost_usd ?? counted(logged?.cost_usd),
      duration_s: result.timing?.agent_execution,
      // These agents act only through tools, so an "Action:" in their prose is not one.
      trajectory: turns && stepsFromTurns(turns, () => null),
    },
  };
}

export const benchflowImporter: Importer = trialImporter({
  format: "benchflow",
  looksFor: "BenchFlow rollouts (a result.json with rollout_name)",
  resultKey: "rollout_name",
  isConfig: (config) => "task_path" in config && "agent" in config,
  readResult,
});
