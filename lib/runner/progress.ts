// Which of a plan's calls its logs already hold, and what becomes of the episodes of an earlier text.
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { earlierLabel } from "@/lib/study/variant";
import { UserError } from "@/lib/system/errors";
import type { Job } from "./jobs";
import { RunLog, type Entry, type Patch } from "./log";
import type { Plan } from "./plan";

/** The log that this run writes, and the plan's others: those of its other shards, or of a run without any. */
export interface Logs {
  own: RunLog;
  all: RunLog[];
}

export function logFileOf({ output, shard }: Plan): string {
  return shard ? output.replace(/\.jsonl$/, `.shard-${shard.index}-of-${shard.count}.jsonl`) : output;
}

export async function readLogs(plan: Plan): Promise<Logs> {
  const remembered = plan.sources.filter(({ type }) => type === "embeddings").map(({ name }) => name);
  const own = await RunLog.read(logFileOf(plan), remembered);
  const all = [own];
  const folder = path.dirname(plan.output);
  for (const name of existsSync(folder) ? readdirSync(folder).sort() : []) {
    const file = path.join(folder, name);
    const isOfPlan = file === plan.output || file.replace(/\.shard-\d+-of-\d+(?=\.jsonl$)/, "") === plan.output;
    if (isOfPlan && file !== own.file) all.push(await RunLog.read(file, remembered));
  }
  return { own, all };
}

export interface Progress {
  pending: Job[];
  /** The episode that stands for each of the other calls. */
  done: Map<Job, Entry>;
  /** Unscored episodes of this run's log that are to be made again. */
  retried: Set<Entry>;
}

/** How a call now differs from the one that was logged under its name, and what to do about it. */
function changeIn({ exposure, task }: Job, entry: Entry): string | null {
  if (entry.contextHash !== exposure.hash) {
    return (
      "other skill text than the plan now gives. One condition must not mix the two: " +
      "restore the candidates or the view, or give the source or the interface another name."
    );
  }
  return entry.setupHash === task.setup
    ? null
    : "another prompt, other checks or another agent than the plan now gives. Restore them, or name another benchmark to start afresh.";
}

export function progressOf(jobs: Job[], { own, all }: Logs, retryUnscored: boolean): Progress {
  const logged = new Map(
    all.toReversed().flatMap((log) => log.entries.map((entry) => [entry.key + (entry.version ?? ""), { log, entry }])),
  );
  const progress: Progress = { pending: [], done: new Map(), retried: new Set() };
  for (const job of jobs) {
    // An episode from before logs had versions is known by its context alone.
    const found = logged.get(job.key + (job.library?.version ?? "")) ?? logged.get(job.key);
    if (!found) {
      progress.pending.push(job);
      continue;
    }
    const { log, entry } = found;
    const change = changeIn(job, entry);
    // A failure under settings that have since been mended is not worth keeping.
    if (log === own && entry.unscored && (retryUnscored || change)) {
      progress.retried.add(entry);
      progress.pending.push(job);
    } else if (change) {
      throw new UserError(
        `${log.file}:${entry.line}: "${job.task.id}" was run under ${job.condition.interface} with ${change}`,
      );
    } else progress.done.set(job, entry);
  }
  return progress;
}

/** The version of each variant that is now tested. */
export function versionsOf(jobs: Job[]): Map<string | undefined, string> {
  return new Map(jobs.flatMap(({ library }) => (library ? [[library.variant, library.version]] : [])));
}

/** A variant's name stands for its present text alone, so that two variants can be compared by name. */
export function variantLabel({ variant, version }: Entry, now: ReturnType<typeof versionsOf>): string | undefined {
  return variant === undefined || now.get(variant) === version ? variant : earlierLabel(variant, version!);
}

/** What must change in the labels of a log's episodes before this run adds to it. */
export function relabelling(jobs: Job[], log: RunLog, { pending, done }: Progress): Map<Entry, Patch> {
  const now = versionsOf(jobs);
  const patches = new Map<Entry, Patch>();
  for (const entry of log.entries) {
    const label = now.has(entry.variant) ? variantLabel(entry, now) : entry.label;
    if (label !== entry.label) patches.set(entry, { variant: label });
  }
  for (const [{ library }, entry] of pending.length > 0 ? done : []) {
    if (library && entry.version === undefined) patches.set(entry, { version: library.version });
  }
  return patches;
}
