import { whyNoBaseline } from "@/lib/analysis/selection";
import type { CaptionedChart } from "@/lib/charts/chart";
import { chosenBlocks } from "@/lib/charts/chosen-blocks";
import { sum } from "@/lib/stats/sample";
import { nounOf } from "@/lib/study/factor";
import { baselineName, captionOf, settingOf } from "@/lib/tables/paper/captions";
import { nothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { sampleSentences, scalesSentence } from "@/lib/tables/paper/sample";
import { metricPhrase } from "@/lib/text/metric";
import { tasksChart } from "./build";
import type { TasksChart } from "./chart";

export default function tasksFigure(request: OutputRequest): CaptionedChart<TasksChart> {
  const { selection } = request;
  const blocks = chosenBlocks(request).filter(({ baseline }) => baseline);
  const chart = tasksChart(selection, blocks);
  if (!chart) {
    throw nothingToShow(
      whyNoBaseline(selection) ??
        (scalesSentence(request) ||
          `No task is scored under both the baseline and another ${nounOf(selection.compare.name)}.`),
    );
  }
  const { panels } = chart;
  const drawn = blocks.filter((block) => panels.some(({ factors }) => factors === block.factors));
  const points = panels.some(({ metric }) => metric.percent) ? ", in percentage points (pp)" : "";
  const setting = settingOf(
    request,
    panels.map(({ factors }) => factors),
  );
  const counts = panels.map(({ bars }) => sum(bars.map(({ count }) => count)));
  return {
    chart,
    caption: captionOf(request, [
      `Each task's change in mean ${metricPhrase(selection.metric)} from ${baselineName(request)}${points}${setting}.`,
      "Tasks are sorted by their change within each panel. A single task's change is not tested, and may be chance.",
      sampleSentences(request, [...new Set(drawn.flatMap(({ members }) => members))], { counts, noun: "paired task" }),
    ]),
  };
}
