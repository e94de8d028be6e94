// The workspaces of skill-creator and of the agentskills.io guide: one episode for each run's folder. A grader's claims
// and suggestions, the author's feedback, and outputs that are not text are not kept.
import path from "node:path";
import { isObject } from "@/lib/import/files/json";
import { asListed, isListed } from "@/lib/import/files/walk";
import { valueAt, valueNamed } from "@/lib/import/labels/field-names";
import { failureOfSession } from "@/lib/import/sessions/ending";
import { readSessions, SessionError, type Session } from "@/lib/import/sessions/read";
import { runAt, warning } from "../harness-log";
import { restFrom } from "../harness-scalars";
import type { Candidate, Importer, LogEntry } from "../importer";
import { costsIn, firstOf, gradeOf } from "./grading";
import { GRADING, layoutOf, listedIn, TIMING, type RunFolder } from "./layout";
import { changeOfChecks, entriesAbout, listedPrompt, originalOf, unusedGrading } from "./neighbours";
import { outputOf } from "./outputs";
import { EVAL_NUMBER, skillOf } from "./place";
import { benchmarksIn, filesOf, Opener, type RunFiles } from "./run-files";

const PROMPTS = ["prompt", "task_prompt", "eval_prompt", "user_prompt", "query"];
const UNSCORED = "the run is unscored";

const runOf = ({ path: file, listed }: Candidate): RunFolder | undefined => layoutOf(listed).runs.get(file);
const benchmarkOf = ({ round }: RunFolder): string => path.join(round.folder, "benchmark.json");

/** The run's own grading, or else its part of the task's, or else what benchmark.json remembers of it. */
async function gradingOf(
  run: RunFolder,
  own: RunFiles,
  id: unknown,
  files: readonly string[],
  open: Opener,
): Promise<unknown> {
  if (own.grading) return open.json(own.grading, UNSCORED);
  const ofTask = await open.json(own.taskGrading, UNSCORED);
  const part = isObject(ofTask) ? valueNamed(ofTask, run.configuration) : undefined;
  if (typeof part === "object" && part !== null) return part;
  const summary = isListed(files, benchmarkOf(run)) ? await open.json(benchmarkOf(run), UNSCORED) : undefined;
  const entry = entriesAbout(run.task, valueAt(summary, "runs"), id).find(
    (each) =>
      firstOf(each, ["configuration", "config"]) === run.configuration &&
      (valueAt(each, "run_number") ?? 1) === (run.repeat ?? 1),
  );
  const misplaced = own.outputs.some(({ name }) => name === GRADING);
  const message = entry
    ? `it has no ${GRADING}, so its grade is that in benchmark.json`
    : `${UNSCORED}: it has no ${GRADING}${misplaced ? "; if the one in its outputs is the grader's, move it up one folder" : ""}`;
  open.warnings.push(warning(message, run.folder));
  return entry;
}

async function sessionOf({ sessions }: RunFiles, open: Opener): Promise<Session | null> {
  try {
    return await readSessions(sessions.filter((file) => open.isSafe(file)));
  } catch (error) {
    if (!(error instanceof SessionError)) throw error;
    open.warnings.push(warning(`the episode is kept without this session: ${error.message}`, error.file));
    return null;
  }
}

async function* read(candidate: Candidate): AsyncGenerator<LogEntry> {
  const [run, files] = [runOf(candidate)!, candidate.listed];
  const { round, task, configuration, repeat } = run;
  const [own, open] = [filesOf(run, files), new Opener(run)];
  const described: unknown[] = [];
  for (const file of own.metadata) described.push(await open.json(file, "the run is kept without this file"));
  const fromMetadata = (names: string[]): unknown =>
    described.map((each) => firstOf(each, names)).find((value) => value !== undefined);

  const grading = await gradingOf(run, own, fromMetadata(["eval_id"]) ?? EVAL_NUMBER.exec(task)?.[1], files, open);
  const original = own.outputs.length === 0 && (await originalOf(run, grading, files));
  if (original) {
    return yield warning(`counted once: it is a copy of ${path.relative(round.folder, original.anchor)}`);
  }
  const { checks, reward, warnings } = gradeOf(grading);
  const timing = await open.json(own.timing, "the run is kept without its time and tokens");
  const session = await sessionOf(own, open);
  const outputs = own.outputs.filter(({ file }) => !(session && own.sessions.includes(file)) && open.isSafe(file));
  const prompt =
    fromMetadata(PROMPTS) ??
    session?.prompt ??
    listedPrompt(run, await open.json(own.evals, "tasks are kept without their prompts"), files);
  const copied = ["timing", "execution_metrics", "result"].map((name) => valueAt(grading, name));
  const { total_tokens, tool_calls, ...costs } = costsIn([timing, ...copied]);
  const changed = await changeOfChecks(run, grading, files);
  const unused = await unusedGrading(run, files, open);

  yield* open.warnings;
  if (unused) yield unused;
  if (grading !== undefined) yield* warnings.map((message) => warning(message, own.grading));
  if (changed) yield warning(changed, own.grading);
  yield {
    kind: "record",
    line: null,
    native: { iteration: round.iteration, task, configuration, repeat, grading, timing, metadata: described[0] },
    run: runAt(round.folder),
    // A run is anchored at another file once it is timed, and again once it is graded.
    attempt: { group: run.folder, order: String([TIMING, GRADING].indexOf(path.basename(run.anchor)) + 1) },
    settings: round.subfolder === null ? undefined : { subfolder: round.subfolder },
    rest: restFrom({ tool_calls: session?.steps.filter((step) => step.tool).length ?? tool_calls }),
    fields: {
      benchmark: skillOf(round.workspace),
      backend: session?.model,
      interface: configuration,
      factors: { iteration: round.iteration },
      task_id: task,
      repeat,
      task: prompt,
      reward,
      checks,
      ...(session && failureOfSession(session)),
      output: (await outputOf(outputs, own.unlisted)) ?? session?.output,
      trajectory: session?.steps,
      metrics: { total_tokens },
      duration_s: costs.duration_s,
      input_tokens: session?.usage.input ?? costs.input_tokens,
      output_tokens: session?.usage.output ?? costs.output_tokens,
      cost_usd: session?.usage.cost ?? costs.cost_usd,
    },
  };
}

export const workspaceImporter: Importer = {
  format: "workspace",
  looksFor: "skill-creator workspaces (TASK/with_skill/grading.json)",

  companions(candidate) {
    const [run, files] = [runOf(candidate), candidate.listed];
    if (!run) return [];
    const { round, around } = run;
    const { grading, taskGrading, timing, metadata, evals, outputs, sessions } = filesOf(run, files);
    // The first run of a round answers for the files that repeat it.
    const isFirst = layoutOf(files).rounds.get(round)![0] === run;
    const summaries = isFirst ? [round.folder, round.workspace].flatMap((folder) => benchmarksIn(files, folder)) : [];
    const all = [
      ...[grading ?? asListed(files, benchmarkOf(run)), taskGrading, timing, metadata.length > 0 ? undefined : evals],
      ...(around ? [GRADING, TIMING].map((name) => listedIn(files, around.folder, name)) : []),
      ...[...metadata, ...sessions, ...outputs.map(({ file }) => file), ...summaries],
    ];
    return [...new Set(all)].filter((file): file is string => file !== undefined && file !== run.anchor);
  },

  recognises: (candidate) => Promise.resolve(runOf(candidate) !== undefined),
  read,
};
