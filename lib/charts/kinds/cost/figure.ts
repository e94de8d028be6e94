import { costPanels, withFrontier, type CostRow } from "@/lib/analysis/cost";
import { chooseCost } from "@/lib/analysis/metric-choice";
import type { CaptionedChart } from "@/lib/charts/chart";
import { factorsKey, panelOf, withinPanel } from "@/lib/study/condition";
import { COSTS } from "@/lib/study/metric";
import { groupBy } from "@/lib/system/collections";
import {
  captionOf,
  comparedName,
  intervalsSentence,
  settingOf,
  type CaptionSentence,
} from "@/lib/tables/paper/captions";
import { cellsBehind, chosenInOrder, nothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { meansSample } from "@/lib/tables/paper/sample";
import { formatList } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { brokenAxis } from "./axis-break";
import { costChart } from "./build";
import type { CostChart } from "./chart";

function referencesSentence(request: OutputRequest, rows: readonly CostRow[]): CaptionSentence {
  const free = rows.filter(({ cost }) => !cost.mean);
  if (free.length === 0) return null;
  const why = free.every(({ cost }) => cost.mean === 0) ? "zero" : "zero or unknown";
  const values = [...new Set(free.map(({ compared }) => compared))];
  if (rows.every(({ cost, compared }) => !cost.mean || !values.includes(compared))) {
    return `Dashed lines mark ${formatList(values.map((value) => comparedName(request, value)))}, whose cost is ${why}.`;
  }
  const others = free.map(({ condition }) => withinPanel(condition, request.selection.compare.name));
  return `Dashed lines mark the conditions whose cost is ${why}${settingOf(request, others)}.`;
}

export default function costFigure(request: OutputRequest): CaptionedChart<CostChart> {
  const { selection, options } = request;
  const { compare, metric } = selection;
  const cost = chooseCost(selection, options.cost);
  const scored = (cost ? costPanels(selection, cost).flat() : []).filter((row) => row.outcome.n > 0);
  const shown = chosenInOrder(request, scored, ({ condition }) => condition);
  // Leaving an interface out can put another on the frontier.
  const panels = [...groupBy(shown, ({ condition }) => factorsKey(panelOf(condition, compare.name))).values()]
    .map(withFrontier)
    .filter((own) => own.some((row) => row.cost.mean));
  const chart = cost && costChart(selection, panels, cost);
  if (!chart) {
    const costs = Object.keys(COSTS).filter((name) => name !== metric.name);
    throw nothingToShow(`The cost figure needs scored episodes with one of: ${costs.join(", ")}.`);
  }
  const rows = panels.flat();
  const references = referencesSentence(request, rows);
  const setting = settingOf(
    request,
    rows.map((row) => row.block),
  );
  return {
    chart,
    caption: captionOf(request, [
      `Mean ${metricPhrase(metric)} against mean ${metricPhrase(cost)} per episode${setting}.`,
      brokenAxis(chart, [options.x_min ?? null, options.x_max ?? null]) &&
        "The cost axis is broken, with a scale for each side.",
      references,
      panels.some((own) => own.filter((row) => row.frontier).length > 1) &&
        `The Pareto frontier joins the conditions shown that no other beats on both axes${metric.direction === "lower" ? ", where lower is better" : ""}.`,
      intervalsSentence(
        request,
        references ? "Bars and bands" : "Bars",
        rows.flatMap((row) => [row.outcome, row.cost]),
      ),
      meansSample(request, cellsBehind(selection, rows), [cost]),
    ]),
  };
}
