// A chart with more panels than a page holds shows the largest settings, and says which it leaves out.
import { episodesIn, type Block } from "@/lib/analysis/blocks";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { narrowTo, type Selection } from "@/lib/analysis/selection";
import type { CaptionedChart, MakeFigure } from "@/lib/charts/chart";
import type { Figure } from "@/lib/charts/figure";
import type { Chart } from "@/lib/charts/list";
import { sum } from "@/lib/stats/sample";
import { factorsKey, panelOf, type Factors } from "@/lib/study/condition";
import { groupBy } from "@/lib/system/collections";
import { giveWay } from "@/lib/system/turns";
import { isNothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { distinctTitles } from "@/lib/text/condition";
import { formatList, formatNumber } from "@/lib/text/format";

export type Fits = (content: Figure["content"]) => Promise<boolean>;

/** Blocks that are shown or left out together. */
interface Setting {
  factors: Factors;
  blocks: Block[];
}

const MOST_NAMED = 6;

/**
 * From the coarsest to the finest. Tests are adjusted within a block, and a frontier is of the conditions shown, so
 * leaving one out changes no number of another.
 */
function waysToDivide({ selection }: OutputRequest): Setting[][] {
  const episodes = ({ blocks }: Setting): number => sum(blocks.map(episodesIn));
  const divided = (keep: (factors: Factors) => Factors): Setting[] =>
    Array.from(groupBy(readableBlocks(selection), ({ factors }) => factorsKey(keep(factors))).values(), (blocks) => ({
      factors: keep(blocks[0]!.factors),
      blocks,
    })).sort((one, other) => episodes(other) - episodes(one));
  return [
    divided(({ benchmark }): Factors => (benchmark === undefined ? {} : { benchmark })),
    divided((factors) => panelOf(factors, selection.compare.name)),
    divided((factors) => factors),
  ];
}

function leftOutSentence({ options }: OutputRequest, settings: readonly Setting[], kept: number): string {
  const titles = distinctTitles(
    settings.map(({ factors }) => factors),
    options.names,
  ).slice(kept);
  const listed =
    titles.length > MOST_NAMED
      ? [...titles.slice(0, MOST_NAMED - 1), `${formatNumber(titles.length - MOST_NAMED + 1)} more`]
      : titles;
  return `For lack of room, only the settings with most episodes are shown. Left out: ${formatList(listed)}.`;
}

/** The whole chart if it fits, or if no part of it does. An overall difference rests on every block, and keeps them. */
export async function chartForPage(
  request: OutputRequest,
  make: (selection: Selection) => ReturnType<MakeFigure<Chart>>,
  fits: Fits,
): Promise<CaptionedChart<Chart> & { warning?: string }> {
  const { selection, options } = request;
  const whole = await make(selection);
  await giveWay();
  if (selection.blocks.length < 2 || options.across !== undefined || (await fits(whole.chart))) return whole;
  for (const settings of waysToDivide(request)) {
    let best: (CaptionedChart<Chart> & { kept: number }) | undefined;
    for (let kept = 1; kept < settings.length; kept++) {
      const shown = new Set(settings.slice(0, kept).flatMap(({ blocks }) => blocks));
      const blocks = readableBlocks(selection).filter((block) => shown.has(block));
      await giveWay();
      try {
        const part = await make(narrowTo(selection, blocks));
        if (!(await fits(part.chart))) break;
        best = { ...part, kept };
      } catch (error) {
        if (!isNothingToShow(error)) throw error;
      }
    }
    if (!best) continue;
    const leftOut = leftOutSentence(request, settings, best.kept);
    return {
      chart: best.chart,
      caption: `${best.caption} ${leftOut}`,
      warning: `${leftOut} To choose, narrow the selection; for all, give it a height.`,
    };
  }
  return whole;
}
