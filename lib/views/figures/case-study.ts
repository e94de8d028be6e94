import { reselect, type Choosing } from "@/lib/analysis/selection";
import type { CaseStudy } from "@/lib/charts/figure";
import type { Experiment } from "@/lib/db/experiments";
import { factorsKey } from "@/lib/study/condition";
import { isColumn, sizeOf } from "@/lib/study/presets";
import { UserError } from "@/lib/system/errors";
import { captionOf, settingOf } from "@/lib/tables/paper/captions";
import type { OutputOptions } from "@/lib/tables/paper/options";
import { nothingToShow, type OutputRequest } from "@/lib/tables/paper/request";
import { describeFactor } from "@/lib/text/condition";
import { counted } from "@/lib/text/format";
import { shorten } from "@/lib/trajectory/cut";
import { chooseSides, defaultTasks } from "../compare/choose-sides";
import { diffView, type DiffView } from "../compare/diff";
import { comparingNamed } from "../tasks/options";
import { besideEachOther, caseStudyOf } from "./case-excerpt";
import type { Fits } from "./fit-page";

const ROWS_BEFORE = 2;
const DEFAULT_ROWS = 8;
export const MAX_ROWS = 40;

/** The rows asked for, counted from 1, or else a few around the first divergence. */
function rangeOf(
  { from: first, to: last }: OutputOptions,
  { rows, firstDivergence }: DiffView["diff"],
): [number, number] {
  const natural = Math.max(1, (firstDivergence ?? 0) + 1 - ROWS_BEFORE);
  const from = first ?? (last !== undefined && last < natural ? Math.max(1, last - DEFAULT_ROWS + 1) : natural);
  const to = Math.min(last ?? from + DEFAULT_ROWS - 1, rows.length);
  if (from > rows.length) {
    throw new UserError(`The diff has ${counted(rows.length, "row")}, so it cannot start at ${from}.`);
  }
  if (to - from >= MAX_ROWS) {
    throw new UserError(`A case study holds at most ${MAX_ROWS} rows; found ${from} to ${to}.`);
  }
  return [from, to];
}

const TASKS_TRIED = 20;

/** How well the usual range shows both runs starting alike and then each doing something else. */
function clarity({ diff: { rows, firstDivergence }, episodes }: DiffView): number {
  if (firstDivergence === null || episodes[0]!.reward === episodes[1]!.reward) return -1;
  const after = rows.slice(firstDivergence, firstDivergence + DEFAULT_ROWS - ROWS_BEFORE);
  const own = [0, 1].map((run) => after.filter((row) => row.kind !== "same" && row.steps[run] !== null).length);
  return (
    Math.min(...own) + Math.min(firstDivergence, ROWS_BEFORE) + (rows[firstDivergence]!.kind === "changed" ? 2 : 0)
  );
}

/** Without a task: of those on which the sides differ most, the one that makes the best illustration. */
async function chooseDiff(
  experiment: Experiment,
  { selection, options }: OutputRequest,
  choosing: Choosing,
): Promise<DiffView> {
  const { task, left, right, left_repeat, right_repeat } = options;
  const asked = { task, left, right, left_repeat, right_repeat };
  let best = await diffView(experiment, selection, asked, { choosing });
  if ((task ?? left_repeat ?? right_repeat) !== undefined || best.runs.length < 2) return best;
  const { block, conditions } = chooseSides(comparingNamed(selection, [left, right]), asked, choosing);
  const inBlock = reselect(selection, { block: factorsKey(block.factors) });
  const sides = { left: conditions[0]!.compared, right: conditions[1]!.compared };
  for (const other of defaultTasks(block, conditions).slice(1, TASKS_TRIED)) {
    const view = await diffView(
      experiment,
      inBlock,
      { ...sides, task: block.benchmark.tasks[other]!.id },
      { choosing },
    );
    if (clarity(view) > clarity(best)) best = view;
  }
  return best;
}

export interface CaptionedCase {
  content: CaseStudy;
  caption: string;
  /** The options that were left open, as they were chosen. */
  choices: Partial<OutputOptions>;
  /** The rows of the whole diff. */
  rowCount: number;
}

export async function caseStudyFigure(
  experiment: Experiment,
  request: OutputRequest,
  choosing: Choosing,
  fits: Fits,
): Promise<CaptionedCase> {
  const { selection, options } = request;
  const view = besideEachOther(await chooseDiff(experiment, request, choosing));
  if (view.runs.length < 2 || view.diff.rows.length === 0) {
    throw nothingToShow(`A case study needs two episodes of a task with trajectories. ${view.sentence}`.trim());
  }
  const [from, last] = rangeOf(options, view.diff);
  const { block, diff } = view;
  const [one, other] = [view.episodes[0]!, view.episodes[1]!];
  const { compare } = comparingNamed(selection, [options.left, options.right]);
  const nameOf = (value: string): string => describeFactor(compare.name, value, options.names);
  const { thoughts } = options;
  const narrow = isColumn(sizeOf(options).width);
  const upTo = (end: number): CaseStudy => caseStudyOf(view, { rows: [from, end], thoughts, narrow, nameOf });
  let to = last;
  // The figure's last line counts the steps that follow, so ending early hides nothing.
  while (options.to === undefined && to > from && !(await fits(upTo(to)))) to--;
  const blockKeys = selection.blocks.map(({ factors }) => factorsKey(factors));
  return {
    content: upTo(to),
    rowCount: diff.rows.length,
    choices: {
      ...(blockKeys.length > 1 && blockKeys.includes(factorsKey(block)) && { block: factorsKey(block) }),
      task: view.task.id,
      from,
      to,
      left: one.compared,
      right: other.compared,
      left_repeat: one.repeat,
      right_repeat: other.repeat,
    },
    caption: captionOf(request, [
      `Task ${shorten(view.task.id, 120)} under ${nameOf(one.compared)} and ${nameOf(other.compared)}${settingOf(request, [block])}, aligned by action.`,
      diff.firstDivergence === null
        ? "The runs take the same actions throughout."
        : `The runs diverge at step ${diff.firstDivergence + 1}, and actions that differ are highlighted.`,
      diff.rows.slice(from - 1, to).some(({ apart }) => apart) &&
        "Where they go separate ways, their steps stand side by side in order.",
      view.runs.some(({ steps }) => steps.some(({ observation }) => observation))
        ? "Under each action is what the agent observed; long texts are cut."
        : "Long texts are cut.",
      "Each side is one episode, chosen as an illustration.",
    ]),
  };
}
