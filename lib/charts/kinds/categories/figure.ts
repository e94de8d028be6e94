import type { Block } from "@/lib/analysis/blocks";
import { whyNoBaseline } from "@/lib/analysis/selection";
import { attributeEffects } from "@/lib/analysis/subgroups";
import type { CaptionedChart } from "@/lib/charts/chart";
import { chosenBlocks } from "@/lib/charts/chosen-blocks";
import { sum } from "@/lib/stats/sample";
import { SIGNIFICANCE } from "@/lib/study/estimate";
import { nounOf } from "@/lib/study/factor";
import { groupBy } from "@/lib/system/collections";
import { breakdownAttribute } from "@/lib/tables/definitions/categories";
import { baselineName, captionOf, settingOf, testsPhrase } from "@/lib/tables/paper/captions";
import { hidesRivals, nothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { sampleSentences } from "@/lib/tables/paper/sample";
import { metricPhrase } from "@/lib/text/metric";
import { changeRows, heatmap, largestRows, meanRows, MOST_ROWS } from "./build";
import type { CategoriesChart } from "./chart";

export default function categoriesFigure(request: OutputRequest): CaptionedChart<CategoriesChart> {
  const { selection, options } = request;
  const { name: by, label } = breakdownAttribute(selection, options.by);
  const blocks = chosenBlocks(request);
  // Hiding a member must not loosen the adjustment of the others.
  const whole = blocks.flatMap(({ factors }) => selection.blocks.filter((block) => block.factors === factors));
  const panels = (options.changes ? whole : blocks).map((block) => ({
    factors: block.factors,
    rows: (options.changes ? changeRows : meanRows)(block, by),
  }));
  const chart = heatmap(
    selection,
    panels.map((panel) => ({ ...panel, rows: largestRows(panel.rows) })),
    {
      values: options.changes ? "changes" : "means",
      heading: label,
      columns: [...new Set(blocks.flatMap(({ members }) => members.map(({ compared }) => compared)))],
    },
  );
  if (!chart) {
    throw nothingToShow(
      (options.changes && whyNoBaseline(selection)) ||
        `No ${options.changes ? "paired" : "scored"} task has a ${nounOf(by)}. Give episodes that field, or break them down by another attribute.`,
    );
  }
  const outcome = metricPhrase(selection.metric);
  const points = chart.panels.some(({ rows }) => rows[0]!.metric.percent) ? ", in percentage points (pp)," : "";
  const subject = options.changes
    ? `Paired change in ${outcome} from ${baselineName(request)}${points}`
    : `Mean ${outcome}`;
  const setting = settingOf(
    request,
    chart.panels.map(({ factors }) => factors),
  );
  const isDrawn = (block: Block): boolean => chart.panels.some(({ factors }) => factors === block.factors);
  const drawn = [...new Set(blocks.filter(isDrawn).flatMap(({ members }) => members))];
  const counts = chart.panels.flatMap(({ rows }) => {
    const cells = rows.flatMap((row) => row.cells);
    return Array.from(groupBy(cells, ({ compared }) => compared).values(), (own) => sum(own.map(({ tasks }) => tasks)));
  });
  const tests = (): string =>
    testsPhrase(
      whole.flatMap((block) => attributeEffects(block, by).map(({ delta }) => delta)),
      `all of a setting's cells${hidesRivals(request) ? ", shown or not" : ""}`,
    );
  return {
    chart,
    caption: captionOf(request, [
      `${subject} by ${nounOf(by)}${setting}.`,
      panels.some(({ rows }) => rows.length > MOST_ROWS) && `These are the ${MOST_ROWS} with most tasks.`,
      options.changes
        ? `Darker cells changed more, and outlined ones fell. * p < ${SIGNIFICANCE} (${tests()}).`
        : "Darker cells are higher.",
      sampleSentences(request, drawn, { counts, noun: options.changes ? "paired task" : "task" }),
    ]),
  };
}
