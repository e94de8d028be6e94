// The columns that tables share.
import type { Movement } from "@/lib/analysis/pairing";
import type { Selection } from "@/lib/analysis/selection";
import type { Factors } from "@/lib/study/condition";
import type { Estimate, TestedDifference } from "@/lib/study/estimate";
import { ABSENT, builtInFactor, labelOf, plainValue, UNKNOWN, type Factor } from "@/lib/study/factor";
import { blockLink, type PageTarget, type Query } from "@/lib/study/links";
import { COST_NAMES, COSTS, signOf, type Metric } from "@/lib/study/metric";
import { formatFactor } from "@/lib/text/condition";
import { describeDifference, describeMethod, formatInterval } from "@/lib/text/estimate";
import { formatCount, formatP, MISSING } from "@/lib/text/format";
import { formatDelta, formatValue } from "@/lib/text/metric";
import type { CellValue, Column } from "./column";

export function textColumn<Row>(key: string, heading: string | undefined, value: (row: Row) => CellValue): Column<Row> {
  return { key, heading, value };
}

export function numberColumn<Row>(
  key: string,
  heading: string | undefined,
  value: (row: Row) => number | null,
  format: (value: number | null, row: Row) => string = formatCount,
): Column<Row> {
  return { key, heading, value, display: (row) => format(value(row), row), numeric: true };
}

/** Keeps a column from people, though not from JSON and CSV, unless `shown`. */
export function shownIf<Row>(shown: boolean, column: Column<Row>): Column<Row> {
  return shown ? column : { ...column, heading: undefined, pageHeading: undefined };
}

/** Shows a column only when some row has something in it. */
export function ifAny<Row>(rows: readonly Row[], column: Column<Row>): Column<Row> {
  return shownIf(
    rows.some((row) => ![null, UNKNOWN].includes(column.value(row) as string | null)),
    column,
  );
}

/** On a page, the cell opens the tasks behind it. */
export function linked<Row>(column: Column<Row>, link: (row: Row) => PageTarget | null): Column<Row> {
  return { ...column, onPage: (row) => ({ ...column.onPage?.(row), link: link(row) }) };
}

export function factorColumn<Row>(factor: Factor, read: (row: Row) => string | undefined): Column<Row> {
  return {
    key: factor.name,
    group: builtInFactor(factor.name) ? undefined : "factors",
    heading: factor.label,
    value: (row) => plainValue(factor, read(row)),
    display: (row) => ((read(row) ?? ABSENT) === ABSENT ? MISSING : formatFactor(factor.name, read(row)!)),
    numeric: factor.numeric,
  };
}

/** A column for each of these factors, shown to people where some row has a value. */
export function factorColumns<Row>(
  factors: readonly Factor[],
  rows: readonly Row[],
  factorsOf: (row: Row) => Factors | null | undefined,
): Column<Row>[] {
  return factors.map((factor) =>
    ifAny(
      rows,
      factorColumn(factor, (row) => factorsOf(row)?.[factor.name]),
    ),
  );
}

/** What every table starts with: each factor but the compared one. */
export function blockColumns<Row>(
  { study, compare }: Selection,
  rows: readonly Row[],
  factorsOf: (row: Row) => Factors | null | undefined,
): Column<Row>[] {
  const others = study.factors.filter((factor) => factor !== compare);
  return factorColumns(others, rows, factorsOf);
}

/** The row's value of the compared factor, under that factor's name. */
export function comparedColumn<Row extends { compared: string }>({ compare }: Selection): Column<Row> {
  return {
    ...factorColumn<Row>(compare, (row) => row.compared),
    numeric: false,
    onPage: (row) => ({ marker: row.compared }),
  };
}

/** Another value of the compared factor, such as the baseline. */
export function otherColumn<Row>(
  { compare }: Selection,
  key: string,
  heading: string | undefined,
  read: (row: Row) => string,
): Column<Row> {
  return { ...factorColumn(compare, read), key, group: undefined, heading, numeric: false };
}

/** `KEY`, `KEY_low` and `KEY_high`. People read the two ends in one column. */
export function estimateColumns<Row>(
  key: string,
  heading: string,
  estimate: (row: Row) => Estimate | null,
  format: (value: number | null, row: Row) => string,
): [mean: Column<Row>, interval: Column<Row>, high: Column<Row>] {
  const interval = (row: Row): string =>
    estimate(row) ? formatInterval(estimate(row)!, (end) => format(end, row)) : MISSING;
  return [
    numberColumn(key, heading, (row) => estimate(row)?.mean ?? null, format),
    {
      ...numberColumn<Row>(`${key}_low`, "95% CI", (row) => estimate(row)?.low ?? null),
      display: interval,
      onPage: (row) => ({ muted: true, title: estimate(row) ? describeMethod(estimate(row)!) : undefined }),
    },
    numberColumn(`${key}_high`, undefined, (row) => estimate(row)?.high ?? null),
  ];
}

interface Measured {
  metric: Metric;
}

export const onScale = (value: number | null, row: Measured): string => formatValue(value, row.metric);

/** The mean of the outcome. Its keys are `reward…` whatever the metric, which the key `metric` names. */
export function outcomeColumns<Row extends Measured & { outcome: Estimate }>(
  { metric }: Pick<Selection, "metric">,
  link: (row: Row) => PageTarget | null = () => null,
): Column<Row>[] {
  const [mean, ...interval] = estimateColumns<Row>("reward", metric.label, (row) => row.outcome, onScale);
  return [linked(mean, link), ...interval, textColumn("method", undefined, (row) => row.outcome.method)];
}

/** The mean of a metric that is not the outcome. A cost has its own key, and the others are nested in `metrics`. */
export function metricColumnOf<Row>(
  metric: Metric,
  value: (row: Row) => number | null,
  scale: (row: Row) => Metric = () => metric,
): Column<Row> {
  const column = numberColumn<Row>(metric.name, metric.label, value, (mean, row) => formatValue(mean, scale(row)));
  return { ...column, group: metric.kind === "cost" ? undefined : "metrics" };
}

/** The metrics that JSON and CSV give beside the outcome: every cost, the user's own, and the reward if it is not that. */
export function metricsBeside({ study, metric }: Selection): Metric[] {
  const others = study.metrics.filter(({ kind }) => kind === "own" || (kind === "reward" && metric.kind !== "reward"));
  return [...COST_NAMES.map((name) => COSTS[name]), ...others];
}

/** A paired difference with its interval, tests and verdict. */
export function differenceColumns<Row extends Measured & { delta: TestedDifference }>(): Column<Row>[] {
  const format = (value: number | null, row: Row): string => formatDelta(value, row.metric);
  const [change, ...interval] = estimateColumns<Row>("delta", "Change", (row) => row.delta, format);
  return [
    {
      ...change,
      onPage: ({ delta, metric }) => ({
        delta,
        title: `${describeDifference(delta, metric)}\n${describeMethod(delta)}`,
      }),
    },
    ...interval,
    numberColumn("p", "p", (row) => row.delta.p, formatP),
    {
      ...numberColumn<Row>("p_holm", "Adjusted p", (row) => row.delta.pHolm, formatP),
      onPage: ({ delta }) => ({ title: `Before adjustment: ${formatP(delta.p)}\n${describeMethod(delta)}` }),
    },
    textColumn("verdict", "Verdict", (row) => row.delta.verdict),
    textColumn("method", undefined, (row) => row.delta.method),
  ];
}

/** A number about help or harm, which is unknown while the metric has no direction. */
export function directedColumn<Row>({ metric }: Selection, column: Column<Row>): Column<Row> {
  return metric.direction ? column : { ...shownIf(false, column), value: () => null };
}

/**
 * The paired tasks, and how many of them moved each way. Without repeats `helped` and `hurt` are the whole counts
 * again, so people see only those. `tasksOf` is the list of a row's tasks.
 */
export function movementColumns<Row extends Movement & { delta: Estimate }>(
  selection: Selection,
  rows: readonly Row[],
  tasksOf: (row: Row) => PageTarget | null,
): Column<Row>[] {
  const [rising, falling] =
    signOf(selection.metric) > 0 ? (["helped", "hurt"] as const) : (["hurt", "helped"] as const);
  const same =
    selection.metric.direction !== null && rows.every((row) => row[rising] === row.rose && row[falling] === row.fell);
  const listing = (pattern: string) => (row: Row) => {
    const target = tasksOf(row);
    return target && { ...target, query: { ...target.query, pattern } };
  };
  const shares = (key: "helped" | "hurt"): Column<Row> => {
    const column = directedColumn(
      selection,
      numberColumn<Row>(key, labelOf(key), (row) => row[key]),
    );
    return same ? linked(column, listing(key)) : column;
  };
  return [
    linked(
      numberColumn("tasks", "Tasks", (row) => row.delta.n),
      listing("paired"),
    ),
    shownIf(
      !same,
      linked(
        numberColumn("rose", "Rose", (row) => row.rose),
        listing(rising),
      ),
    ),
    shownIf(
      !same,
      linked(
        numberColumn("fell", "Fell", (row) => row.fell),
        listing(falling),
      ),
    ),
    shares("helped"),
    shares("hurt"),
  ];
}

/** A row's tasks, under its value of the compared factor. */
export function tasksLink(row: { block: Factors; compared: string }, query: Query = {}): PageTarget {
  return blockLink("tasks", row.block, { interface: row.compared, ...query });
}

/** Those shown in the order asked for. Where that is the usual order, the hidden ones keep their places among them. */
export function inColumnOrder(shown: readonly Metric[], hidden: readonly Metric[]): Metric[] {
  const placeOf = ({ name }: Metric): number => (COST_NAMES as readonly string[]).indexOf(name) >>> 0;
  const isUsual = shown.every((metric, at) => at === 0 || placeOf(shown[at - 1]!) <= placeOf(metric));
  const all = [...shown, ...hidden];
  return isUsual ? all.sort((left, right) => placeOf(left) - placeOf(right)) : all;
}
