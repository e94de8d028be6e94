import { z } from "zod";
import { largestBlock, type Block } from "@/lib/analysis/blocks";
import { blockFindings, studyFindings } from "@/lib/analysis/findings/findings";
import { hurtTasks } from "@/lib/analysis/hurt-tasks";
import { chooseCost } from "@/lib/analysis/metric-choice";
import { pairingsOf } from "@/lib/analysis/pairing";
import { countEpisodes } from "@/lib/analysis/results";
import { narrowTo, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { sum } from "@/lib/stats/sample";
import type { RawOptions } from "@/lib/study/options";
import type { Finding } from "@/lib/study/finding";
import { analysisOptions, parseOptions, selectionOptions } from "@/lib/study/parse-options";
import { mapInTurns } from "@/lib/system/turns";
import {
  commonFactors,
  namedSentence,
  namedTitle,
  describeFactor,
  describeFactors,
  type DisplayNames,
} from "@/lib/text/condition";
import { counted, formatList } from "@/lib/text/format";
import { metricPhrase } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import { diffView } from "../compare/diff";
import { reasonsOf } from "../compare/reasons";
import { storedNames } from "../experiment/names";
import { namesIn } from "../figures/request";
import { loadSelection } from "../experiment/study";
import { besideEachOther, caseStudyOf } from "../figures/case-excerpt";
import { reportSet, type Titled } from "../figures/output-set";
import { outputSchema } from "../figures/output-spec";
import { tableRequest } from "../table/load";
import type { HurtCase, Report } from "./html";

const ROWS_BEFORE = 5;
const ROWS_SHOWN = 40;
/** Shared among the blocks, though each gets at least one. */
const DEFAULT_CASES = 24;
const MOST_PER_BLOCK = 5;

const schema = z.object({ tasks: z.coerce.number().int().min(1).max(50).optional(), names: outputSchema.shape.names });

interface Listing {
  count: number;
  names: DisplayNames;
}

/** Each opens on the condition that hurt it most, and on a pair of episodes in which the outcome got worse. */
async function hurtCases(
  experiment: Experiment,
  selection: Selection,
  block: Block,
  { count, names }: Listing,
): Promise<HurtCase[]> {
  const inBlock = narrowTo(selection, [block]);
  const nameOf = (value: string): string => describeFactor(selection.compare.name, value, names);
  const cases: HurtCase[] = [];
  for (const { task, harms, worst } of hurtTasks(pairingsOf(block)).slice(0, count)) {
    const taskId = block.benchmark.tasks[task]!.id;
    const view = await diffView(
      experiment,
      inBlock,
      { task: taskId, left: selection.baseline, right: worst.compared },
      { names },
    );
    const from = Math.max(1, (view.diff.firstDivergence ?? 0) + 1 - ROWS_BEFORE);
    const under = [...new Set([worst, ...harms])].map(({ compared }) => nameOf(compared));
    cases.push({
      taskId,
      summary: `${movementWords(selection.metric).hurt} under ${formatList(under)}`,
      outcomes: view.explanation.outcomes,
      reasons: reasonsOf(view).map(({ text }) => text),
      names: view.episodes.map(({ name }) => name),
      checks: view.explanation.checks.differing,
      study:
        view.runs.length === 2
          ? caseStudyOf(besideEachOther(view), { rows: [from, from + ROWS_SHOWN - 1], thoughts: true, nameOf })
          : null,
    });
  }
  return cases;
}

/** The report's text, with the outputs that it shows still to be drawn. */
export type ReportView = Omit<Report, "figures" | "tables"> & { outputs: Titled[] };

export async function reportView(experiment: Experiment, raw: RawOptions): Promise<ReportView> {
  const { selection, options, stored } = tableRequest(
    experiment,
    await loadSelection(experiment, selectionOptions(raw), raw),
    {},
    analysisOptions(raw),
  );
  const { study, blocks, conditions, compare, metric } = selection;
  const { tasks: count = Math.min(MOST_PER_BLOCK, Math.ceil(DEFAULT_CASES / blocks.length)), names: given } =
    parseOptions(schema, raw);
  const names = { ...(await storedNames(experiment)), ...namesIn(study, given) };
  const named = (finding: Finding): Finding => ({
    ...finding,
    headline: namedSentence(names, finding.headline),
    detail: namedSentence(names, finding.detail),
  });
  const { outputs } = await reportSet(experiment, selection, raw);
  const { across, gaps } = studyFindings(selection);
  const cost = chooseCost(selection, options.cost);
  const sections = await mapInTurns(new Set([largestBlock(blocks) ?? [], blocks].flat()), async (block) => ({
    title: commonFactors([block.factors], names).join(" · ") || describeFactors(block.factors),
    findings: [...(await stored.warnings(block)), ...blockFindings(selection, block, cost)].map(named),
    hurt: await hurtCases(experiment, selection, block, { count, names }),
  }));
  const episodes = sum(conditions.map((cells) => countEpisodes(cells).episodes));
  const baseline = describeFactor(compare.name, selection.baseline, names);
  const outcome = metric.kind === "reward" ? "" : ` The outcome is ${metricPhrase(metric)}.`;
  return {
    title: experiment.name,
    subtitle: `${counted(episodes, "episode")} in ${counted(conditions.length, "condition")}. Comparisons are with ${baseline}, paired by task.${outcome}`,
    simulated: study.simulated,
    metric,
    findings: [...across, ...gaps].map(named),
    blocks: sections,
    outputs: outputs.map((output) => ({ ...output, variant: output.variant && namedTitle(names, output.variant) })),
  };
}
