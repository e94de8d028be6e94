import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { formatNumber } from "@/lib/text/format";
import { BUILT_CLI } from "@/lib/testing/server";

export interface Usage {
  ms: number;
  /** User and system time, of all threads. */
  cpuMs: number;
  peakBytes: number;
}

// Threads and child processes inherit this, and must not report.
const REPORT_PEAK = `data:text/javascript,${encodeURIComponent(`
  import { writeSync } from "node:fs";
  import { isMainThread } from "node:worker_threads";
  if (isMainThread && process.ppid === ${process.pid}) {
    process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));
  }`)}`;

/** Runs a Node program to its end. */
export async function timeNode(
  args: string[],
  node: string = process.execPath,
  env: NodeJS.ProcessEnv = process.env,
): Promise<Usage> {
  const started = performance.now();
  const child = spawn(node, ["--import", REPORT_PEAK, ...args], { env, stdio: ["ignore", "ignore", "pipe", "pipe"] });
  const [stderr, used, [code]] = await Promise.all([
    text(child.stderr!),
    text(child.stdio[3] as Readable),
    once(child, "close"),
  ]);
  if (code !== 0) throw new Error(`${args.join(" ")} exited with ${code}:\n${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(used) as NodeJS.ResourceUsage;
  return { ms: performance.now() - started, cpuMs: (userCPUTime + systemCPUTime) / 1000, peakBytes: maxRSS * 1024 };
}

export const timeCli = (...args: string[]): Promise<Usage> => timeNode([BUILT_CLI, ...args]);

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export const median = (values: readonly number[]): number =>
  values.toSorted((left, right) => left - right)[values.length >> 1]!;

export async function repeated<Result>(times: number, work: (round: number) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let round = 0; round < times; round++) results.push(await work(round));
  return results;
}

export function bytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, file) => sum + statSync(path.join(file.parentPath, file.name)).size, 0);
}

/** Null where there is no /proc. */
export function peakBytesOf(pid: number): number | null {
  return process.platform === "linux"
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))![1]) * 1024
    : null;
}

export const showMs = (ms: number): string =>
  ms < 1000 ? `${formatNumber(ms)} ms` : `${formatNumber(ms / 1000, ms < 10_000 ? 2 : 1)} s`;

export function showBytes(bytes: number | null): string {
  if (bytes === null) return formatNumber(null);
  return bytes < 1e6 ? `${formatNumber(bytes / 1e3)} kB` : `${formatNumber(bytes / 1e6, bytes < 1e7 ? 1 : 0)} MB`;
}

export const ROUNDS = 3;

/** Fails on a refusal, or on an answer without `holding`, so that a fast error is never taken for a fast answer. */
export async function fetchText(url: string, holding = "", init?: RequestInit): Promise<string> {
  const response = await fetch(url, init);
  const body = await response.text();
  if (!response.ok || !body.includes(holding)) {
    throw new Error(`${url} answered ${response.status}: ${body.slice(0, 200)}`);
  }
  return body;
}
