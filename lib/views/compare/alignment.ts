import type { Selection } from "@/lib/analysis/selection";
import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { nameEpisodes } from "@/lib/analysis/tasks/sides";
import type { Experiment } from "@/lib/db/experiments";
import type { Metric } from "@/lib/study/metric";
import { giveWay } from "@/lib/system/turns";
import { describeFactor, type DisplayNames } from "@/lib/text/condition";
import { formatList } from "@/lib/text/format";
import { shorten } from "@/lib/trajectory/cut";
import { diffRuns, type Diff } from "@/lib/trajectory/diff";
import { describeDivergence } from "@/lib/trajectory/divergence";
import { findLoops, type Loop } from "@/lib/trajectory/markers";
import { readableTexts } from "@/lib/trajectory/readable";
import { clipLength, readCards, readSteps, showStep, type EpisodeCard, type ShownStep } from "./episode-cards";
import { explain, type Explanation } from "./explanation";
import { extrasOf, type ShownExtras } from "./extras";
import { describeOutcomes } from "./outcomes";
import { soughtStep, type Sought, type StepPlace } from "./sought";

export interface NamedEpisode extends EpisodeCard {
  /** Its value of the compared factor, and whatever else tells it from the others. */
  name: string;
  /** The first of its candidate skills, and how many there are. */
  skills: string[];
  skillCount: number | null;
  hasTrajectory: boolean;
}

export interface ShownRun {
  /** Its index in `episodes`. */
  episode: number;
  steps: ShownStep[];
  loops: Loop[];
}

/** Episodes of one task with their steps aligned, as plain data with secrets masked. */
export interface Alignment {
  task: { id: string; text: string | null; category: string | null };
  /** The costs and the user's metrics that any of the episodes has, the outcome aside. */
  metrics: Metric[];
  episodes: NamedEpisode[];
  /** The trajectories, which are the diff's columns. An episode without one has no run. */
  runs: ShownRun[];
  diff: Diff;
  /** One sentence on where the runs diverge, or on why they cannot be compared. */
  sentence: string;
  explanation: Explanation;
  /** The output and checks of each episode. */
  extras: Pick<ShownExtras, "output" | "checks">[];
  /** The step that the address asks for. */
  sought: StepPlace | null;
}

export interface Showing {
  /** Keep long texts whole. */
  whole?: boolean;
  names?: DisplayNames;
  /** The values of the compared factor that were asked for and did not run the task. */
  absent?: readonly string[];
  sought?: Sought;
}

const TASK_LENGTH = 20_000;
const SKILLS_LISTED = 200;

const OWN_METRICS_SHOWN = 8;

/** Of the user's own, which can be many, those with a direction come first. */
function metricsOf({ study, metric }: Selection, cards: readonly EpisodeCard[]): Metric[] {
  // The zero that `none` gets by default does not make context tokens worth showing.
  const had = study.metrics.filter(
    ({ name, kind }) =>
      name !== metric.name &&
      cards.some(({ metrics }) => (kind === "cost" && name !== "steps" ? metrics[name] : name in metrics)),
  );
  const own = had
    .filter(({ kind }) => kind === "own")
    .sort((left, right) => Number(!left.direction) - Number(!right.direction));
  return [...had.filter(({ kind }) => kind === "cost"), ...own.slice(0, OWN_METRICS_SHOWN)];
}

export async function alignEpisodes(
  experiment: Experiment,
  selection: Selection,
  places: readonly Place[],
  { whole, names: displayNames, absent = [], sought }: Showing = {},
): Promise<Alignment> {
  const { study, compare } = selection;
  const task = places[0]!.outcomes.benchmark.tasks[places[0]!.task]!;
  const cards = await readCards(experiment, selection, places);
  const trajectories = await readSteps(experiment, places);
  const [text] = await readableTexts([task.text]);
  const nameOf = (value: string): string => describeFactor(compare.name, value, displayNames);
  const names = nameEpisodes(cards, compare.name).map((name, index) => {
    const { compared } = cards[index]!;
    return nameOf(compared) + name.slice(describeFactor(compare.name, compared).length);
  });
  const skills = places.map(({ outcomes, at }) => study.skillSets[outcomes.skillSet[at]!]);
  const runs = trajectories.flatMap((steps, episode) => (steps ? [{ episode, steps, loops: findLoops(steps) }] : []));
  const diff = await diffRuns(runs);
  const length = whole ? Infinity : clipLength(runs.reduce((sum, run) => sum + run.steps.length, 0));
  const runNames = runs.map((run) => names[run.episode]!);
  const lacking = names.filter((_, index) => !trajectories[index]);
  const sentences = [
    runs.length > 1 && describeDivergence(diff, runs, runNames),
    lacking.length > 0 &&
      `The log has no trajectory for ${lacking.length === names.length && names.length === 2 ? "either side" : formatList(lacking)}.`,
  ];
  const episodes = cards.map((card, index) => ({
    ...card,
    name: names[index]!,
    skills: skills[index]?.slice(0, SKILLS_LISTED) ?? [],
    skillCount: skills[index]?.length ?? null,
    hasTrajectory: trajectories[index] !== null,
  }));
  const extras = await extrasOf(experiment, places.map(idOf));
  await giveWay();
  return {
    task: { id: task.id, text: text ? shorten(text, TASK_LENGTH) : null, category: task.attributes.category ?? null },
    metrics: metricsOf(selection, cards),
    episodes,
    runs: runs.map((run) => ({ ...run, steps: run.steps.map((step) => showStep(step, length)) })),
    diff,
    sentence: sentences.filter(Boolean).join(" "),
    explanation: {
      outcomes: describeOutcomes(episodes, places, absent.map(nameOf)),
      ...(await explain(experiment, { task: text ?? "", episodes, runs, extras })),
    },
    extras: extras.map(({ output, checks }) => ({ output, checks })),
    sought: soughtStep(runs, sought),
  };
}
