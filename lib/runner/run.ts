import { setMaxListeners } from "node:events";
import path from "node:path";
import { lock } from "proper-lockfile";
import { FailureStreak } from "@/lib/llm/failure-streak";
import { loadTokenCounter } from "@/lib/llm/tokens";
import type { Policy } from "@/lib/study/policy";
import { SKILL_VERSION, VARIANT } from "@/lib/study/variant";
import { getOrSet } from "@/lib/system/collections";
import { isUserError, UserError } from "@/lib/system/errors";
import { makeFolder } from "@/lib/system/make-folder";
import { callCommand, type CallResult } from "./command";
import { recordOf, requestOf } from "./episode";
import { readTasks } from "./inputs";
import { checkSize, jobsOf, type Job } from "./jobs";
import { loadLibraries, type LibraryOptions } from "./libraries";
import { candidatesKey, RunLog } from "./log";
import type { Plan } from "./plan";
import {
  logFileOf,
  progressOf,
  readLogs,
  relabelling,
  variantLabel,
  versionsOf,
  type Logs,
  type Progress,
} from "./progress";
import { retrieveAll, type Retrieved, type Settled } from "./retrieve";

export interface RunOptions extends LibraryOptions {
  policy: Policy | null;
  /** Run again the calls that left an unscored episode. */
  retryUnscored: boolean;
}

/** All the calls of a plan, and those that its log still lacks. */
export interface Prepared {
  jobs: Job[];
  pending: Job[];
  /** The texts that the log has episodes of and that have since changed, each as a factor's value. */
  earlier: { factor: string; was: string; now: string }[];
}

/** Reads and checks everything that a run needs, and writes only cards. */
export async function prepareRun(plan: Plan, options: RunOptions): Promise<Prepared> {
  const { limit, shard } = plan;
  // All the conditions of a task go to one shard, so that each shard's log is paired.
  const tasks = (await readTasks(plan))
    .slice(0, limit)
    .filter((_, at) => !shard || at % shard.count === shard.index - 1);
  checkSize(plan, tasks.length);
  const libraries = await loadLibraries(plan, options);
  const logs = await readLogs(plan);
  const ids = new Set(libraries.flatMap(({ cards, without }) => [...cards.map(({ id }) => id), ...without]));
  const retrieved: Retrieved[] = [];
  for (const library of libraries) {
    const settled: Settled = (source, size, taskId) =>
      [library.version, undefined]
        .flatMap((version) => logs.all.map((log) => log.candidates.get(candidatesKey(version, source, size, taskId))))
        .find(Boolean);
    retrieved.push(...(await retrieveAll(plan, library, ids, tasks, settled)));
  }
  const jobs = jobsOf(plan, tasks, retrieved, options.policy, await loadTokenCounter());

  const versions = versionsOf(jobs);
  const earlier = new Map<string, Prepared["earlier"][number]>();
  for (const entry of logs.own.entries) {
    const now = versions.get(entry.variant);
    if (now === undefined || entry.version === undefined || entry.version === now) continue;
    const was = variantLabel(entry, versions) ?? entry.version;
    earlier.set(was, {
      factor: entry.variant === undefined ? SKILL_VERSION : VARIANT,
      was,
      now: entry.variant ?? now,
    });
  }
  return { jobs, pending: progressOf(jobs, logs, options.retryUnscored).pending, earlier: [...earlier.values()] };
}

export interface RunEvents {
  /** Stops the run. Calls in flight are ended and not logged. */
  signal: AbortSignal;
  /** The time in milliseconds. */
  now(): number;
  onEpisode(job: Job, failure: string | null): void;
}

export interface RunReport {
  ran: number;
  failed: number;
  /** The plan's calls that are still missing from the log, and those in it without a score. */
  left: number;
  unscored: number;
  /** Why the run ended itself early. */
  stopped?: { by: "failures"; message: string } | { by: "budget"; tokens: number } | { by: "uncounted" };
}

/** A run that was killed cannot release its lock, which counts as abandoned after this long without a refresh. */
const LOCK_STALE_MS = 4000;

async function lockLog(file: string, tries = 12): Promise<() => Promise<void>> {
  makeFolder(path.dirname(file));
  const retries = { retries: tries, factor: 1, minTimeout: 500 };
  // A machine that sleeps misses refreshes, which is no reason to end its run.
  const options = { realpath: false, stale: LOCK_STALE_MS, update: 1000, retries, onCompromised: () => {} };
  return lock(file, options).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ELOCKED" ? new UserError(`Another run is writing to ${file}.`) : error;
  });
}

async function agentOf(plan: Plan): Promise<(job: Job, context: string, signal: AbortSignal) => Promise<CallResult>> {
  if (plan.agent) return (await import("./agent/agent")).builtInAgent(plan, plan.agent);
  return (job, context, signal) =>
    callCommand({
      command: plan.command!,
      cwd: plan.folder,
      input: `${JSON.stringify(requestOf(job, context, plan))}\n`,
      timeoutSeconds: plan.timeout_s,
      signal,
    });
}

const roundOf = ({ task, repeat }: Job): string => `${repeat} ${task.id}`;

async function runJobs(
  plan: Plan,
  { pending, done }: Progress,
  log: RunLog,
  { signal: asked, now, onEpisode }: RunEvents,
): Promise<Pick<RunReport, "ran" | "failed" | "stopped">> {
  const broken = new AbortController();
  const signal = AbortSignal.any([asked, broken.signal]);
  setMaxListeners(0, signal);
  const play = await agentOf(plan);
  const report: Pick<RunReport, "ran" | "failed" | "stopped"> = { ran: 0, failed: 0 };
  // For each backend, or one that works would hide another that never does.
  const streaks = new Map<string, FailureStreak>();
  let tokens = [...done.values()].reduce((sum, entry) => sum + (entry.tokens ?? 0), 0);
  let uncounted = false;
  let round = "";

  /** A budget ends the run only between tasks, so that every task in the log has all its conditions. */
  const mayStart = (job: Job): boolean => {
    if (plan.tokenBudget !== undefined && roundOf(job) !== round) {
      if (tokens >= plan.tokenBudget) report.stopped ??= { by: "budget", tokens };
      else if (uncounted) report.stopped ??= { by: "uncounted" };
    }
    round = roundOf(job);
    return !signal.aborted && !report.stopped;
  };
  const queue = pending.values();
  const work = async (): Promise<void> => {
    for (const job of queue) {
      if (!mayStart(job)) return;
      const context = job.exposure.render();
      const started = now();
      const result = await play(job, context, signal);
      if (result.kind === "cancelled") return;
      const seconds = Math.round(now() - started) / 1000;
      const { record, failure } = recordOf(job, result, log.contextField(context, job.exposure.hash), seconds);
      const entry = log.append(record);
      tokens += entry.tokens ?? 0;
      uncounted ||= entry.tokens === null && !record.error;
      report.ran++;
      const streak = getOrSet(streaks, job.condition.backend, () => new FailureStreak());
      if (failure === null) streak.succeeded();
      else {
        report.failed++;
        const message = streak.failed(failure.kind, failure.message);
        if (message) report.stopped ??= { by: "failures", message };
      }
      onEpisode(job, failure?.message ?? null);
    }
  };
  await Promise.all(
    Array.from({ length: plan.concurrency }, () => work().catch((error: unknown) => broken.abort(error))),
  );
  broken.signal.throwIfAborted();
  return report;
}

/** A pilot's or another shard's log may still call an earlier text by its variant's name. One that is in use is skipped. */
async function relabelOthers(jobs: Job[], { own, all }: Logs): Promise<void> {
  const nothingNew: Progress = { pending: [], done: new Map(), retried: new Set() };
  for (const { file } of all.filter((log) => log !== own && relabelling(jobs, log, nothingNew).size > 0)) {
    const release = await lockLog(file, 0).catch((error: unknown) =>
      isUserError(error) ? null : Promise.reject(error),
    );
    if (!release) continue;
    try {
      const log = await RunLog.read(file, []);
      log.rewrite(log.entries, relabelling(jobs, log, nothingNew));
    } finally {
      await release();
    }
  }
}

/** Makes the calls that the log lacks. A finished log is in the plan's order, however its calls were interleaved. */
export async function executeRun(
  plan: Plan,
  jobs: Job[],
  retryUnscored: boolean,
  events: RunEvents,
): Promise<RunReport> {
  const release = await lockLog(logFileOf(plan));
  try {
    // Read again under the lock, in case another run has added to it.
    const logs = await readLogs(plan);
    const log = logs.own;
    const progress = progressOf(jobs, logs, retryUnscored);
    log.mend();
    log.rewrite(
      log.entries.filter((entry) => !progress.retried.has(entry)),
      relabelling(jobs, log, progress),
    );
    await relabelOthers(jobs, logs);
    const { stopped, ...counts } = await runJobs(plan, progress, log, events);

    const { done } = progressOf(jobs, { own: log, all: [log] }, false);
    const places = new Map([...done.values()].map((entry, place) => [entry, place]));
    const left = progress.pending.length - counts.ran;
    const unscored = [...done.values()].filter((entry) => entry.unscored).length;
    if (left === 0 && plan.limit === undefined) {
      log.rewrite(log.entries.toSorted((a, b) => (places.get(a) ?? -1) - (places.get(b) ?? -1)));
    }
    return { ...counts, left, unscored, ...(left > 0 && stopped && { stopped }) };
  } finally {
    await release().catch(() => {});
  }
}
