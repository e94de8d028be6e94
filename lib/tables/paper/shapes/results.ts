import type { Cells } from "@/lib/analysis/cells";
import { chooseCost } from "@/lib/analysis/metric-choice";
import { merit } from "@/lib/analysis/means";
import { bestRows, isPartial, type ResultRow } from "@/lib/analysis/results";
import { mixedScales } from "@/lib/analysis/reward-scales";
import type { Selection } from "@/lib/analysis/selection";
import { transferRows, type TransferRow } from "@/lib/analysis/transfer";
import {
  compareFactors,
  factorNames,
  factorsKey,
  onlyFactors,
  panelOf,
  withinPanel,
  type Factors,
} from "@/lib/study/condition";
import { compareValues, UNKNOWN } from "@/lib/study/factor";
import type { Metric } from "@/lib/study/metric";
import { findNamed } from "@/lib/study/names";
import { groupBy, mapValues } from "@/lib/system/collections";
import { columnAt, pathOf, type Table } from "@/lib/tables/column";
import { metricColumnOf } from "@/lib/tables/columns";
import { resultMetrics } from "@/lib/tables/definitions/results";
import { displayCell } from "@/lib/tables/formats";
import { commonFactors, formatFactor } from "@/lib/text/condition";
import { formatList, MISSING } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import { boldAmong } from "../by-block";
import {
  baselineName,
  captionOf,
  comparedFamily,
  intervalsSentence,
  settingOf,
  STARS_KEY,
  starsFor,
  testsPhrase,
} from "../captions";
import type { PaperCell, PaperTable } from "../paper-table";
import {
  cellsBehind,
  chosenInOrder,
  conditionOf,
  membersBehind,
  nothingToShow,
  type CaptionedTable,
  type OutputRequest,
} from "../request";
import { meansSample } from "../sample";

/** One section for each combination of the factors that differ within a panel. */
function sectionsOf(
  request: OutputRequest,
  rows: readonly ResultRow[],
): { heading: string; sections: { title: string; rows: ResultRow[] }[] } {
  const { study, compare } = request.selection;
  const within = ({ condition }: ResultRow): Factors => withinPanel(condition, compare.name);
  // A lone number, such as the one library size beside a baseline that has none, is left to the caption.
  const titled = study.factors.filter(({ name, numeric }) => {
    const values = new Set(rows.map((row) => within(row)[name]));
    const isInCaption =
      numeric && values.has(undefined) && rows.every(({ block }) => block[name] === rows[0]!.block[name]);
    return values.size > (isInCaption ? 2 : 1);
  });
  const sorted = rows.toSorted(
    (one, other) =>
      compareFactors(within(one), within(other)) || compareValues(compare.name, one.compared, other.compared),
  );
  const ordered = chosenInOrder(request, sorted, (row) =>
    conditionOf(request.selection, { ...row, block: within(row) }),
  );
  const sections = Array.from(groupBy(ordered, (row) => factorsKey(within(row))).values(), (own) => {
    const factors = onlyFactors(within(own[0]!), (name) => findNamed(titled, name) !== undefined);
    return { title: commonFactors([factors], request.options.names).join(" · "), rows: own };
  });
  return { heading: titled.length === 1 ? titled[0]!.label : "Setting", sections };
}

/** Those that `columns` names, or else one cost. */
function metricsShown({ selection, options }: OutputRequest): Metric[] {
  return options.columns.length > 0
    ? resultMetrics(selection, options)
    : [chooseCost(selection, options.cost) ?? []].flat();
}

const headingOf = ({ kind, short, label }: Metric): string => (kind === "cost" ? short : label);

function meansPhrase(metric: Metric, percent: boolean): string {
  return `mean ${metricPhrase(metric)}${percent ? " (%)" : ""}`;
}

/** The best of a panel in a metric beside the outcome. A mean of only some tasks may have missed the hard ones. */
function bestIn(panel: readonly ResultRow[], metric: Metric): ResultRow[] {
  const whole = panel.filter((row) => !isPartial(row.metrics[metric.name]!, row.outcome));
  return metric.direction ? boldAmong(whole, (row) => merit(row.metrics[metric.name]!.mean, metric)) : [];
}

/** Under another baseline, blocks share the run without skills, whose condition then lacks some of their factors. */
function memberBehind(selection: Selection, row: TransferRow): Cells {
  return membersBehind(selection, [row]).find(({ compared }) => compared === row.compared)!;
}

/** With more metrics than this, a panel's columns may be broken among the parts of a table. */
const MOST_KEPT_TOGETHER = 3;

/** The paper's main table: a row for each compared value in each section, and columns for each panel. */
export default function resultsShape(flat: Table<ResultRow>, request: OutputRequest): CaptionedTable<ResultRow> {
  const { selection, options } = request;
  const { compare, metric } = selection;
  const rows = chosenInOrder(request, flat.rows, ({ condition }) => condition);
  if (rows.length === 0) throw nothingToShow("No selected condition has one of the chosen interfaces.");
  const beside = metricsShown(request);
  const intervals = intervalsSentence(
    request,
    "Brackets",
    rows.map((row) => row.outcome),
  );
  const panelKey = ({ condition }: ResultRow): string => factorsKey(panelOf(condition, compare.name));
  const panels = [...groupBy(rows, panelKey)];
  // The best of those shown.
  const best = new Set(panels.flatMap(([, own]) => (mixedScales(cellsBehind(selection, own)) ? [] : bestRows(own))));
  const differences = chosenInOrder(request, options.marks ? transferRows(selection) : [], (row) =>
    conditionOf(selection, row),
  );
  const tested = differences.filter((row) => row.delta.pHolm !== null);
  const tests = groupBy(tested, (row) => factorsKey(memberBehind(selection, row).condition));
  const stars = mapValues(tests, (own) => starsFor(Math.max(...own.map(({ delta }) => delta.pHolm!))));
  const textAt = (path: string, row: ResultRow): string => displayCell(columnAt(flat, path)!, row);
  const isRanked = (each: Metric, panel: ResultRow[]): boolean =>
    options.columns.length > 0 &&
    !(each.kind === "reward" && mixedScales(cellsBehind(selection, panel).map((cells) => cells.on(each))));
  const bestBeside = beside.map(
    (each) => new Set(panels.flatMap(([, own]) => (isRanked(each, own) ? bestIn(own, each) : []))),
  );
  const cellsOf = (row: ResultRow): PaperCell[] => [
    { text: textAt("reward", row), bold: best.has(row), mark: stars.get(factorsKey(row.condition)) },
    ...(intervals ? [{ text: textAt("reward_low", row) }] : []),
    ...beside.map((each, at) => ({
      text: textAt(pathOf(metricColumnOf(each, () => null)), row),
      bold: bestBeside[at]!.has(row),
    })),
  ];
  const headings = [headingOf(metric), ...(intervals ? ["95% CI"] : []), ...beside.map(headingOf)];
  const grouped = <Item>(items: Item[]): Item[][] =>
    beside.length > MOST_KEPT_TOGETHER
      ? [items.slice(0, -beside.length), ...items.slice(-beside.length).map((item) => [item])]
      : [items];

  const panelFactors = factorNames([panelOf(rows[0]!.condition, compare.name)]);
  const levels = panelFactors.filter((name) => rows.some(({ condition }) => condition[name] !== UNKNOWN));
  const { heading, sections } = sectionsOf(request, rows);
  const table: PaperTable = {
    sectionHeading: heading,
    rowHeading: compare.label,
    groups: panels.flatMap(([, [first]]) => {
      const over = levels.map((name) => formatFactor(name, first!.condition[name]!, options.names));
      return grouped(headings).map((own) => ({ over, headings: own }));
    }),
    sections: sections.map(({ title, rows: own }) => ({
      title,
      rows: Array.from(
        mapValues(
          groupBy(own, (row) => row.compared),
          (across) => groupBy(across, panelKey),
        ),
        ([value, byPanel]) => ({
          name: formatFactor(compare.name, value, options.names),
          cells: panels.flatMap(([key]): (PaperCell[] | null)[] => {
            const row = byPanel.get(key)?.[0];
            return row ? grouped(cellsOf(row)) : grouped(headings).map(() => null);
          }),
        }),
      ),
    })),
  };
  const cells = table.sections.flatMap((section) => section.rows.flatMap((row) => row.cells));
  const percent = rows.every((row) => row.metric.percent);
  const means = formatList([
    meansPhrase(metric, percent),
    ...beside.map((each) =>
      meansPhrase(
        each,
        rows.every((row) => row.metrics[each.name]!.metric.percent),
      ),
    ),
  ]);
  const perEpisode = (beside.at(-1) ?? metric).kind === "cost" ? " per episode" : "";
  const setting = settingOf(
    request,
    rows.map(({ block }) => withinPanel(block, compare.name)),
  );
  const ranked = Array.from(
    groupBy(
      beside.filter((_, at) => bestBeside[at]!.size > 0),
      (each) => movementWords(each).best,
    ),
    ([word, own]) => `the ${word} mean of ${formatList(own.map(metricPhrase))}`,
  );
  const caption = captionOf(request, [
    `M${means.slice(1)}${perEpisode}${setting}.`,
    !percent && rows.some((row) => row.metric.percent) && "Rewards from 0 to 1 are in percent.",
    best.size > 0 &&
      `The ${metric.kind === "reward" ? "best reward" : `${movementWords(metric).best} mean`} for each ${formatList(panelFactors)} is bold.`,
    ranked.length > 0 &&
      `${best.size > 0 ? "So is" : `For each ${formatList(panelFactors)}, bold marks`} ${ranked.join(", and ")}.`,
    intervals,
    tested.length > 0 &&
      `Stars mark a paired difference from ${baselineName(request)} (${STARS_KEY}; ${testsPhrase(
        tested.map((row) => row.delta),
        comparedFamily(request),
      )}).`,
    [...tests.values()].some(({ length }) => length > 1) &&
      "A run that several settings share has the stars of its weakest difference.",
    cells.includes(null) && "An empty cell was not run.",
    cells.some((own) => own?.some(({ text }) => text === MISSING)) && "A dash is unknown.",
    meansSample(request, cellsBehind(selection, rows), beside),
  ]);
  return { table, rows, caption };
}
