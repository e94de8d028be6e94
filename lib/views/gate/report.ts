import { countChance, countChanges } from "@/lib/analysis/checks/changes";
import { listChecks } from "@/lib/analysis/checks/lists";
import { caveatsOf } from "@/lib/analysis/findings/caveats";
import { judge, type Judged } from "@/lib/analysis/gate/judge";
import { presentTexts } from "@/lib/analysis/gate/present";
import { GATE_OPTIONS, limitsIn, STATUSES, type Ruling, type Status } from "@/lib/analysis/gate/rules";
import { meanOf } from "@/lib/analysis/means";
import { lossOn } from "@/lib/analysis/pairing";
import { withinFocus, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { masked } from "@/lib/secrets/mask";
import { findingText } from "@/lib/study/finding";
import type { RawOptions } from "@/lib/study/options";
import { readOptions, selectionOptions } from "@/lib/study/parse-options";
import { describeChance, describeChanges } from "@/lib/text/checks";
import { describeFactors } from "@/lib/text/condition";
import { describeDifference } from "@/lib/text/estimate";
import { counted, formatNumber, quoted } from "@/lib/text/format";
import { describeAmount } from "@/lib/text/metric";
import { loadMatrix } from "../checks/tallies";
import { loadSelection } from "../experiment/study";
import { refuseChangedLogs } from "./changed-logs";

/** A sentence, and the largest few of the things that it counts. */
export interface Evidence {
  summary: string;
  examples: string[];
}

export interface CandidateReport {
  candidate: string;
  /** The block's name for people. */
  block: string;
  status: Status;
  tasks: number;
  delta: number | null;
  low: number | null;
  high: number | null;
  p_holm: number | null;
  summary: string | null;
  rules: Ruling[];
  evidence: Evidence[];
}

export interface GateReport {
  status: Status;
  compare: string;
  baseline: string;
  metric: string;
  simulated: boolean;
  /** The worst first. */
  candidates: CandidateReport[];
  /** Why some selected runs could not be judged. */
  gaps: string[];
  notes: string[];
}

const EXAMPLES = 5;

function taskEvidence({ block, pairing }: Judged): Evidence[] {
  const { baseline, cells, tasks } = pairing;
  const worse = tasks.filter((task) => lossOn(pairing, task) > 0);
  if (worse.length === 0) return [];
  const better = tasks.filter((task) => lossOn(pairing, task) < 0).length;
  const examples = worse
    .sort((left, right) => lossOn(pairing, right) - lossOn(pairing, left))
    .slice(0, EXAMPLES)
    .map((task) => {
      const [from, to] = [baseline, cells].map(({ mean }) => describeAmount(mean[task]!, cells.metric));
      return `${quoted(block.benchmark.tasks[task]!.id)}: ${from} → ${to}`;
    });
  const summary = `${counted(worse.length, "task")} did worse and ${formatNumber(better)} better, which for one task may be chance.`;
  return [{ summary, examples }];
}

async function checkEvidence(
  experiment: Experiment,
  selection: Selection,
  { block, pairing }: Judged,
): Promise<Evidence[]> {
  const matrix = await loadMatrix(experiment, selection, block);
  const sides = [matrix.baseline!, matrix.conditions.indexOf(pairing.cells.outcomes)] as const;
  const changes = countChanges(matrix.lines, sides);
  if (changes.paired === 0) return [];
  const chance = describeChance(countChance(matrix, sides)?.broke, matrix.rerunAcross);
  const examples = listChecks("fell", matrix.lines, matrix, sides)
    .slice(0, EXAMPLES)
    .map(({ line: { name, task, tallies } }) => {
      const [from, to] = sides.map((side) => `${tallies[side]!.passed}/${tallies[side]!.episodes}`);
      return `${quoted(block.benchmark.tasks[task]!.id)}, passes ${from} → ${to}: ${name}`;
    });
  return [{ summary: `It ${describeChanges(changes)}; ${chance}.`, examples }];
}

function summaryOf({ pairing: { baseline, cells, tasks }, delta }: Judged): string | null {
  if (!delta) return null;
  const { metric } = cells;
  const [from, to] = [baseline, cells].map((side) => describeAmount(meanOf(side, tasks).mean, metric));
  return `${metric.label} went from ${from} to ${to} on ${counted(tasks.length, "paired task")}: ${describeDifference(delta, metric)}.`;
}

/** The gate's verdict with its grounds, under options as the command line gives them. Secrets are masked. */
export async function loadGate(experiment: Experiment, raw: RawOptions): Promise<GateReport> {
  const options = readOptions(GATE_OPTIONS, raw);
  const columns = limitsIn(options).map(({ metric }) => metric);
  await refuseChangedLogs(experiment);
  const present = presentTexts(await loadSelection(experiment, selectionOptions(raw), { columns: columns.join() }));
  const selection = withinFocus(present.selection);
  const { study, baseline, compare, metric } = selection;
  const { status, candidates, gaps, omitsNone } = judge(selection, options);
  const reports: CandidateReport[] = [];
  for (const judged of candidates) {
    const { block, pairing, delta } = judged;
    reports.push({
      candidate: pairing.cells.compared,
      block: describeFactors(block.factors, ""),
      status: judged.status,
      tasks: pairing.tasks.length,
      delta: delta?.mean ?? null,
      low: delta?.low ?? null,
      high: delta?.high ?? null,
      p_holm: delta?.pHolm ?? null,
      summary: summaryOf(judged),
      rules: judged.rulings,
      evidence: delta ? [...taskEvidence(judged), ...(await checkEvidence(experiment, selection, judged))] : [],
    });
  }
  const tests = reports.filter(({ p_holm }) => p_holm !== null).length;
  return masked({
    status,
    compare: compare.name,
    baseline,
    metric: metric.name,
    simulated: study.simulated,
    candidates: reports.sort((left, right) => STATUSES.indexOf(right.status) - STATUSES.indexOf(left.status)),
    gaps: gaps.map(({ factors, lacks }) => {
      const missing = lacks === "baseline" ? `no one run of ${quoted(baseline)}` : "no candidate";
      return `There is ${missing} for ${describeFactors(factors)}. Run it, or leave it out with --where.`;
    }),
    notes: [
      ...(study.simulated ? ["These data are simulated."] : []),
      ...(tests > 1
        ? [`The p-values are adjusted over all ${formatNumber(tests)} comparisons, by Holm's method.`]
        : []),
      ...(omitsNone ? ["Runs without skills are not judged."] : []),
      ...(present.earlier.length > 0 ? [`Earlier texts are not judged: ${present.earlier.join(", ")}.`] : []),
      ...caveatsOf(selection).map(findingText),
    ],
  });
}
