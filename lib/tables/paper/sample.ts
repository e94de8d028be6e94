// What a caption says of the episodes behind an output.
import type { Block } from "@/lib/analysis/blocks";
import type { Cells } from "@/lib/analysis/cells";
import { sharedBaselineFindings } from "@/lib/analysis/findings/caveats";
import { meanOf } from "@/lib/analysis/means";
import { countEpisodes } from "@/lib/analysis/results";
import { mixedScales } from "@/lib/analysis/reward-scales";
import { panelsOf, reselect, type Selection } from "@/lib/analysis/selection";
import { sum } from "@/lib/stats/sample";
import { onlyFactors, withoutFactor } from "@/lib/study/condition";
import { ERROR_CODE, isOutage } from "@/lib/study/error-kinds";
import { ABSENT, nounOf } from "@/lib/study/factor";
import type { Metric } from "@/lib/study/metric";
import { commonFactors, distinctTitles } from "@/lib/text/condition";
import { counted, formatList, formatNumber } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { describeUnscored, type UnscoredCounts } from "@/lib/text/unscored";
import { baselineName, type CaptionSentence } from "./captions";
import { cellsBehind, type OutputRequest } from "./request";

/** `140 tasks`, or `134 to 140 tasks`. */
export function span(counts: Iterable<number>, noun: string): string {
  const sorted = [...new Set(counts)].sort((one, other) => one - other);
  return `${sorted.length > 1 ? `${formatNumber(sorted[0]!)} to ` : ""}${counted(sorted.at(-1) ?? 0, noun)}`;
}

/** ` whose category is clean or heat`. */
function attributesPhrase({ filters }: Selection): string {
  const clauses = Array.from(
    filters.attributes,
    ([name, values]) =>
      `whose ${nounOf(name)} is ${values.map((value) => (value === ABSENT ? "not given" : value)).join(" or ")}`,
  );
  return clauses.length > 0 ? ` ${formatList(clauses)}` : "";
}

function unscoredSentence({ options, metric }: Selection, conditions: readonly Cells[]): string {
  const counts = conditions.map((cells) => countEpisodes(cells));
  const episodes = sum(counts.map((each) => each.episodes));
  // An episode without a reward still has its other metrics, unless an outage cut it short.
  const matters = (kind: string): boolean =>
    metric.kind === "reward" || isOutage(ERROR_CODE[kind as keyof UnscoredCounts]);
  const reasons = counts.map(({ unscoredBecause }) =>
    Object.fromEntries(Object.entries(unscoredBecause).filter(([kind]) => matters(kind))),
  );
  const unscored = sum(reasons.flatMap((each) => Object.values(each)));
  const excluded = options.unscored === "exclude";
  const fate = excluded ? "left out" : metric.kind === "reward" ? "counted as logged, or else 0" : "counted as logged";
  const scored = sum(conditions.map((cells) => sum([...cells.episodes])));
  const lacking = episodes - scored - (excluded ? unscored : 0);
  const of = (count: number): string => `(${formatNumber(count)} of ${formatNumber(episodes)})`;
  const sentences = [
    unscored > 0 && `Unscored episodes ${of(unscored)} are ${fate}: ${describeUnscored(reasons)}.`,
    lacking > 0 && `Episodes that do not report ${metricPhrase(metric)} ${of(lacking)} are left out.`,
  ];
  return sentences.filter(Boolean).join(" ") || `No episode was ${metric.kind === "reward" ? "unscored" : "left out"}.`;
}

/** Why some conditions get no test, bold or frontier. Nothing while the rewards of each panel are on one scale. */
export function scalesSentence({ selection, options }: OutputRequest): CaptionSentence {
  const [pair] = panelsOf(selection).flatMap((panel) => [mixedScales(panel)].filter((found) => found !== null));
  if (!pair) return null;
  const [unit, wide] = distinctTitles(
    pair.map(({ condition }) => condition),
    options.names,
  );
  return `Rewards run from 0 to 1 under ${unit} but far above 1 under ${wide}. Rewards on different scales are neither tested nor ranked.`;
}

function borrowedSentence(request: OutputRequest): CaptionSentence {
  const { selection, options } = request;
  const borrows = (block: Block): boolean =>
    sharedBaselineFindings({ ...selection, blocks: [block] }).some(({ kind }) => kind === "borrowed-baseline");
  const runs = selection.blocks.filter(borrows).map(({ factors, baseline }) => {
    const run = withoutFactor(baseline!.condition, selection.compare.name);
    return commonFactors([onlyFactors(run, (name) => run[name] !== factors[name])], options.names).join(" · ");
  });
  return (
    runs.length > 0 &&
    `A setting without its own baseline uses the run of ${baselineName(request)} with ${[...new Set(runs)].join(" or ")}.`
  );
}

/** n, repeats and what became of unscored episodes, for the conditions that an output rests on. */
export function sampleSentences(
  request: OutputRequest,
  conditions: readonly Cells[],
  { counts, noun }: { counts: readonly number[]; noun: string },
): string {
  const { selection } = request;
  const repeats = new Set<number>();
  for (const { outcomes, tasks } of conditions) {
    for (const task of tasks) repeats.add(outcomes.offsets[task + 1]! - outcomes.offsets[task]!);
  }
  repeats.delete(0);
  // Sharing tasks drops those that were unscored, which would hide them.
  const unshared = cellsBehind(reselect(selection, { shared_tasks: false }), conditions);
  const shared = selection.options.shared_tasks ? " (only those that all conditions scored)" : "";
  const tasks = span(counts, noun) + attributesPhrase(selection) + shared;
  return [
    `n = ${tasks}, with ${span(repeats, "episode")} per task and condition.`,
    unscoredSentence(selection, unshared),
    scalesSentence(request),
    borrowedSentence(request),
  ]
    .filter(Boolean)
    .join(" ");
}

/** The same for means of the outcome, and of `beside` where those rest on other tasks. */
export function meansSample(request: OutputRequest, conditions: readonly Cells[], beside: readonly Metric[]): string {
  const partial = beside.flatMap((metric) => {
    const known = conditions.filter((cells) => meanOf(cells.on(metric)).n > 0);
    const counts = known.map((cells) => meanOf(cells.on(metric)).n);
    if (known.every((cells, at) => counts[at] === meanOf(cells).n)) return [];
    return `The means of ${metricPhrase(metric)} are over the ${span(counts, "task")} that report it.`;
  });
  const counts = conditions.map((cells) => meanOf(cells).n);
  return [sampleSentences(request, conditions, { counts, noun: "task" }), ...partial].join(" ");
}
