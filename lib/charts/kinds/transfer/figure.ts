import { differenceRows } from "@/lib/analysis/across";
import type { CaptionedChart } from "@/lib/charts/chart";
import { SIGNIFICANCE } from "@/lib/study/estimate";
import { nounOf } from "@/lib/study/factor";
import { baselineName, captionOf, comparedFamily, intervalsSentence, testsPhrase } from "@/lib/tables/paper/captions";
import { nothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { scalesSentence } from "@/lib/tables/paper/sample";
import { transferEvidence } from "@/lib/tables/paper/transfer-evidence";
import { metricPhrase } from "@/lib/text/metric";
import { transferChart } from "./build";
import type { TransferChart } from "./chart";

export default function transferFigure(request: OutputRequest): CaptionedChart<TransferChart> {
  const { selection, options } = request;
  const { rows, title, overall, counts, sample } = transferEvidence(request, differenceRows(selection, options.across));
  const deltas = rows.flatMap((row) => [row, ...(row.parts ?? [])]).map((row) => row.delta);
  if (deltas.every(({ n }) => n === 0)) {
    throw nothingToShow(
      scalesSentence(request) ||
        `No task is scored under both the baseline and another ${nounOf(selection.compare.name)}.`,
    );
  }
  const unit = rows.some((row) => row.metric.percent) ? " (pp: percentage points)" : "";
  const chart = transferChart(selection, rows, options.whole_tasks);
  return {
    chart,
    caption: captionOf(request, [
      title,
      `Left: the paired change in ${metricPhrase(selection.metric)} from ${baselineName(request)}${unit}.`,
      overall && `${overall} Under it stands each one's own difference.`,
      intervalsSentence(request, "Lines", deltas),
      `A filled marker has p < ${SIGNIFICANCE} (${testsPhrase(deltas, comparedFamily(request))}).`,
      chart.whole ? "Right: bars count the tasks whose mean fell, and rose." : `Right: bars count tasks. ${counts}`,
      sample,
    ]),
  };
}
