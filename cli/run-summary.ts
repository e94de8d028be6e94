import type { Prepared, RunReport } from "@/lib/runner/run";
import { factorsKey, type Condition } from "@/lib/study/condition";
import type { Column } from "@/lib/tables/column";
import { formatTable } from "@/lib/tables/formats";
import { counted, formatNumber } from "@/lib/text/format";

interface Row {
  condition: Condition;
  runs: number;
  pending: number;
  tokens: number;
  largest: number;
}

const count = (key: string, heading: string, value: (row: Row) => number): Column<Row> => ({
  key,
  heading,
  value,
  display: (row) => formatNumber(value(row)),
  numeric: true,
});

const COLUMNS: Column<Row>[] = [
  { key: "backend", heading: "Backend", value: (row) => row.condition.backend },
  { key: "source", heading: "Source", value: (row) => row.condition.source ?? null },
  { key: "library_size", heading: "Library", value: (row) => row.condition.library_size ?? null, numeric: true },
  { key: "variant", heading: "Variant", value: (row) => row.condition.variant ?? null },
  { key: "interface", heading: "Interface", value: (row) => row.condition.interface },
  count("runs", "Runs", (row) => row.runs),
  count("pending", "To run", (row) => row.pending),
  count("largest_context", "Largest context", (row) => row.largest),
  count("context_tokens", "Context tokens to send", (row) => row.tokens),
];

/** What a run would do, by condition and in all. */
export function describeRun({ jobs, pending }: Prepared): string {
  const rows = new Map<string, Row>();
  const waiting = new Set(pending);
  for (const job of jobs) {
    const key = factorsKey(job.condition);
    const row = rows.get(key) ?? { condition: job.condition, runs: 0, pending: 0, tokens: 0, largest: 0 };
    rows.set(key, row);
    row.runs++;
    row.largest = Math.max(row.largest, job.exposure.tokens);
    if (!waiting.has(job)) continue;
    row.pending++;
    row.tokens += job.exposure.tokens;
  }
  const tokens = pending.reduce((sum, job) => sum + job.exposure.tokens, 0);
  const hasVariants = jobs.some(({ condition }) => condition.variant !== undefined);
  const columns = COLUMNS.filter(({ key }) => key !== "variant" || hasVariants);
  return [
    formatTable({ columns, rows: [...rows.values()] }, "text").trimEnd(),
    "",
    `${formatNumber(pending.length)} of ${counted(jobs.length, "run")} to do, with ${counted(tokens, "context token")}.`,
    "That counts each context once. An agent that resends it at every step pays for it at every step.",
  ].join("\n");
}

/** What became of the episodes of each text that has since been edited. */
export function describeEarlier({ earlier }: Prepared): string[] {
  return earlier.map(
    ({ factor, was, now }) =>
      `The skill text has changed. Episodes of the earlier text stay in the log as ${factor} ${was}; the present text is ${now}.`,
  );
}

/** Why a run has calls left, and how to go on. */
export function describeStop({ stopped, left }: RunReport): string {
  const toDo = `${counted(left, "run")} to do`;
  if (!stopped) return `Stopped with ${toDo}. The same command resumes.`;
  if (stopped.by === "failures") return `${stopped.message}\nThat leaves ${toDo}. Mend the cause, then run it again.`;
  return stopped.by === "budget"
    ? `Stopped at the token budget, with ${counted(stopped.tokens, "token")} spent and ${toDo}. Raise --token-budget to go on.`
    : `Stopped with ${toDo}: the agent reports no input_tokens or output_tokens, so --token-budget cannot be kept.`;
}

/** `40 s`, `12 min`, `3.5 h`. */
export function roughDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${formatNumber(seconds / 3600, 1)} h`;
}
