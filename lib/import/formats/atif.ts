// The Agent Trajectory Interchange Format, 1.x. System messages, images, token ids, per-step metrics and the
// steps of subagents are not kept, though their tokens count.
import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { contentText } from "@/lib/trajectory/from-messages";
import { toolStep } from "@/lib/trajectory/from-tool-call";
import type { Call, Turn } from "@/lib/trajectory/from-turns";
import { causeOf, readJson } from "../files/json";
import { codexResult } from "../sessions/codex-result";
import { terminusStep, terminusTurn } from "./harbor/terminus";
import { amount, counted, detail, label, total, validated, warning, withCache, type Usage } from "./harness-log";
import type { LogEntry } from "./importer";
import type { TrialFiles } from "./trial-files";

const toolCall = z.object({
  tool_call_id: label,
  function_name: z.string(),
  arguments: z.unknown().optional(),
  extra: detail(z.object({ title: label, status: label })),
});
export type AtifCall = z.output<typeof toolCall>;

const marks = detail(
  z.object({
    is_sidechain: detail(z.boolean()),
    tool_result_is_error: detail(z.boolean()),
    is_error: detail(z.boolean()),
  }),
);
const result = z.object({ source_call_id: label, content: z.unknown().optional(), extra: marks });

const step = z.object({
  // Guessing who spoke would give a wrong count of steps.
  source: z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(["system", "user", "agent"], "must be system, user or agent")),
  message: z.unknown().optional(),
  model_name: label,
  reasoning_content: label,
  tool_calls: z.array(toolCall).nullish(),
  observation: z.object({ results: z.array(result).nullish() }).nullish(),
  metrics: detail(
    z.object({ prompt_tokens: amount, completion_tokens: amount, cached_tokens: amount, cost_usd: amount }),
  ),
  is_copied_context: detail(z.boolean()),
  extra: marks,
});
type AtifStep = z.output<typeof step>;

const document = z.object({
  agent: detail(z.object({ model_name: label, model: detail(z.union([z.string(), z.object({ name: z.string() })])) })),
  steps: z.array(step),
  final_metrics: detail(
    z.object({
      total_prompt_tokens: amount,
      total_completion_tokens: amount,
      total_cached_tokens: amount,
      total_cost_usd: amount,
    }),
  ),
  continued_trajectory_ref: label,
});

export interface Atif {
  turns: Turn[];
  model: string | null;
  usage: Usage;
}

/** Turns a call and the text of its result into a step, for a harness whose calls need more than their arguments. */
export type ReadCall = (call: AtifCall, result: string) => Call["step"];

const readPlainCall: ReadCall = ({ function_name: tool, arguments: given }) =>
  terminusStep(tool, given) ?? toolStep(tool, given);

function turnsOf(step: AtifStep, readCall: ReadCall): Turn[] {
  const text = contentText(step.message);
  const given = step.observation?.results ?? [];
  // Some converters mark a step's only result on the step itself.
  const stepFailed = given.length === 1 && step.extra?.tool_result_is_error;
  const results = given.map(({ source_call_id: callId, content, extra }) => {
    const { text, failed } = codexResult(contentText(content));
    const marked = extra?.tool_result_is_error ?? extra?.is_error ?? stepFailed;
    return { kind: "result" as const, callId, text, failed: failed || Boolean(marked) };
  });
  if (step.source !== "agent") {
    return [
      ...(step.source === "user" ? [{ kind: "user" as const, text }] : []),
      ...results.filter((each) => each.text),
    ];
  }
  const resultTexts = new Map(results.map((result) => [result.callId, result.text]));
  const calls = (step.tool_calls ?? []).map((call) => ({
    id: call.tool_call_id,
    step: readCall(call, resultTexts.get(call.tool_call_id) ?? ""),
  }));
  const said = (calls.length === 0 && terminusTurn(text)) || { text, calls };
  const [only] = results;
  // Terminus types several commands and then reads the screen once.
  const afterAll =
    results.length === 1 && !only!.callId && !only!.failed ? [{ kind: "user" as const, text: only!.text }] : results;
  return [{ kind: "agent", reasoning: step.reasoning_content, ...said }, ...afterAll];
}

function usageOf(last: z.output<typeof document>, steps: readonly AtifStep[]): Usage {
  const metrics = steps.flatMap((each) => each.metrics ?? []);
  // A continuation's totals include the files before it.
  const totals = last.final_metrics;
  return {
    input:
      counted(withCache(totals?.total_prompt_tokens, totals?.total_cached_tokens)) ??
      counted(total(metrics.map((each) => withCache(each.prompt_tokens, each.cached_tokens)))),
    output: counted(totals?.total_completion_tokens) ?? counted(total(metrics.map((each) => each.completion_tokens))),
    cached: totals?.total_cached_tokens ?? total(metrics.map((each) => each.cached_tokens)),
    cost:
      counted(totals?.total_cost_usd) ?? total(metrics.map((each) => each.cost_usd)) ?? totals?.total_cost_usd ?? null,
  };
}

/**
 * A trajectory with its continuations, or null after a warning when any of its files cannot be read: a part would give
 * a wrong count of steps and tokens.
 */
export async function readAtif(
  first: string,
  trial: TrialFiles,
  warn: (entry: LogEntry) => void,
  readCall: ReadCall = readPlainCall,
): Promise<Atif | null> {
  const files = [first];
  const parts: z.output<typeof document>[] = [];
  for (const file of files) {
    try {
      if (!trial.at(file)) {
        throw new Error(`the trajectory continues in this file, which is ${existsSync(file) ? "not read" : "missing"}`);
      }
      parts.push(validated(document, await readJson(file)));
    } catch (error) {
      warn(warning(`${causeOf(error)}; the episode is kept without its trajectory`, file));
      return null;
    }
    const named = parts.at(-1)!.continued_trajectory_ref;
    // Only the name is taken, so that a log cannot point at a file elsewhere.
    const next = path.join(path.dirname(first), path.basename(named ?? `trajectory.cont-${parts.length}.json`));
    if (!files.includes(next) && (named || existsSync(next))) files.push(next);
  }

  const steps = parts.flatMap((part) => part.steps).filter((each) => !each.is_copied_context);
  const own = steps.filter((each) => !each.extra?.is_sidechain);
  const { agent } = parts[0]!;
  const model = agent?.model_name ?? (typeof agent?.model === "string" ? agent.model : agent?.model?.name);
  return {
    turns: own.flatMap((each) => turnsOf(each, readCall)),
    model: model ?? own.find((each) => each.model_name)?.model_name ?? null,
    usage: usageOf(parts.at(-1)!, steps),
  };
}
