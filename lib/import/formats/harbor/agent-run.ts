// What the agent did in a trial: from Harbor's ATIF, or else from the agent's own session.
import path from "node:path";
import { endingOf } from "@/lib/import/sessions/ending";
import { readSessions, type Session, type SessionError } from "@/lib/import/sessions/read";
import { finalAnswer, promptOf, stepsFromTurns } from "@/lib/trajectory/from-turns";
import { readAtif, type Atif } from "../atif";
import { counted, neverReplied, warning, withCache, type Usage } from "../harness-log";
import type { LogEntry } from "../importer";
import type { TrialFiles } from "../trial-files";
import { skillsOffered } from "./terminus";
import type { TrialPart } from "./trial";

const ATIF_PLACES = ["agent", "artifacts", "artifacts/agent", "artifacts/logs/agent"];
const PRINTED = /^(?:codex|claude-code)\.txt$/;
/** Below `agent/`, the fullest first. Claude Code's folder also holds the skills, with whatever files they have. */
const SESSION_PLACES = [/^sessions\/(?!skills\/).*\.jsonl$/, /^swe-agent\.trajectory\.json$/, /\.traj$/, PRINTED];

/** A trial, or one step of it. */
export interface AgentRun {
  part: TrialPart;
  session: Session | null;
  /** The event with which the agent's printed output ends. */
  ending: Session | null;
  usage: Usage;
}

function sessionOfAtif({ turns, model, usage }: Atif): Session {
  return {
    steps: stepsFromTurns(turns),
    prompt: promptOf(turns),
    model,
    usage,
    output: finalAnswer(turns),
    error: null,
    errorKind: null,
    silent: neverReplied(turns, usage.output),
    offered: skillsOffered(turns),
  };
}

async function sessionIn(files: TrialFiles, base: string, seen: Set<string>): Promise<Session | null> {
  const faults: LogEntry[] = [];
  const file = ATIF_PLACES.map((place) => files.at(path.join(base, place, "trajectory.json"))).find(Boolean);
  const atif = file && (await readAtif(file, files, (entry) => faults.push(entry)));
  if (atif) return sessionOfAtif(atif);
  for (const place of SESSION_PLACES) {
    const session = await readSessions(files.below(path.join(base, "agent"), place), seen).catch(
      (error: SessionError) => {
        faults.push(warning(`${error.message}; the episode is kept without its trajectory`, error.file));
      },
    );
    if (session && (session.steps.length > 0 || place !== PRINTED)) return session;
  }
  faults.forEach(files.warn);
  return null;
}

/** Agents' own counts leave things out, such as the cache or a summary's call, and never add any: the larger stands. */
function usageOf({ agent_result: result }: TrialPart, logged: readonly Usage[]): Usage {
  const larger = (own: number | null | undefined, name: keyof Usage): number | null =>
    counted(Math.max(own ?? 0, ...logged.map((usage) => usage[name] ?? 0)));
  const input = larger(withCache(result?.n_input_tokens, result?.n_cache_tokens), "input");
  // A zero is believed beside tokens that were counted.
  const zero = (own: number | null | undefined, name: keyof Usage): number | null =>
    input === null ? null : (own ?? logged[0]?.[name] ?? null);
  return {
    input,
    output: larger(result?.n_output_tokens, "output"),
    cached: larger(result?.n_cache_tokens, "cached") ?? zero(result?.n_cache_tokens, "cached"),
    cost: counted(result?.cost_usd) ?? larger(null, "cost") ?? zero(result?.cost_usd, "cost"),
  };
}

/** A later step may resume the session of an earlier one, so all the steps of a trial share `seen`. */
export async function readAgentRun(
  part: TrialPart,
  files: TrialFiles,
  base: string,
  seen: Set<string>,
): Promise<AgentRun> {
  const session = await sessionIn(files, base, seen);
  const [printed] = files.below(path.join(base, "agent"), PRINTED);
  const ending = printed ? await endingOf(printed) : null;
  // Where Harbor has counted nothing, only the ending has Claude Code's cost. In a resumed session it is a running total.
  const totals = base === files.folder && !part.agent_result?.n_input_tokens ? ending : null;
  const logged = [session, totals].flatMap((each) => each?.usage ?? []);
  return { part, session, ending, usage: usageOf(part, logged) };
}
