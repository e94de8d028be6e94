import type { Place } from "@/lib/analysis/tasks/episodes";
import { factorsKey } from "@/lib/study/condition";
import type { Metric } from "@/lib/study/metric";
import { formatList, formatNumber } from "@/lib/text/format";
import { describeAmount } from "@/lib/text/metric";
import { describeEnding, describeResult } from "@/lib/text/score";
import { cellResult, type CellResult } from "../tasks/grid";
import type { NamedEpisode } from "./alignment";

function describeCell({ reward, episodes, scored, passed }: CellResult, metric: Metric): string {
  if (reward === null) return "has no score";
  const result =
    passed === null
      ? `${describeResult(describeAmount(reward, metric), metric, "averaged")} over ${formatNumber(scored)}`
      : `passed ${formatNumber(passed)} of ${formatNumber(scored)}`;
  return scored < episodes ? `${result} (${formatNumber(episodes - scored)} more unscored)` : result;
}

/**
 * The repeats on show are picked to differ, so with repeats their outcomes come with those of their whole cells.
 * `absent` names the sides that did not run the task.
 */
export function describeOutcomes(
  episodes: readonly NamedEpisode[],
  places: readonly Place[],
  absent: readonly string[],
): string {
  const outcomes = episodes.map(
    (episode) => `${episode.name} ${episode.reward === null ? "is " : ""}${describeEnding(episode)}`,
  );
  const missing = absent.map((name) => `${name} did not run it`);
  const results = places.map(({ cells, task }) => cellResult(cells, task));
  const cells = new Map(
    // A cell's name is that of its episode, without the repeat that tells two of them apart.
    episodes.map(({ condition, name, metric }, at) => [
      factorsKey(condition),
      `${name.replace(/ · repeat -?\d+$/, "")} ${describeCell(results[at]!, metric)}`,
    ]),
  );
  const these = ["this repeat", "this pair of repeats"][episodes.length - 1] ?? "these repeats";
  const told = results.some((cell) => cell.episodes > 1)
    ? `In ${these}, ${formatList(outcomes)}. Over all repeats of the task, ${formatList([...cells.values(), ...missing])}.`
    : `On this task ${formatList([...outcomes, ...missing])}.`;
  return episodes.length + absent.length > 1 ? told : `${told} There is no second episode here to compare it with.`;
}
