import type { CaseSide, CaseStep, CaseStudy } from "@/lib/charts/figure";
import { COSTS } from "@/lib/study/metric";
import { counted } from "@/lib/text/format";
import { inert } from "@/lib/text/inert";
import { describeAmount, metricPhrase } from "@/lib/text/metric";
import { formatSingle, type EpisodeScore } from "@/lib/text/score";
import { cut, shorten } from "@/lib/trajectory/cut";
import { sideBySide } from "@/lib/trajectory/diff";
import type { DiffView } from "../compare/diff";

const TEXT_LENGTH = 160;

function flat(text: string | null | undefined): string {
  return inert(text ?? "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Keeps both ends, since a task often describes the scene first and states the goal last. */
function taskText({ id, text }: DiffView["task"], length: number): string {
  const whole = flat(text) || flat(id);
  if (whole.length <= 2 * length) return whole;
  return `${shorten(whole, length / 2)} ${cut(whole, whole.length, whole.length - length).replace(/^\S{0,20} /, "")}`;
}

function scorePhrase(score: EpisodeScore): string {
  const { reward, metric } = score;
  if (reward === null) return "unscored";
  if (metric.kind === "reward") return `reward ${describeAmount(reward, metric)}`;
  return `${metricPhrase(metric)} ${formatSingle(reward, metric)}`;
}

interface Excerpt {
  /** The rows of the diff, counted from 1. */
  rows: [from: number, to: number];
  thoughts: boolean;
  /** For one column of a paper, where each side has some 25 characters to a line. */
  narrow?: boolean;
  /** What is printed for a value of the compared factor. */
  nameOf(value: string): string;
}

/** With the rows that the Compare page shows: where the runs go separate ways, neither column is blank. */
export function besideEachOther(view: DiffView): DiffView {
  return { ...view, diff: sideBySide(view.diff, view.runs) };
}

/** Some rows of a diff of two runs. */
export function caseStudyOf(view: DiffView, { rows: [from, to], thoughts, narrow, nameOf }: Excerpt): CaseStudy {
  const { diff, runs, episodes } = view;
  const length = narrow ? TEXT_LENGTH / 2 : TEXT_LENGTH;
  const brief = (text: string | undefined): string | null => shorten(flat(text), length) || null;
  const stepOf = (run: number, number: number | null | undefined): CaseStep | null => {
    if (!number) return null;
    const { action, thought, observation } = runs[run]!.steps[number - 1]!;
    return {
      number,
      action: brief(action) ?? "(no action)",
      thought: thoughts ? brief(thought) : null,
      observation: brief(observation),
    };
  };
  const sideOf = (run: number): CaseSide => {
    const episode = episodes[run]!;
    const { compared, metric, earned, error } = episode;
    const stepsIn = (rows: typeof diff.rows): number => rows.filter((row) => row.steps[run] !== null).length;
    const outcome = [
      metric.kind !== "reward" && scorePhrase(earned),
      scorePhrase(episode),
      metric.name !== COSTS.steps.name && counted(runs[run]!.steps.length, "step"),
      error && "ended in an error",
    ]
      .filter(Boolean)
      .join(", ");
    return {
      compared,
      name: nameOf(compared),
      outcome,
      before: stepsIn(diff.rows.slice(0, from - 1)),
      after: stepsIn(diff.rows.slice(to)),
    };
  };
  const rows = diff.rows.slice(from - 1, to).map(({ steps, kind }, at) => ({
    left: stepOf(0, steps[0]),
    right: stepOf(1, steps[1]),
    same: kind === "same",
    firstDivergence: from - 1 + at === diff.firstDivergence,
  }));
  return {
    kind: "trajectory",
    task: taskText(view.task, length),
    left: sideOf(0),
    right: sideOf(1),
    rows,
  };
}
