// The parts of a trial's result.json that are read.
import { z } from "zod";
import { amount, detail, label, options } from "../harness-log";

const names = detail(z.array(z.string().min(1)));
const uuid = detail(z.guid());

const period = detail(z.object({ started_at: label, finished_at: label }));

/** What a trial and each step of a multi-step trial both report. */
const part = z.object({
  step_name: label,
  agent_result: detail(
    z.object({
      n_input_tokens: amount,
      n_cache_tokens: amount,
      n_output_tokens: amount,
      cost_usd: amount,
      metadata: detail(z.looseObject({ skills_loaded: names })),
    }),
  ),
  agent_execution: period,
  verifier_result: z.object({ rewards: z.record(z.string(), z.unknown()).nullish() }).nullish(),
  exception_info: z.object({ exception_type: z.string(), exception_message: label }).nullish(),
});
export type TrialPart = z.output<typeof part>;

const config = z.object({
  task: detail(z.object({ path: label })),
  agent: detail(
    z.object({
      name: label,
      model_name: label,
      import_path: label,
      skills: names,
      kwargs: options,
      override_timeout_sec: amount,
      max_timeout_sec: amount,
      mcp_servers: detail(z.array(z.object({ name: z.string() }))),
    }),
  ),
  user_agent: detail(z.object({ model_name: label })),
  environment: detail(
    z.object({ type: label, override_cpus: amount, override_memory_mb: amount, override_gpus: amount }),
  ),
  timeout_multiplier: amount,
  agent_timeout_multiplier: amount,
  extra_instructions: names,
  extra_instruction_paths: names,
  source_trial: detail(z.object({})),
});

export const trialSchema = part.extend({
  id: uuid,
  task_name: z.string(),
  source: label,
  config: detail(config),
  agent_info: detail(
    z.object({ name: label, version: label, model_info: detail(z.object({ name: label, provider: label })) }),
  ),
  reward_valid: detail(z.boolean()),
  step_results: z.array(part).nullish(),
});
export type Trial = z.output<typeof trialSchema>;
