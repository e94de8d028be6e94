// Harbor's jobs, on which SkillsBench runs: one episode for each trial folder. Artifacts and tracebacks are not kept,
// and only a session of Codex shows any of the skill text.
// The benchmark is Harbor's `source`, the backend the model with its agent, and the duration the agent's execution
// without set-up and verification. A multi-step trial sums its steps' tokens, and each check's name starts with its
// step's.
import path from "node:path";
import { checksBeside } from "@/lib/import/checks";
import type { Check } from "@/lib/study/episode";
import { runAt, total, validated, type Usage } from "../harness-log";
import { restFrom } from "../harness-scalars";
import type { Importer, LogEntry } from "../importer";
import type { TrialFiles } from "../trial-files";
import { backendName, otherRewards, secondsBetween, soleReward, trialImporter } from "../trial-folder";
import { readVerifier } from "../verifier/checks";
import { readAgentRun, type AgentRun } from "./agent-run";
import { CONDITION_SUFFIX, interfaceOfTrial, pathSegments, settingsOfTrial } from "./condition";
import { failureOfTrial } from "./failure";
import { taskInPrompt } from "./terminus";
import { trialSchema, type Trial } from "./trial";

async function readParts(trial: Trial, files: TrialFiles): Promise<{ runs: AgentRun[]; checks: Check[] }> {
  const runs: AgentRun[] = [];
  const checks: Check[][] = [];
  const seen = new Set<string>();
  for (const part of trial.step_results?.length ? trial.step_results : [trial]) {
    const step = part === trial ? null : path.basename(part.step_name ?? "");
    const base = step === null ? files.folder : path.join(files.folder, "steps", step);
    const run = await readAgentRun(part, files, base, seen);
    // A step whose agent never started used nothing.
    if (part === trial || run.session || part.agent_result || part.agent_execution) runs.push(run);
    const own = await readVerifier(files, base);
    checks.push(step ? own.map((check) => ({ ...check, name: `${step}: ${check.name}` })) : own);
  }
  return { runs, checks: checks.flat() };
}

async function* readResult(native: Record<string, unknown>, files: TrialFiles): AsyncGenerator<LogEntry> {
  const trial = validated(trialSchema, native);
  const { runs, checks } = await readParts(trial, files);
  yield* files.warnings;

  const { agent, environment } = trial.config ?? {};
  const job = path.dirname(files.folder);
  const used = (name: keyof Usage): number | null => total(runs.map(({ usage }) => usage[name]));
  const first = runs[0]?.session;
  const offered = agent?.skills?.map((skill) => pathSegments(skill).at(-1) ?? skill) ?? [];
  const loaded = runs.flatMap(({ part }) => part.agent_result?.metadata?.skills_loaded ?? []);
  const skills = [offered, first?.offered?.names].find((names) => names?.length) ?? loaded;
  const model = trial.agent_info?.model_info?.name ?? agent?.model_name ?? first?.model;
  const trajectory =
    first && runs.every(({ session }) => session) ? runs.flatMap(({ session }) => session!.steps) : null;
  const reward = soleReward(trial.verifier_result?.rewards, "verifier_result.rewards");
  const failure = failureOfTrial(trial, runs, Boolean(model));

  yield {
    kind: "record",
    line: null,
    native,
    run: runAt(job),
    id: trial.id ? `harbor:${trial.id}` : undefined,
    inferredInterface: interfaceOfTrial(trial, job),
    settings: settingsOfTrial(trial),
    rest: restFrom({
      rewards: otherRewards(trial.verifier_result?.rewards),
      step_rewards: Object.fromEntries(
        trial.step_results?.map((step) => [step.step_name ?? "", step.verifier_result?.rewards]) ?? [],
      ),
      cache_read_tokens: used("cached"),
      tool_calls: trajectory?.filter((step) => step.tool).length,
      agent_version: trial.agent_info?.version,
      provider: trial.agent_info?.model_info?.provider,
      sandbox: environment?.type,
      metadata: trial.agent_result?.metadata,
    }),
    fields: {
      benchmark: trial.source?.replace(CONDITION_SUFFIX, ""),
      backend: backendName(model, trial.agent_info?.name ?? agent?.name),
      task_id: trial.task_name,
      task: first?.prompt && taskInPrompt(first.prompt),
      reward,
      ...failure,
      checks: checksBeside(checks, reward, failure.error),
      output: runs.at(-1)?.ending?.output ?? runs.at(-1)?.session?.output,
      context: first?.offered?.text,
      skills: skills.length > 0 ? [...new Set(skills)] : null,
      input_tokens: used("input"),
      output_tokens: used("output"),
      cost_usd: used("cost"),
      duration_s: total(
        runs.map(({ part }) => secondsBetween(part.agent_execution?.started_at, part.agent_execution?.finished_at)),
      ),
      trajectory,
    },
  };
}

export const harborImporter: Importer = trialImporter({
  format: "harbor",
  looksFor: "Harbor trials (a result.json with trial_name)",
  resultKey: "trial_name",
  isConfig: (config) => "trial_name" in config && "task" in config,
  readResult,
});
