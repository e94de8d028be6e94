// The episode format is read field by field and has no schema, so its meanings stand here. A new field must get one.
import type { Field } from "@/lib/import/labels/field-names";
import { code, table } from "./markdown";

const MEANINGS: Record<Field, [holds: string, leftOut?: string]> = {
  task_id: ["What pairs episodes. `007` is not 7; `1.0` is `1`, unless one run has both.", "Required"],
  reward: [
    "A number, true or false, pass or fail, or null. Stored as given.",
    "The share of `checks` passed. Required without those or an `error`.",
  ],
  interface: [
    "How skills were shown. Rejected if blank, or omitted where others in the file have it.",
    "The run's name",
  ],
  benchmark: ["The task set", "`unknown`"],
  backend: ["The agent's model", "`unknown`"],
  source: ["Where candidate skills came from"],
  library_size: ["How many skills there were to choose from"],
  repeat: ["A whole number from 0", "In order of file and line"],
  task: ["The task's text"],
  category: ["The task's group"],
  error: ["What went wrong. `false` and 0 are no error."],
  error_kind: ["[Whose fault it was](formats.md#errors)", "From `error`"],
  trajectory: [
    "Steps with `thought`, `action` and `observation`, and optionally `tool` and `failed`",
    "From `messages`",
  ],
  trajectory_file: ["[An agent's session](formats.md#sessions-and-chats), inside the log's folder"],
  messages: ["Chat turns"],
  steps: ["The number of steps", "The trajectory's length"],
  skills: ["The ids of the candidate skills, and never of those that were loaded"],
  context: ["The injected skill text"],
  context_file: ["A file inside the log's folder that holds it"],
  context_tokens: ["Its size", "Counted in `o200k_base`; 0 under `none`"],
  input_tokens: ["Over the whole episode, cached tokens included"],
  output_tokens: ["Over the whole episode"],
  cost_usd: ["Dollars"],
  duration_s: ["Seconds"],
  checks: [
    "A list of `{name, passed, evidence}`. The name may be under `text`, `expectation` or `assertion`, and the evidence under `reason`.",
  ],
  output: ["The final answer"],
  factors: ["An object of your settings, or columns such as `factors.prompt`"],
  metrics: ["An object of your numbers. One named like a field above is kept as `logged.NAME`."],
  kept: ["Fields that are neither. Exports write it."],
  simulated: ["True marks pages and figures as simulated", "False"],
  episode_key: ["What links and notes know the episode by. Exports write it.", "Made from the log"],
  episode_hash: ["What later imports know it by. Exports write it.", "Made from the log"],
};

export function episodeReference(): string {
  const rows = Object.entries(MEANINGS).map(([field, [holds, leftOut = ""]]) => [code(field), holds, leftOut]);
  return table(["Field", "Holds", "When left out"], rows);
}
