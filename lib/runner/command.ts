import { spawn } from "node:child_process";
import type { Readable } from "node:stream";
import { inMegabytes, MAX_RECORD_CHARS } from "@/lib/import/limits";
import { CUT_MARGIN, endOf } from "@/lib/secrets/mask";
import { UserError } from "@/lib/system/errors";

export interface Call {
  command: readonly string[];
  cwd: string;
  input: string | Readable;
  /** Takes each line of the output as it comes, which is then not kept. */
  onLine?(line: string): void;
  timeoutSeconds: number;
  signal: AbortSignal;
}

export type CallResult =
  { kind: "answered"; stdout: string } | { kind: "failed"; error: string } | { kind: "cancelled" };

/** How long a command has to clean up, such as stopping a container, before it is killed. */
const GRACE_MS = 5000;
const STDERR_KEPT = 2000;
const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** Runs the agent command once, without a shell. Whatever it started has ended by the time this settles. */
export function callCommand({
  command: [program, ...args],
  cwd,
  input,
  onLine,
  timeoutSeconds,
  signal,
}: Call): Promise<CallResult> {
  return new Promise((resolve, reject) => {
    // Its own process group lets one signal reach everything that it starts.
    const child = spawn(program!, args, { cwd, detached: HAS_PROCESS_GROUPS });
    child.on("error", (error: NodeJS.ErrnoException) => {
      const cause =
        error.code === "ENOENT" ? "it was not found" : error.code === "EACCES" ? "it is not executable" : error.message;
      reject(new UserError(`Cannot start the ${onLine ? "environment" : "agent command"} "${program}": ${cause}.`));
    });
    const { pid } = child;
    if (pid === undefined) return;

    const signalGroup = (name: NodeJS.Signals): void => {
      try {
        process.kill(HAS_PROCESS_GROUPS ? -pid : pid, name);
      } catch {
        // Everything in it has already ended.
      }
    };
    let verdict: CallResult | undefined;
    let grace: NodeJS.Timeout | undefined;
    const stop = (why?: CallResult): void => {
      if (grace) return;
      verdict = why;
      signalGroup("SIGTERM");
      grace = setTimeout(() => {
        signalGroup("SIGKILL");
        // A process that left the group could hold the pipes open for ever.
        for (const stream of [child.stdout, child.stderr]) stream.destroy();
      }, GRACE_MS);
    };
    const cancel = (): void => stop({ kind: "cancelled" });
    const timeout = setTimeout(
      () => stop({ kind: "failed", error: `CommandTimeoutError: no answer within ${timeoutSeconds} s` }),
      timeoutSeconds * 1000,
    );
    signal.addEventListener("abort", cancel);

    let [stdout, stderr] = ["", ""];
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (stdout.length + text.length <= MAX_RECORD_CHARS) stdout += text;
      else stop({ kind: "failed", error: `CommandOutputError: it printed more than ${inMegabytes(MAX_RECORD_CHARS)}` });
      if (!onLine || !text.includes("\n")) return;
      const lines = stdout.split("\n");
      stdout = lines.pop()!;
      for (const line of lines) onLine(line);
    });
    child.stderr
      .setEncoding("utf8")
      .on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT - CUT_MARGIN)));
    // A command need not read its input.
    child.stdin.on("error", () => {});
    if (typeof input === "string") child.stdin.end(input);
    else input.pipe(child.stdin);

    child.on("exit", () => stop());
    child.on("close", (code, killedBy) => {
      signalGroup("SIGKILL");
      clearTimeout(timeout);
      clearTimeout(grace);
      signal.removeEventListener("abort", cancel);
      const ending = killedBy ? `killed by ${killedBy}` : `exit code ${code}`;
      const result: CallResult =
        verdict ??
        (code === 0 ? { kind: "answered", stdout } : { kind: "failed", error: `CommandFailedError: ${ending}` });
      resolve(
        result.kind === "failed"
          ? { ...result, error: `${result.error}\n${endOf(stderr, STDERR_KEPT)}`.trim() }
          : result,
      );
    });
  });
}
