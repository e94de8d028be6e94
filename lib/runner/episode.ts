import { isObject, parseJson } from "@/lib/import/files/json";
import { knownFields, objectIn } from "@/lib/import/labels/field-names";
import { toEpisode } from "@/lib/import/to-episode";
import { endOf } from "@/lib/secrets/mask";
import { ERROR_CODE, hasScore } from "@/lib/study/error-kinds";
import { NONE } from "@/lib/study/interfaces";
import { messageOf } from "@/lib/system/errors";
import type { CallResult } from "./command";
import type { Job } from "./jobs";
import type { Plan } from "./plan";

type Row = Record<string, unknown>;

/** What the plan decides about an episode. Nothing that the agent command answers overrides it. */
function labelsOf({ condition, task, repeat, exposure, library }: Job): Row {
  return {
    benchmark: condition.benchmark,
    backend: condition.backend,
    source: condition.source ?? null,
    library_size: condition.library_size === undefined ? null : Number(condition.library_size),
    interface: condition.interface,
    task_id: task.id,
    repeat,
    shown: exposure.shown,
    skills: condition.interface === NONE ? null : exposure.skills.map(({ id }) => id),
    // The importer takes these for settings: factors wherever nothing else tells two episodes apart.
    skill_version: library?.version,
    own_view_version: library?.views.get(exposure.shown)?.version,
  };
}

/** What an agent command is sent. */
export function requestOf(job: Job, context: string, plan: Plan): Row {
  const { task, exposure, library, condition } = job;
  return {
    ...labelsOf(job),
    variant: condition.variant,
    task: task.text,
    category: task.category,
    data: task.data,
    cards: library?.file ?? plan.cards ?? null,
    context,
    context_tokens: exposure.tokens,
  };
}

/** The whole output, or else its last line: harnesses print all sorts of things before they finish. */
function answerIn(stdout: string): Row {
  const text = stdout.trim();
  for (const candidate of [text, text.slice(text.lastIndexOf("\n") + 1)]) {
    try {
      const answer = parseJson(candidate);
      if (isObject(answer)) return answer;
    } catch {
      continue;
    }
  }
  throw new Error(text === "" ? "it printed nothing" : `its last line is not a JSON object: ${endOf(text, 200)}`);
}

/** A resumed run finds its episodes by the factor `variant`, so an agent's own factor of that name gets another. */
function factorsOf(answered: unknown, variant: string | undefined): Row {
  const { variant: own, ...others } = objectIn(answered) ?? {};
  return { ...others, agent_variant: own === variant ? undefined : own, variant };
}

export interface Recorded {
  record: Row;
  /** Why the call gave no usable episode. Failures with one cause have one `kind`. */
  failure: { kind: string; message: string } | null;
}

/** The log's record of one call. `context` is its `context` or `context_file` field. */
export function recordOf(
  job: Job,
  result: Exclude<CallResult, { kind: "cancelled" }>,
  context: Row,
  seconds: number,
): Recorded {
  const {
    task,
    exposure,
    condition: { variant },
  } = job;
  const labels = labelsOf(job);
  const build = (answer: Row): Row => {
    const own = knownFields(answer);
    return {
      // Twice: first for the order of the keys, and then to override the answer.
      ...labels,
      ...answer,
      ...labels,
      ...((variant !== undefined || own.factors !== undefined) && { factors: factorsOf(own.factors, variant) }),
      ...(variant !== undefined && { variant: undefined }),
      task: task.text ?? own.task ?? null,
      category: task.category ?? own.category ?? null,
      duration_s: own.duration_s ?? seconds,
      context_tokens: own.context_tokens ?? exposure.tokens,
      context_hash: exposure.hash,
      // In a list, which the importer does not keep, or it would offer the hash as an attribute of tasks.
      setup_hash: task.setup && [task.setup],
      episode_key: undefined,
      episode_hash: undefined,
      context: undefined,
      context_file: undefined,
      ...context,
    };
  };
  const failed = (error: string): Recorded => ({
    record: build({ reward: null, error, error_kind: "other" }),
    failure: { kind: error.split(":", 1)[0]!, message: error },
  });
  if (result.kind === "failed") return failed(result.error);
  try {
    const record = build(answerIn(result.stdout));
    const { reward, error, checks } = knownFields(record);
    if (reward === undefined && !error && !checks) throw new Error("it has no reward");
    // What the importer would reject is a failure now, while the user is still watching.
    const { episode } = toEpisode(
      { kind: "record", line: null, native: record, run: { path: "", name: "" } },
      {},
      () => {},
    );
    const { errorKind: kind } = episode;
    const isFailure = kind !== null && !hasScore(ERROR_CODE[kind], episode.reward !== null);
    return { record, failure: isFailure ? { kind, message: episode.error ?? kind } : null };
  } catch (error) {
    return failed(`CommandOutputError: ${messageOf(error)}`);
  }
}
