import type { Metric } from "@/lib/study/metric";
import { digitsOf } from "@/lib/text/metric";
import type { Table } from "../column";
import type { OutputOptions } from "./options";

export type Notation = Pick<OutputOptions, "digits" | "scale">;

/** A metric that prints as the options ask. It is only for printing, since estimates also read `percent`. */
export function inNotation(metric: Metric, { digits, scale }: Notation): Metric {
  const { kind, unit, range } = metric;
  const isShare = metric.percent || (kind === "own" && unit === null && !!range && range.min >= 0 && range.max <= 1);
  if (!isShare || scale === undefined) return digits === undefined ? metric : { ...metric, digits };
  const percent = scale === "percent";
  return { ...metric, percent, digits: digits ?? digitsOf({ ...metric, percent: true }) + (percent ? 0 : 2) };
}

/** A cost beside the outcome keeps its compact form, such as `4.2K`. */
function besideInNotation(metric: Metric, notation: Notation): Metric {
  return metric.kind === "cost" ? metric : inNotation(metric, notation);
}

interface Measured {
  metric?: Metric;
  metrics?: Record<string, { metric: Metric }>;
}

/** Columns print a number by its row's metric, so this sets the digits and scale of any table. */
export function tableInNotation<Row>(table: Table<Row>, notation: Notation): Table<Row> {
  const rows = table.rows.map((row): Row => {
    const { metric, metrics } = row as Measured;
    if (!metric) return row;
    const beside = Object.entries(metrics ?? {}).map(([name, mean]) => [
      name,
      { ...mean, metric: besideInNotation(mean.metric, notation) },
    ]);
    return { ...row, metric: inNotation(metric, notation), ...(metrics && { metrics: Object.fromEntries(beside) }) };
  });
  return { ...table, rows };
}
