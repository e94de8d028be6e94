import { sharePassed } from "@/lib/import/checks";
import { kindOfText } from "@/lib/import/error-kind";
import { LlmError, type ChatMessage } from "@/lib/llm/client";
import type { Check, Step } from "@/lib/study/episode";
import type { ErrorKind } from "@/lib/study/error-kinds";
import type { CallResult } from "../command";
import type { Job } from "../jobs";
import type { AgentSettings, Plan } from "../plan";
import { applyCheck, CheckError, type Judge } from "./checks";
import { EnvironmentError, openEnvironment } from "./environment";
import { modelPool } from "./models";

/** Fields of the episode format, filled in as the episode goes, so that a failure keeps what came before it. */
interface Played {
  reward: number | null;
  task?: string;
  output?: string;
  checks?: Check[];
  trajectory: Step[];
  error?: string;
  error_kind?: ErrorKind;
}

interface Turn {
  job: Job;
  context: string;
  played: Played;
  say(system: (string | null | undefined)[], messages: ChatMessage[]): Promise<Said>;
}

interface Said {
  text: string;
  thought: string | undefined;
  truncated: boolean;
}

const ACT = 'You act in an environment, one action at a time. End each reply with a line "Action: " and one action.';

/** Reasoning is no part of an answer, even when it never ended. */
function withoutReasoning(reply: string): Pick<Said, "text" | "thought"> {
  const end = reply.lastIndexOf("</think>");
  const split = end >= 0 ? end + "</think>".length : reply.trimStart().startsWith("<think>") ? reply.length : 0;
  const thought = reply.slice(0, split).replace(/<\/?think>/g, "");
  return { text: reply.slice(split).trim(), thought: thought.trim() || undefined };
}

/** What follows the last "Action:", or else the last line. */
export function actionIn(text: string): string {
  const marked = text.split(/\baction\**:\**/i);
  const lines = marked
    .at(-1)!
    .split("\n")
    .filter((line) => line.trim() !== "" && !line.trim().match(/^```\w*$/));
  return (lines.at(marked.length > 1 ? 0 : -1) ?? "").trim().replace(/^(`+|\*\*)(.+)\1$/, "$2");
}

async function answerOnce({ job: { task }, context, played, say }: Turn, judge: Judge): Promise<void> {
  const { prompt, checks, reference } = task.graded!;
  const { text, thought, truncated } = await say([context], [{ role: "user", content: prompt }]);
  played.output = text;
  played.trajectory.push({ thought, action: text });
  const verdicts: Check[] = [];
  for (const check of checks) verdicts.push(await applyCheck(check, { task: prompt, reference, answer: text }, judge));
  Object.assign(played, { checks: verdicts, reward: sharePassed(verdicts) });
  if (truncated) {
    Object.assign(played, { error: "OutputTokenExceededError: the answer was cut off", error_kind: "agent" });
  }
}

async function playSteps({ job, context, played, say }: Turn, plan: Plan, signal: AbortSignal): Promise<void> {
  const { task, repeat } = job;
  const call = { command: plan.environment!, cwd: plan.folder, timeoutSeconds: plan.timeout_s, signal };
  const environment = openEnvironment(call);
  try {
    const reset = {
      type: "reset",
      task_id: task.id,
      task: task.text,
      category: task.category,
      data: task.data,
      repeat,
    };
    let reply = await environment.ask(reset);
    const system = [ACT, reply.instructions, context];
    played.task = task.text ?? reply.task ?? undefined;
    const opening = [reply.task ?? task.text, reply.observation].filter(Boolean).join("\n\n");
    const messages: ChatMessage[] = [{ role: "user", content: opening }];
    played.reward = reply.reward ?? null;
    while (!reply.done && played.trajectory.length < plan.agent!.max_steps) {
      const { text, thought } = await say(system, messages);
      const step: Step = { action: actionIn(text) };
      const aloud = text.slice(0, text.lastIndexOf(step.action)).replace(/\**action\**:[\s*`]*$/i, "");
      step.thought = [thought, aloud.trim()].filter(Boolean).join("\n") || undefined;
      played.trajectory.push(step);
      reply = await environment.ask({ type: "step", action: step.action });
      Object.assign(step, { observation: reply.observation, failed: reply.failed || undefined });
      played.reward = reply.reward ?? played.reward;
      messages.push(
        { role: "assistant", content: text || "(no answer)" },
        { role: "user", content: reply.observation || "(no observation)" },
      );
    }
    if (played.reward === null) throw new EnvironmentError("none of its replies had a reward");
  } finally {
    await environment.close();
  }
}

function kindOfRefusal({ message, requestOnly }: LlmError): ErrorKind {
  if (requestOnly) return kindOfText(`BadRequestError: ${message}`);
  const [, status, detail] = / answered (\d{3}): (.*)/.exec(message) ?? [];
  return status ? kindOfText(`HTTP ${status}: ${detail}`) : "connection";
}

/** Only a prompt that outgrew the model's window counts against the agent. Any other failure leaves no score. */
function afterFailure(error: unknown, { reward }: Played): Pick<Played, "reward" | "error" | "error_kind"> {
  if (error instanceof CheckError) {
    return { reward: null, error: `CheckError: ${error.message}`, error_kind: "invalid-reward" };
  }
  if (error instanceof EnvironmentError) {
    return { reward: null, error: `EnvironmentError: ${error.message}`, error_kind: "sandbox" };
  }
  if (!(error instanceof LlmError)) throw error;
  const kind = kindOfRefusal(error);
  return { reward: kind === "agent" ? (reward ?? 0) : null, error: error.message, error_kind: kind };
}

/** The agent that a plan's `agent` stands for. It answers as an agent command would. */
export function builtInAgent(
  plan: Plan,
  settings: AgentSettings,
): (job: Job, context: string, signal: AbortSignal) => Promise<CallResult> {
  const open = modelPool({ concurrency: plan.concurrency, retries: settings.retries, timeoutSeconds: plan.timeout_s });
  return async (job, context, asked) => {
    const late = new AbortController();
    const signal = AbortSignal.any([asked, late.signal]);
    const model = open(settings.base_url, job.condition.backend, signal);
    const judge = open(settings.judge.base_url, settings.judge.model, signal);
    const played: Played = { reward: null, trajectory: [] };
    const say: Turn["say"] = async (parts, messages) => {
      const content = [settings.system, ...parts].filter(Boolean).join("\n\n");
      const { text, truncated } = await model.chat(content ? [{ role: "system", content }, ...messages] : messages, {
        temperature: settings.temperature,
        maxTokens: settings.max_tokens,
      });
      return { ...withoutReasoning(text), truncated };
    };
    const turn = { job, context, played, say };
    const timer = setTimeout(() => late.abort(), plan.timeout_s * 1000);
    try {
      await (plan.environment ? playSteps(turn, plan, signal) : answerOnce(turn, judge));
    } catch (error) {
      if (asked.aborted) return { kind: "cancelled" };
      const timedOut = {
        reward: null,
        error: `EpisodeTimeoutError: not done within ${plan.timeout_s} s`,
        error_kind: "other",
      };
      Object.assign(played, late.signal.aborted ? timedOut : afterFailure(error, played));
    } finally {
      clearTimeout(timer);
    }
    const { input, output, replies } = judge.usage;
    const episode = {
      ...played,
      ...(model.usage.replies > 0 && { input_tokens: model.usage.input, output_tokens: model.usage.output }),
      ...(replies > 0 && input !== null && output !== null && { judge_tokens: input + output }),
      // Settings, which keep the logs of two plans apart where they differ.
      temperature: settings.temperature,
      max_tokens: settings.max_tokens,
      judge_model: job.task.graded?.checks.some(({ kind }) => kind === "judge") ? judge.model : undefined,
    };
    return { kind: "answered", stdout: JSON.stringify(episode) };
  };
}
