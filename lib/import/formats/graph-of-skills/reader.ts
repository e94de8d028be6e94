// The runners of Graph-of-Skills and SkillNet: one JSON file for each episode, labelled by its path. The system prompt,
// the skill-request protocol and the retriever's own query and summary are not kept.
// The logs do not say why a model call failed, so its episode gets an error and keeps its reward, unless that was its
// first call.
import path from "node:path";
import { z } from "zod";
import { causeOf, readJson } from "@/lib/import/files/json";
import { NONE } from "@/lib/study/interfaces";
import { turnsFromMessages } from "@/lib/trajectory/from-messages";
import { plainThought, type ReadReply } from "@/lib/trajectory/from-react";
import { stepsFromTurns, type Turn } from "@/lib/trajectory/from-turns";
import {
  amount,
  counted,
  detail,
  label,
  NO_REPLY,
  objectWith,
  runAt,
  validated,
  warning,
  type Failure,
} from "../harness-log";
import { restFrom, type Scalars } from "../harness-scalars";
import type { Candidate, Importer, LogEntry } from "../importer";

const id = z.union([z.string(), z.number()]).nullish();

const episode = z.object({
  name: label,
  variation_idx: id,
  session_id: id,
  query: label,
  steps: amount,
  relevant_skill_names: detail(z.array(z.string())),
  retrieval_status: label,
  token_usage: detail(
    z.object({
      prompt_tokens: amount,
      completion_tokens: amount,
      cached_prompt_tokens: amount,
      cache_creation_input_tokens: amount,
      reasoning_tokens: amount,
      llm_calls: amount,
    }),
  ),
  runtime_skill_events: detail(z.array(z.unknown())),
  agent_runtime_seconds: amount,
});
type Logged = z.output<typeof episode>;

const FILE_NAME = /^idx_\d+\.json$/;
const RUN_NAME = /^.*_mode_(.+)$|_skill_(True|False)$/;
/** A file under another name is parsed to see what it is only when that is cheap. */
const MAX_RENAMED_BYTES = 8 * 1024 * 1024;
/** The modes whose every way of injecting text is known, so that finding none means that there was none. */
const KNOWN_MODES = new Set<unknown>(["all_full", "vector", "gos"]);
const SKILL_TEXT =
  /^(?:(?:Graph of Skills|Vector-skills) retrieval guidance:|Additional runtime skill support|Skill request)/;

const NOT_KEPT = new Set(["reward", "messages", "retrieval_query", "retrieval_summary", "started_at", "finished_at"]);

const isObservation = (turn: Turn | undefined): boolean =>
  turn?.kind === "user" && turn.text.startsWith("Observation:");

function isSkillText(turn: Turn): boolean {
  if (turn.kind !== "user" || isObservation(turn)) return false;
  return SKILL_TEXT.test(turn.text) || turn.text.includes("<available_skills>");
}

function split(text: string, match: RegExpExecArray): string {
  return plainThought(text.slice(0, match.index) + text.slice(match.index + match[0].length));
}

/** As the runner does it: the first `Action:` anywhere, even inside `<think>`, without the quotes around it. */
const readReply: ReadReply = (text) => {
  const match = /Action:\s*(.+)/i.exec(text);
  if (!match) return { action: "", thought: plainThought(text) };
  return { action: /[^\s"'*`](?:.*[^\s"'*`])?/.exec(match[1]!)?.[0] ?? "", thought: split(text, match) };
};

/** A request for a skill is served instead of any action, and the environment does not answer it. */
function withRequest(turn: Turn, next: Turn | undefined): Turn {
  const request = turn.kind === "agent" && !isObservation(next) && /SkillRequest:\s*(.+)/i.exec(turn.text);
  if (!request) return turn;
  const step = { action: `SkillRequest: ${request[1]!.trim()}`, tool: "SkillRequest" };
  return { kind: "agent", text: split(turn.text, request), calls: [{ step }] };
}

function taskOf({ name, variation_idx: variation, session_id: session }: Logged): Record<string, unknown> {
  if (variation !== null && variation !== undefined && name) {
    return { benchmark: "scienceworld", task_id: `${name}/${variation}`, category: name };
  }
  if (session !== null && session !== undefined) return { benchmark: "webshop", task_id: session };
  return { benchmark: "alfworld", task_id: name ?? undefined, category: name?.split("-")[0] };
}

/** From `results/<benchmark>/<model>/<run>`, where a model's name may hold slashes. */
function labelsIn(folder: string): { benchmark?: string; backend?: string } {
  const above = folder.split(path.sep).slice(-5, -1);
  const benchmark = above.findLastIndex((name) => /^(?:alfworld|scienceworld|webshop)$/i.test(name));
  const results = above.lastIndexOf("results");
  if (benchmark > results) return { backend: above.slice(benchmark + 1).join("/") || undefined };
  const below = results === -1 ? above.slice(-1) : above.slice(results + 1);
  return below.length > 1 ? { benchmark: below[0], backend: below.slice(1).join("/") } : { backend: below[0] };
}

function interfaceOf(mode: string | undefined, useSkill: string | undefined, switchedOff: boolean): string | undefined {
  if (useSkill) return useSkill === "True" ? "with-skills" : NONE;
  return mode && switchedOff ? NONE : mode;
}

function failureOf(steps: number | null | undefined, replies: number | undefined): Failure {
  if (replies === undefined || steps !== replies + 1) return {};
  if (replies === 0) return NO_REPLY;
  return { error: `The model call failed at step ${steps}; the log does not say whether by outage or overflow` };
}

function restOf(logged: Logged, native: Record<string, unknown>): Scalars {
  const usage = counted(logged.token_usage?.prompt_tokens) ? logged.token_usage : null;
  // Forks add fields of their own.
  const others = Object.entries(native).filter(([name]) => !Object.hasOwn(episode.shape, name) && !NOT_KEPT.has(name));
  return restFrom({
    ...Object.fromEntries(others),
    retrieval_status: logged.retrieval_status,
    skill_events: logged.runtime_skill_events?.length,
    model_calls: usage?.llm_calls,
    cache_read_tokens: usage?.cached_prompt_tokens,
    cache_write_tokens: usage?.cache_creation_input_tokens,
    reasoning_tokens: usage?.reasoning_tokens,
  });
}

async function* read(candidate: Candidate): AsyncGenerator<LogEntry> {
  const native = await objectWith("task_done", candidate);
  if (!native && candidate.growing) return yield { kind: "waiting" };
  if (!native) throw new Error(await readJson(candidate.path).then(() => "it is not a JSON object", causeOf));
  const logged = validated(episode, native);
  const run = runAt(path.dirname(candidate.path));
  const [named, mode, useSkill] = RUN_NAME.exec(run.name) ?? [];

  let turns: Turn[] | null = null;
  try {
    turns = turnsFromMessages(validated(z.object({ messages: z.array(z.unknown()) }), native).messages);
  } catch (error) {
    yield warning(`${causeOf(error)}; the episode is kept without its trajectory and skill text`);
  }
  const injected = turns?.filter(isSkillText).map((turn) => turn.text) ?? [];
  const played = turns?.map((turn, index) => withRequest(turn, turns[index + 1])).filter((turn) => !isSkillText(turn));
  const trajectory = played && stepsFromTurns(played, readReply);

  yield {
    kind: "record",
    line: null,
    native,
    run,
    inferredInterface: interfaceOf(mode, useSkill, logged.retrieval_status === "NOT_RUN" && injected.length === 0),
    rest: restOf(logged, native),
    fields: {
      ...taskOf(logged),
      ...(named && labelsIn(run.path)),
      library_size: /skills_(\d+)/.exec(run.name)?.[1],
      task: logged.query,
      reward: native.reward,
      ...failureOf(logged.steps, trajectory?.length),
      steps: logged.steps,
      skills: logged.relevant_skill_names?.length ? logged.relevant_skill_names : null,
      context: injected.length > 0 ? injected.join("\n\n") : null,
      context_tokens: turns && injected.length === 0 && KNOWN_MODES.has(mode) ? 0 : null,
      input_tokens: counted(logged.token_usage?.prompt_tokens),
      output_tokens: counted(logged.token_usage?.completion_tokens),
      duration_s: logged.agent_runtime_seconds,
      trajectory: trajectory?.map((step) =>
        step.observation === "Nothing happens." ? { ...step, failed: true } : step,
      ),
    },
  };
}

export const graphOfSkillsImporter: Importer = {
  format: "graph-of-skills",
  looksFor: "Graph-of-Skills and SkillNet episodes (idx_N.json)",
  async recognises(candidate) {
    const named = FILE_NAME.test(path.basename(candidate.path));
    if (!named && (!candidate.path.endsWith(".json") || candidate.size > MAX_RENAMED_BYTES)) return false;
    const value = await objectWith("task_done", candidate);
    if (value) return !("task_id" in value) && ("name" in value || "session_id" in value);
    // A damaged episode must be reported.
    return (
      named && RUN_NAME.test(path.basename(path.dirname(candidate.path))) && (await candidate.json()) === undefined
    );
  },
  read,
};
