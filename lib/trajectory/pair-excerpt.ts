// Two runs of one task, cut to a budget of tokens. Where they part is cut last.
import type { CountTokens } from "@/lib/llm/tokens";
import type { Check, Step } from "@/lib/study/episode";
import { sharedPrefix } from "./action";
import { cut, withoutMiddle } from "./cut";
import { resultsDiffer } from "./diff";
import { isRejected } from "./markers";

/** An episode's texts, whole and masked. */
export interface RunLog {
  /** Such as `reward 0`. */
  result: string;
  context: string | null;
  steps: Step[];
  checks: Check[];
  output: string | null;
  error: string | null;
}

export interface PairLog {
  task: string | null;
  better: RunLog;
  worse: RunLog;
}

const FIELDS = ["thought", "action", "observation"] as const;

/** Indexes of the first steps that differ in their action, and before those in their result. Both runs have them alike. */
function partings({ better, worse }: PairLog): { action: number | null; result: number | null } {
  const [one, other] = [better.steps, worse.steps];
  if (one.length === 0 || other.length === 0) return { action: null, result: null };
  const shared = sharedPrefix(one, other);
  const result = one.findIndex((step, at) => at < shared && resultsDiffer([step, other[at]!]));
  return { action: shared < Math.max(one.length, other.length) ? shared : null, result: result === -1 ? null : result };
}

/** The text's opening, and the stretch where it first differs from the other. */
function aroundDifference(text: string, other: string, length: number): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  if (text.length <= length || same < length / 2) return withoutMiddle(text, length);
  const [quarter, start] = [Math.floor(length / 4), Math.floor(same - length / 4)];
  const end = start + length - quarter;
  return `${cut(text, quarter)}…${cut(text, end, start)}${end < text.length ? "…" : ""}`;
}

/** A run's steps by how much they say: where the runs part, its end, its first rejected action, then their neighbours. */
function byImportance(steps: readonly Step[], parts: readonly number[]): number[] {
  const anchors = [...parts, steps.length - 1, steps.findIndex(isRejected)].filter((at) => at >= 0);
  // What follows a parting matters more than what led up to it, which both runs share.
  const distance = (at: number): number =>
    Math.min(...anchors.map((anchor, rank) => (at < anchor ? 2 * (anchor - at) : at - anchor) + rank / 10));
  return steps
    .map((_, at) => [at, distance(at)] as const)
    .sort(([, one], [, other]) => one - other)
    .map(([at]) => at);
}

interface Room {
  /** For a step's text. Those where the runs part, the task, the context and the output get several times as much. */
  length: number;
  steps: number;
}

/** First the texts get shorter, then steps are left out, and only then is what remains cut to the bone. */
function* rooms(steps: number): Generator<Room> {
  for (const length of [8000, 4000, 2000, 1400, 1000, 700, 500, 350]) yield { length, steps };
  for (let kept = Math.min(steps, 2000); kept > 4; kept = Math.floor(kept * 0.8)) yield { length: 250, steps: kept };
  for (const length of [250, 150, 90, 50, 25, 12]) yield { length, steps: 4 };
  yield { length: 6, steps: 2 };
}

function runExcerpt(
  run: RunLog,
  other: RunLog,
  parts: readonly number[],
  order: readonly number[],
  room: Room,
): object {
  const wide = 4 * room.length;
  const kept = order.slice(0, room.steps).sort((one, next) => one - next);
  const steps = kept.map((at) => {
    const texts = FIELDS.flatMap((field) => {
      const [text, twin] = [run.steps[at]![field], other.steps[at]?.[field] ?? ""];
      return text
        ? [[field, parts.includes(at) ? aroundDifference(text, twin, wide) : withoutMiddle(text, room.length)]]
        : [];
    });
    return { step: at + 1, ...Object.fromEntries(texts) } as object;
  });
  const passedThere = new Set(other.checks.filter(({ passed }) => passed).map(({ name }) => name));
  const failed = run.checks
    .filter(({ passed }) => !passed)
    .sort((one, next) => Number(passedThere.has(next.name)) - Number(passedThere.has(one.name)));
  const checks = failed.slice(0, Math.ceil(room.length / 40)).map(({ name, evidence }) => ({
    name: withoutMiddle(name, room.length),
    evidence: evidence && withoutMiddle(evidence, room.length),
    passed_in_other_run: passedThere.has(name),
  }));
  const clip = (text: string | null): string | undefined => (text ? withoutMiddle(text, wide) : undefined);
  return {
    result: run.result,
    skill_text: clip(run.context),
    steps_in_all: run.steps.length,
    steps,
    failed_checks_in_all: failed.length || undefined,
    failed_checks: checks.length > 0 ? checks : undefined,
    output: clip(run.output),
    error: clip(run.error),
  };
}

/** No text of a log has more characters to a token, so longer ones need no counting. */
const CHARACTERS_PER_TOKEN = 8;

export interface Excerpt {
  /** One line of JSON, in which no text of a log can pass for anything but a string. */
  json: string;
  tokens: number;
}

export function pairExcerpt(pair: PairLog, budget: number, countTokens: CountTokens): Excerpt {
  const { better, worse } = pair;
  const { action, result } = partings(pair);
  const parts = [action, result].filter((at) => at !== null);
  const orders = [better, worse].map(({ steps }) => byImportance(steps, parts));
  let json = "";
  for (const room of rooms(Math.max(better.steps.length, worse.steps.length))) {
    json = JSON.stringify({
      task: pair.task ? withoutMiddle(pair.task, 4 * room.length) : undefined,
      actions_first_differ_at_step: action === null ? undefined : action + 1,
      results_first_differ_at_step: result === null ? undefined : result + 1,
      better_run: runExcerpt(better, worse, parts, orders[0]!, room),
      worse_run: runExcerpt(worse, better, parts, orders[1]!, room),
    });
    const tokens = json.length > budget * CHARACTERS_PER_TOKEN ? Infinity : countTokens(json);
    if (tokens <= budget) return { json, tokens };
  }
  return { json, tokens: countTokens(json) };
}
