import { behaviourWords } from "@/lib/study/behaviour";
import { ABSENT, builtInFactor, nounOf } from "@/lib/study/factor";
import { signOf } from "@/lib/study/metric";
import { isMove, type EpisodeMarker, type PartingTime } from "@/lib/study/task-list";
import { describeFactor, type DisplayNames } from "@/lib/text/condition";
import { counted, formatCount, formatList, formatNumber } from "@/lib/text/format";
import { describeAmount, metricPhrase } from "@/lib/text/metric";
import { describeResult } from "@/lib/text/score";
import { parseQuery } from "@/lib/trajectory/phrase";
import type { TasksView } from "@/lib/views/tasks/page";

const MARKER_PHRASES: Record<EpisodeMarker, string> = {
  loop: "a loop",
  rejected: "a rejected or failed action",
  "skill-load": "a skill load",
  "step-limit": "a stop at the step limit",
  error: "an error",
};

const PARTING_PHRASES: Record<PartingTime, string> = {
  first: "another first action than the baseline",
  later: "a divergence from the baseline after the first step",
  never: "the same actions as the baseline",
};

function patternPhrase({ list, baseline, compare, metric }: TasksView, names: DisplayNames): string | null {
  const name = (value: string): string => describeFactor(compare, value, names);
  const subject = list.interface === undefined ? `some ${nounOf(compare)}` : name(list.interface);
  const versus = (verb: string): string => (list.versus ? ` and ${name(list.versus)} ${verb}` : "");
  const other = baseline === null ? "the baseline" : name(baseline);
  switch (list.pattern) {
    case undefined:
      return null;
    case "hurt":
    case "helped": {
      const isLower = (list.pattern === "hurt") === signOf(metric) > 0;
      if (metric.kind === "reward") return `${subject} scores ${isLower ? "below" : "above"} ${other}`;
      return `${subject} is ${isLower ? "lower" : "higher"} than ${other} in ${metricPhrase(metric)}`;
    }
    case "paired":
      return `${subject} and ${other} both have a score`;
    case "fails":
      return `${subject} fails${versus("passes")}`;
    case "passes":
      return `${subject} passes${versus("fails")}`;
    case "unscored":
      return `${subject} has an unscored episode`;
    case "flaky":
      return `repeats of ${subject} disagree`;
    case "all-fail":
      return `every ${nounOf(compare)} fails`;
  }
}

function categoryPhrase({ list: { category }, attribute }: TasksView): string {
  if (category === undefined) return "";
  return category === ABSENT ? ` with no ${nounOf(attribute)}` : ` of the ${nounOf(attribute)} ${category}`;
}

function describeSearch(query: string, namesTask: boolean): string {
  const { phrases, loose } = parseQuery(query);
  if (phrases.length === 0) return `the ${namesTask ? "task id or " : ""}words “${query}”`;
  const quotes = phrases.map((phrase) => `the phrase “${phrase.join(" ")}”`);
  return formatList(loose.length > 0 ? [...quotes, `the words “${loose.join(" ")}”`] : quotes);
}

/** What the list holds, and how many. */
function describeItems(view: TasksView, names: DisplayNames): string {
  const { list, counts, content, compare, values, byPairs } = view;
  if ((isMove(list.pattern) || list.pattern === "paired") && view.baseline === null) {
    return "This list needs a baseline. Choose one at the top.";
  }
  const having = [
    list.q !== undefined && describeSearch(list.q, view.namesTask),
    list.marker !== undefined && MARKER_PHRASES[list.marker],
    list.behaviour !== undefined &&
      `the behaviour “${behaviourWords(list.behaviour).replace(/[“”]/g, (mark) => (mark === "“" ? "‘" : "’"))}”${list.within ? " in the steps that its pair shares" : ""}`,
    list.parts !== undefined && PARTING_PHRASES[list.parts],
    list.tag !== undefined && `the tag ${list.tag}`,
  ].filter((phrase) => phrase !== false);
  const whose = list.of ?? list.interface;
  const under = whose === undefined ? "" : ` under ${describeFactor(compare, whose, names)}`;
  const holding = having.length > 0 ? ` with ${formatList(having)}` : "";
  const onlyUnscored = content.view === "episodes" && list.pattern === "unscored" && list.of === undefined;
  const onlyScored =
    content.view === "grid" && !list.pattern && !list.of && !holding && under && counts.listed < counts.all;
  const pattern = onlyUnscored ? null : patternPhrase(view, names);
  const limits = [
    categoryPhrase(view),
    list.skill !== undefined && ` offered the skill ${list.skill}`,
    pattern && ` where ${pattern}`,
    onlyScored && ` that have a score${under}`,
  ]
    .filter(Boolean)
    .join("");
  if (content.view === "episodes") {
    const episodes = counted(content.total, onlyUnscored ? "unscored episode" : "episode");
    return `${episodes}${under}${holding}${limits && `, on tasks${limits}`}.`;
  }
  if (!limits && !holding) {
    const members = builtInFactor(compare)
      ? counted(values.length, nounOf(compare))
      : `${counted(values.length, "value")} of ${nounOf(compare)}`;
    const differ = view.metric.kind === "reward" ? "disagree" : `differ in ${metricPhrase(view.metric)}`;
    const disagree = values.length > 1 ? `, which ${differ} on ${formatNumber(counts.disagreeing)}` : "";
    return `${counted(counts.all, "task")} under ${members}${disagree}.`;
  }
  const fractional =
    byPairs !== null && view.metric.direction !== null && formatCount(byPairs) !== formatCount(counts.listed)
      ? ` With each task counted by its share of repeat pairs, as Transfer does to compare with chance, ${formatCount(byPairs)} are ${list.pattern}.`
      : "";
  return `${formatNumber(counts.listed)} of ${counted(counts.all, "task")}${limits}${limits && holding && ","}${holding}${holding && !pattern ? under : ""}.${fractional}`;
}

/** The number that a link from another page was showing. */
function describeMean({ list, score, metric, compare }: TasksView, names: DisplayNames): string | null {
  if (!score || score.reward.n === 0) return null;
  const { reward, passed } = score;
  const tasks = counted(reward.n, "scored task");
  const basis =
    passed === null
      ? ` ${metric.kind === "own" ? "over" : "on"} ${tasks}`
      : `, passing ${formatNumber(passed)} of ${tasks}`;
  const result = describeResult(
    describeAmount(reward.mean, metric),
    metric,
    metric.kind === "reward" ? "scores" : "averages",
  );
  return `Overall, ${describeFactor(compare, list.interface!, names)} ${result}${basis}.`;
}

/** The page's opening. A list of episodes may span blocks, where one block's mean would mislead. */
export function describeList(view: TasksView, names: DisplayNames = {}): string {
  const spansBlocks = view.content.view === "episodes" && !view.inOneBlock;
  return [describeItems(view, names), !spansBlocks && describeMean(view, names)].filter(Boolean).join(" ");
}
