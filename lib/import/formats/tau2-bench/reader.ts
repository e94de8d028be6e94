// τ²-bench's results as one JSON file: one episode for each simulation. The policy, the simulated user's own tool calls,
// reviews and the ticks of a voice run are not kept.
// Any `termination_reason` but a stop is an error. The simulated user's cost is the metric `user_cost`.
import { z } from "zod";
import { headOf } from "@/lib/import/files/head";
import { causeOf, parseJson } from "@/lib/import/files/json";
import type { RecordEntry } from "@/lib/import/files/record-entry";
import { textChunks } from "@/lib/import/files/text";
import { parseRecordPath } from "@/lib/import/labels/record-path";
import { nestedRecords } from "@/lib/import/shapes/nested";
import { listAt } from "../../shapes/records";
import { amount, counted, detail, label, options, validated, warning } from "../harness-log";
import { restFrom, settingsFrom } from "../harness-scalars";
import type { Candidate, Importer, LogEntry } from "../importer";
import { described, opensWith, uuidOf, type Described } from "../results-file";
import { agentsMessages, checksOf, failureOf, simulationSchema, tokensOf } from "./simulation";

/** The policy and the tasks come first, and may be longer than the start that is searched. */
const MARK = /"simulations"\s*:\s*\[|"info"\s*:\s*\{\s*"(?:git_commit|agent_info)"\s*:/;

const party = detail(z.object({ implementation: label, llm: label, llm_args: options }));
const infoSchema = z.object({
  agent_info: party,
  user_info: party,
  environment_info: detail(z.object({ domain_name: label })),
  max_steps: amount,
  max_errors: amount,
  retrieval_config: label,
});
const taskSchema = z.object({
  id: z.union([z.string(), z.number()]),
  user_scenario: detail(z.object({ instructions: z.union([z.string(), z.object({ reason_for_call: z.string() })]) })),
});

const at = ({ path: file, growing }: Candidate, path: string): AsyncGenerator<RecordEntry> =>
  listAt(file, path, growing);

interface Header {
  benchmark: string | undefined;
  backend: string | null | undefined;
  settings: Described["settings"];
  tasks: Map<string, string>;
}

async function infoTextOf({ path: file }: Candidate): Promise<string | undefined> {
  // Under a path that ends in a task id, each member of the document comes whole.
  for await (const some of nestedRecords({ chunks: () => textChunks(file) }, parseRecordPath("{task_id}"))) {
    const info = some.find(({ keys }) => keys.task_id === "info");
    if (info) return info.text ?? "";
  }
  return undefined;
}

async function* infoOf(candidate: Candidate): AsyncGenerator<LogEntry, z.output<typeof infoSchema> | null> {
  // A fault of the whole document is reported when its simulations are read.
  const text = await infoTextOf(candidate).catch(() => undefined);
  if (text === undefined) return null;
  try {
    return validated(infoSchema, parseJson(text));
  } catch (error) {
    yield warning(`info: ${causeOf(error)}; the episodes are kept without their benchmark, backend and settings`);
    return null;
  }
}

async function* headerOf(candidate: Candidate): AsyncGenerator<LogEntry, Header> {
  const info = yield* infoOf(candidate);
  const { agent_info: agent, user_info: user, environment_info: environment, ...limits } = info ?? {};
  const tasks = new Map<string, string>();
  for await (const entry of at(candidate, "tasks")) {
    const task = entry.kind === "record" ? taskSchema.safeParse(entry.value).data : undefined;
    const told = task?.user_scenario?.instructions;
    if (told) tasks.set(String(task.id), typeof told === "string" ? told : told.reason_for_call);
  }
  return {
    benchmark: environment?.domain_name ? `tau2-${environment.domain_name}` : undefined,
    backend: agent?.llm,
    settings: settingsFrom({ run: { agent: agent?.implementation, ...limits, user }, agent: agent?.llm_args }),
    tasks,
  };
}

function describe(native: Record<string, unknown>, { benchmark, backend, settings, tasks }: Header): Described {
  const simulation = validated(simulationSchema, native);
  const { task_id, trial, reward_info: graded, termination_reason, user_cost, seed } = simulation;
  const reward = graded?.reward ?? null;
  return {
    native,
    id: uuidOf(native.id),
    settings,
    rest: restFrom({ termination_reason, user_cost, seed, rewards: graded?.reward_breakdown }),
    fields: {
      benchmark,
      backend,
      task_id,
      repeat: trial,
      task: tasks.get(String(task_id)),
      // τ²-bench's own test of a pass.
      reward: reward !== null && Math.abs(reward - 1) <= 1e-6 ? 1 : reward,
      ...failureOf(simulation),
      messages: agentsMessages(simulation),
      checks: reward === null ? undefined : checksOf(simulation),
      input_tokens: tokensOf(simulation, "prompt_tokens"),
      output_tokens: tokensOf(simulation, "completion_tokens"),
      cost_usd: counted(simulation.agent_cost),
      duration_s: simulation.duration,
    },
  };
}

export const tau2BenchImporter: Importer = {
  format: "tau2-bench",
  looksFor: "τ²-bench results (.json)",
  async recognises(candidate) {
    return MARK.test(await headOf(candidate)) && opensWith(["task_id", "reward_info"], at(candidate, "simulations"));
  },
  async *read(candidate) {
    const header = yield* headerOf(candidate);
    yield* described(candidate.path, at(candidate, "simulations"), (native) => describe(native, header));
  },
};
