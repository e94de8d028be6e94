// What could mislead a reader of any page or table that sets conditions side by side.
import { sum } from "@/lib/stats/sample";
import { BEHAVIOUR_PREFIX } from "@/lib/study/behaviour";
import { factorsKey, onlyFactors, type Condition, type Factors } from "@/lib/study/condition";
import { isOutage } from "@/lib/study/error-kinds";
import { builtInFactor } from "@/lib/study/factor";
import type { Finding } from "@/lib/study/finding";
import { NONE } from "@/lib/study/interfaces";
import { blockLink } from "@/lib/study/links";
import { describeFactors } from "@/lib/text/condition";
import { counted, formatList, formatNumber, quoted, shortList } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { outOf } from "@/lib/text/tally";
import { describeUnscored } from "@/lib/text/unscored";
import type { Block } from "../blocks";
import { strictScores } from "../cells";
import { leaders, meanOf, merit } from "../means";
import { resultRows, type ResultRow } from "../results";
import { reselect, type Selection } from "../selection";
import { suspectLogFindings } from "./suspect-logs";

function most(rows: readonly ResultRow[], count: (row: ResultRow) => number): ResultRow {
  return rows.reduce((highest, row) => (count(row) > count(highest) ? row : highest));
}

export function sharedBaselineFindings({ blocks, compare, baseline }: Selection): Finding[] {
  // The source and size of a library say nothing about a run without skills.
  const matters = (name: string): boolean => name !== compare.name && (baseline !== NONE || !builtInFactor(name));
  const borrowed = blocks.flatMap(({ factors, baseline: cells }) => {
    const own =
      cells && onlyFactors(cells.condition, (name) => matters(name) && cells.condition[name] !== factors[name]);
    return own && Object.keys(own).length > 0 ? [own] : [];
  });
  const tied = blocks.filter(({ rivals }) => rivals.length > 0);
  const findings: Finding[] = [];
  if (borrowed.length > 0) {
    const runs = [...new Set(borrowed.map((own) => describeFactors(own)))].join(" or ");
    findings.push({
      kind: "borrowed-baseline",
      tone: "neutral",
      headline:
        blocks.length === 1
          ? `${quoted(baseline)} ran only with ${runs}.`
          : `In ${borrowed.length} of ${counted(blocks.length, "block")} the baseline is the run of ${quoted(baseline)} with ${runs}.`,
      detail: "A change from that baseline may come from either difference.",
      evidence: [],
    });
  }
  if (tied.length > 0) {
    const { factors, rivals } = tied[0]!;
    const apart = (rival: Condition): Factors =>
      onlyFactors(rival, (name) => rivals.some((other) => other[name] !== rival[name]));
    findings.push({
      kind: "several-baselines",
      tone: "warn",
      headline: `Several runs of ${quoted(baseline)} fit ${describeFactors(factors)} equally, so it has no baseline.`,
      detail: `They are those with ${formatList(rivals.map((rival) => describeFactors(apart(rival))))}. Filter by one of these to choose it.`,
      evidence: [],
    });
  }
  return findings;
}

function unscoredFindings({ options }: Selection, rows: readonly ResultRow[]): Finding[] {
  const total = (count: (row: ResultRow) => number): number => sum(rows.map(count));
  const unscored = total((row) => row.unscored);
  if (unscored === 0) return [];
  const worst = most(rows, (row) => row.unscored);
  const fate =
    options.unscored === "zero" ? "Here they count with their logged reward, or 0." : "Means leave them out.";
  const where =
    worst.unscored === unscored
      ? (["It is", "Both are"][unscored - 1] ?? "All are")
      : `The most in one condition is ${formatNumber(worst.unscored)},`;
  const link = blockLink("tasks", worst.block, { pattern: "unscored", interface: worst.compared, unscored: null });
  return [
    {
      kind: "unscored",
      tone: rows.some((row) => row.unscored > MINOR_GAP * row.episodes) ? "warn" : "neutral",
      headline: `${formatNumber(unscored)} of ${counted(
        total((row) => row.episodes),
        "episode",
      )} ${unscored === 1 ? "has" : "have"} no score.`,
      detail: `There ${unscored === 1 ? "is" : "are"} ${describeUnscored(rows.map((row) => row.unscoredBecause))}. ${fate} ${where} under ${quoted(worst.compared)}.`,
      evidence: [{ label: "Unscored tasks", ...link }],
    },
  ];
}

/** Episodes that lack the metric being compared. The counts of unscored episodes are about the reward, and miss them. */
function unmeasuredFindings({ conditions, metric }: Selection): Finding[] {
  if (metric.kind === "reward") return [];
  const counts = conditions.map(({ outcomes: { offsets, error }, tasks, score, compared }) => {
    let [episodes, lacking] = [0, 0];
    for (const task of tasks) {
      for (let at = offsets[task]!; at < offsets[task + 1]!; at++, episodes++) {
        if (Number.isNaN(score[at]) && !isOutage(error[at]!)) lacking++;
      }
    }
    return { compared, episodes, lacking };
  });
  const [lacking, episodes] = [sum(counts.map((each) => each.lacking)), sum(counts.map((each) => each.episodes))];
  if (lacking === 0 || lacking === episodes) return [];
  const worst = counts.reduce((highest, each) => (each.lacking > highest.lacking ? each : highest));
  const what = metric.name.startsWith(BEHAVIOUR_PREFIX) ? "trajectory" : `value of ${metricPhrase(metric)}`;
  return [
    {
      kind: "unmeasured",
      tone: counts.some((each) => each.lacking > MINOR_GAP * each.episodes) ? "warn" : "neutral",
      headline: `${outOf(lacking, episodes, "episode")} ${lacking === 1 ? "has" : "have"} no ${what}.`,
      detail: `Means leave them out. The most in one condition is ${formatNumber(worst.lacking)}, under ${quoted(worst.compared)}.`,
      evidence: [],
    },
  ];
}

function winners({ members }: Block): string[] {
  return leaders(members, (cells) => merit(meanOf(cells).mean, cells.metric)).map(({ compared }) => compared);
}

function policyFindings(selection: Selection): Finding[] {
  const { blocks, options, conditions } = selection;
  // Shared tasks can hide a condition's unscored episodes from its row, so this looks at all of them.
  if (!conditions.some(({ outcomes }) => strictScores(outcomes).some(Number.isNaN))) return [];
  const [strict, zeroed] = (["exclude", "zero"] as const).map(
    (unscored) => new Map(reselect(selection, { unscored }).blocks.map((block) => [factorsKey(block.factors), block])),
  );
  const disagreements = blocks
    .map(({ factors }) => ({
      factors,
      without: winners(strict!.get(factorsKey(factors))!),
      zero: winners(zeroed!.get(factorsKey(factors))!),
    }))
    .filter(({ without, zero }) => without.length > 0 && without.join() !== zero.join());
  if (disagreements.length === 0) return [];
  const { factors, without, zero } = disagreements[0]!;
  const leads = (names: string[]): string => `${shortList(names.map(quoted))} ${names.length > 1 ? "tie" : "leads"}`;
  const others =
    disagreements.length > 1 ? ` It changes in ${counted(disagreements.length - 1, "other block")} too.` : "";
  const isZero = options.unscored === "zero";
  return [
    {
      kind: "policy-disagrees",
      tone: "warn",
      headline: `The winner depends on how unscored episodes count${blocks.length > 1 ? `, in ${describeFactors(factors)}` : ""}.`,
      detail: `With them left out ${leads(without)}; with them scored 0 ${leads(zero)}.${others}`,
      evidence: [
        { label: isZero ? "Leave them out" : "Score them 0", page: null, query: { unscored: isZero ? null : "zero" } },
      ],
    },
  ];
}

/** Lacking up to this share of the tasks or episodes is worth a mention, but no alarm. */
const MINOR_GAP = 0.05;

function coverageFindings(rows: readonly ResultRow[]): Finding[] {
  const short = rows.filter((row) => row.missingTasks > 0);
  if (short.length === 0) return [];
  const worst = most(short, (row) => row.missingTasks);
  return [
    {
      kind: "uneven-tasks",
      tone: short.some((row) => row.missingTasks > MINOR_GAP * (row.missingTasks + row.outcome.n)) ? "warn" : "neutral",
      headline: "Conditions cover different tasks.",
      detail:
        `${formatNumber(short.length)} of ${formatNumber(rows.length)} ${short.length === 1 ? "lacks" : "lack"} a score ` +
        `for ${short.length === 1 ? "" : "up to "}${formatNumber(worst.missingTasks)} of ${counted(worst.missingTasks + worst.outcome.n, "task")}. ` +
        "Means use each condition’s own tasks, and differences those that both sides have.",
      evidence: [{ label: "Use shared tasks only", page: null, query: { shared_tasks: 1 } }],
    },
  ];
}

export function caveatsOf(selection: Selection): Finding[] {
  const rows = resultRows(selection);
  return [
    ...suspectLogFindings(selection),
    ...sharedBaselineFindings(selection),
    ...unscoredFindings(selection, rows),
    ...unmeasuredFindings(selection),
    ...policyFindings(selection),
    ...coverageFindings(rows),
  ];
}
