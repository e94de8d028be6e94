import { meanOf } from "@/lib/analysis/means";
import type { CaptionedChart } from "@/lib/charts/chart";
import { chosenBlocks } from "@/lib/charts/chosen-blocks";
import { nounOf } from "@/lib/study/factor";
import { requireNamed } from "@/lib/study/names";
import { UserError } from "@/lib/system/errors";
import { baselineName, captionOf, intervalsSentence, settingOf } from "@/lib/tables/paper/captions";
import { nothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { meansSample } from "@/lib/tables/paper/sample";
import { metricPhrase } from "@/lib/text/metric";
import { canGroup, resultsChart, usualGroup } from "./build";
import type { ResultsChart } from "./chart";

export default function resultsFigure(request: OutputRequest): CaptionedChart<ResultsChart> {
  const { selection, options } = request;
  const { study, compare, metric } = selection;
  const blocks = chosenBlocks(request);
  const others = study.factors.filter((factor) => factor !== compare && factor.values.length > 0);
  const group =
    options.group === undefined
      ? usualGroup(blocks)
      : requireNamed("factor to group by named", others, options.group).name;
  if (group !== null && !canGroup(blocks, group)) {
    throw new UserError(
      "Each benchmark has its own scale of reward, so they cannot share an axis. Group by another factor.",
    );
  }
  if (options.bars && (options.y_min ?? 0) > 0) {
    throw new UserError("Bars start at 0, since their lengths are compared. Use dots for an axis that starts higher.");
  }
  const chart = resultsChart(selection, blocks, { group, bars: options.bars });
  if (!chart) throw nothingToShow(`No selected task has a ${metricPhrase(metric)}.`);
  const drawn = [...new Set(blocks.flatMap(({ members }) => members))].filter((cells) => meanOf(cells).n > 0);
  const setting = settingOf(
    request,
    chart.panels.map(({ factors }) => factors),
  );
  return {
    chart,
    caption: captionOf(request, [
      `Mean ${metricPhrase(metric)} by ${nounOf(compare.name)}${group === null ? "" : ` and ${nounOf(group)}`}${setting}.`,
      chart.panels.some(({ reference }) => reference !== null) && `The dashed line is ${baselineName(request)}.`,
      intervalsSentence(
        request,
        group !== null && chart.panels.some(({ reference }) => reference !== null)
          ? "Solid lines and bands"
          : "Solid lines",
        drawn.map((cells) => meanOf(cells)),
      ),
      meansSample(request, drawn, []),
    ]),
  };
}
