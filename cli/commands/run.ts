import { existsSync } from "node:fs";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { counted, formatNumber } from "@/lib/text/format";
import type { Job } from "@/lib/runner/jobs";
import type { Plan, Portion } from "@/lib/runner/plan";
import type { Prepared, RunReport } from "@/lib/runner/run";
import { amountOption, countOption } from "../count-option";
import { experimentOf } from "../options";
import { print, progressLine, say } from "../terminal";

interface Options extends Portion {
  dryRun?: boolean;
  retryUnscored?: boolean;
  concurrency?: number;
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const FAILURES_SHOWN = 10;
const INTERRUPTED = 130;
/** How long an abandoned request may keep the process alive after the run. */
const LINGER_MS = 1000;

function shardOption(text: string): Portion["shard"] {
  const [, index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It must be I/N with I from 1 to N, such as 2/8.");
}

/** `skillalign` in a plan means this very program, which need not be on the PATH. */
function resolveCommand([program, ...args]: string[]): string[] {
  return [
    ...(program === "skillalign" ? [process.execPath, ...process.execArgv, process.argv[1]!] : [program!]),
    ...args,
  ];
}

async function execute(plan: Plan, { jobs, pending }: Prepared, retryUnscored: boolean): Promise<RunReport> {
  const [{ executeRun }, { roughDuration }, { masked }] = await Promise.all([
    import("@/lib/runner/run"),
    import("../run-summary"),
    import("@/lib/secrets/mask"),
  ]);
  const stopping = new AbortController();
  const stop = (): void => {
    stopping.abort();
    say("Stopping the agent…");
  };
  // The commands have process groups of their own, so the terminal's Ctrl-C reaches only this one.
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  // When the terminal has gone, a failed write must not end this process before its children.
  process.stderr.on("error", () => {});

  const show = progressLine();
  const started = performance.now();
  let [done, failed] = [0, 0];
  const onEpisode = ({ task, condition }: Job, failure: string | null): void => {
    if (failure !== null && ++failed <= FAILURES_SHOWN) {
      void masked(failure).then((text) => say(`${task.id} under ${condition.interface}: ${text}`));
    }
    const secondsLeft = ((performance.now() - started) / 1000 / ++done) * (pending.length - done);
    const failures = failed > 0 ? `, ${formatNumber(failed)} failed` : "";
    show(
      `${formatNumber(done)} of ${counted(pending.length, "run")}${failures}; about ${roughDuration(secondsLeft)} left`,
    );
  };
  return executeRun(plan, jobs, retryUnscored, { signal: stopping.signal, now: () => performance.now(), onEpisode });
}

async function run(
  file: string,
  { dryRun, retryUnscored = false, concurrency, ...portion }: Options,
  command: Command,
): Promise<void> {
  const [{ readPlan }, { prepareRun }, { logFileOf }, summary] = await Promise.all([
    import("@/lib/runner/plan"),
    import("@/lib/runner/run"),
    import("@/lib/runner/progress"),
    import("../run-summary"),
  ]);
  const given = await readPlan(file);
  const plan: Plan = {
    ...given,
    ...portion,
    command: given.command && resolveCommand(given.command),
    environment: given.environment && resolveCommand(given.environment),
    concurrency: concurrency ?? given.concurrency,
  };
  const policy =
    plan.policy === undefined
      ? null
      : await (await import("@/lib/views/policy/named")).policyNamed(await experimentOf(command), plan.policy);
  const prepared = await prepareRun(plan, {
    policy,
    retryUnscored,
    dryRun,
    warn: say,
    makeCards: async (request) => (await import("@/lib/actions/cards/make-cards")).makeCards(request),
  });
  if (prepared.jobs.length === 0) return say("This shard has no tasks: there are more shards than tasks.");
  if (prepared.pending.length > 0) summary.describeEarlier(prepared).forEach(say);
  if (dryRun) return print(summary.describeRun(prepared));

  const log = path.relative(".", logFileOf(plan));
  // The shards' logs are one study only when they are read together.
  const results = plan.shard || (!existsSync(log) && prepared.pending.length === 0) ? path.dirname(log) : log;
  if (prepared.pending.length > 0) {
    say(
      `${formatNumber(prepared.pending.length)} of ${counted(prepared.jobs.length, "run")} to do, ${plan.concurrency} at a time, into ${log}.`,
    );
  }
  const report = await execute(plan, prepared, retryUnscored);
  const { ran, failed, left, unscored, stopped } = report;
  if (left > 0) say(await (await import("@/lib/secrets/mask")).masked(summary.describeStop(report)));
  else {
    say(
      `${ran > 0 ? `Ran ${counted(ran, "episode")}` : "Every run is already done"}. See the results with: skillalign view ${results}`,
    );
  }
  if (unscored > 0) {
    say(
      `${counted(unscored, "episode")} of this plan ${unscored === 1 ? "has" : "have"} no score; --retry-unscored runs them again.`,
    );
  }
  process.exitCode = stopped?.by === "failures" ? 2 : left > 0 && !stopped ? INTERRUPTED : Number(failed + left > 0);
  setTimeout(() => process.exit(), LINGER_MS).unref();
}

export function runCommand(): Command {
  return new Command("run")
    .description("run your agent on each task under each interface, with the candidate skills held fixed")
    .argument("<plan>", "a plan.yaml")
    .option("--dry-run", "print the number of runs and their context tokens, and run nothing")
    .option("--retry-unscored", "run again the episodes that have no score, such as crashes and timeouts")
    .option("--concurrency <n>", "episodes at once, instead of the plan's number", countOption)
    .option("--limit <n>", "run only the first n tasks, under every condition, as a pilot", amountOption)
    .option("--token-budget <n>", "start no further task once the plan's episodes have used n tokens", amountOption)
    .option("--shard <i/n>", "run every nth task from the ith, into a log of its own", shardOption)
    .action(run);
}
