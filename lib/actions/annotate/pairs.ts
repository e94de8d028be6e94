import { comparisonOf, hurtGroups, type HurtCell } from "@/lib/analysis/causes/hurt-cells";
import { requireValue } from "@/lib/analysis/filters";
import type { Selection } from "@/lib/analysis/selection";
import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { readContext, readEpisodes, type EpisodeDetails } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { readNotes } from "@/lib/db/notes";
import { factorsKey } from "@/lib/study/condition";
import { findNamed } from "@/lib/study/names";
import { isModelLabel, type StoredNote } from "@/lib/study/note";
import { digest } from "@/lib/system/digest";
import { displayPath } from "@/lib/system/display-path";
import { UserError } from "@/lib/system/errors";
import { formatValue, metricPhrase } from "@/lib/text/metric";
import type { PairLog, RunLog } from "@/lib/trajectory/pair-excerpt";
import { readableTexts } from "@/lib/trajectory/readable";
import { readSteps } from "@/lib/views/compare/episode-cards";
import { extrasOf } from "@/lib/views/compare/extras";
import type { AnnotateOptions } from "./options";

/** A hurt task's worst episode beside the baseline's best, as Compare opens them. */
export interface HurtPair {
  better: Place;
  worse: Place;
  episodeKey: string;
}

export interface Worklist {
  /** In the order in which to ask them. */
  waiting: HurtPair[];
  hurt: number;
  /** Those that the model has labelled, and those on which it gave no answer that could be verified. */
  labelled: number;
  unlabelled: number;
  /** Every label that the model has in the experiment. */
  stored: StoredNote[];
}

const changed = (): UserError => new UserError("The logs were imported again meanwhile. Run the command again.", 409);

/** A shuffle that is the same on every run, so that a part of the labels is a random sample of the pairs. */
function placeInOrder({ task, worse: [first] }: HurtCell): string {
  return digest(factorsKey(first!.cells.condition) + first!.cells.compared + first!.outcomes.benchmark.tasks[task]!.id);
}

export async function worklistOf(
  experiment: Experiment,
  selection: Selection,
  options: AnnotateOptions,
): Promise<Worklist> {
  const interfaces = options.interface.map((typed) =>
    requireValue(findNamed(selection.study.factors, "interface")!, typed),
  );
  const isWanted = ({ worse }: HurtCell): boolean =>
    interfaces.length === 0 || interfaces.includes(worse[0]!.cells.condition.interface);
  const cells = hurtGroups(selection.blocks)
    .flatMap((group) => group.cells.filter(isWanted).map((cell) => [placeInOrder(cell), cell] as const))
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, cell]) => cell);
  const rows = await readEpisodes(
    experiment,
    cells.flatMap(({ worse }) => worse.map(idOf)),
  );
  const keyOf = (place: Place): string => {
    const row = rows.get(idOf(place));
    if (!row) throw changed();
    return row.key;
  };
  const stored = (await readNotes(experiment)).filter((note) => isModelLabel(note) && note.author === options.model);
  const kept = options.restart ? [] : stored.filter(({ comparison }) => comparison === comparisonOf(selection));
  const labels = new Map(kept.map((note) => [note.episodeKey, note]));
  const pairs = cells.map(({ better, worse }) => {
    const own = worse.flatMap((place) => labels.get(keyOf(place)) ?? []);
    const earlier = own.find(({ tags }) => tags.length > 0) ?? own[0];
    return { better, worse: worse[0]!, episodeKey: keyOf(worse[0]!), earlier };
  });
  // What an earlier run passed over, such as a pair that the endpoint refused, must not hold up the rest.
  const next = pairs.findLastIndex(({ earlier }) => earlier) + 1;
  const fresh = [...pairs.slice(next), ...pairs.slice(0, next)].filter(({ earlier }) => !earlier);
  const unlabelled = pairs
    .filter(({ earlier }) => earlier?.tags.length === 0)
    .sort((one, other) => one.earlier!.id - other.earlier!.id);
  return {
    waiting: options.retry_unlabelled ? [...fresh, ...unlabelled] : fresh,
    hurt: pairs.length,
    labelled: pairs.length - fresh.length - unlabelled.length,
    unlabelled: unlabelled.length,
    stored,
  };
}

async function runLog(experiment: Experiment, place: Place, row: EpisodeDetails | undefined): Promise<RunLog> {
  if (!row) throw changed();
  const { metric, score } = place.cells;
  const [steps] = await readSteps(experiment, [place]);
  const { checks, output } = (await extrasOf(experiment, [row.id]))[0]!;
  const given = row.contextId === null ? null : await readContext(experiment, row.contextId);
  const [context = null, error = null] = await readableTexts([given, row.error && displayPath(row.error)]);
  const result = `${metricPhrase(metric)} ${formatValue(score[place.at]!, metric)}`;
  return { result, context, steps: steps ?? [], checks, output, error };
}

/** Masked, and without the names of its conditions, which would tell the model what to expect. */
export async function readPair(experiment: Experiment, { better, worse }: HurtPair): Promise<PairLog> {
  const rows = await readEpisodes(experiment, [better, worse].map(idOf));
  const [task = null] = await readableTexts([worse.outcomes.benchmark.tasks[worse.task]!.text]);
  return {
    task,
    better: await runLog(experiment, better, rows.get(idOf(better))),
    worse: await runLog(experiment, worse, rows.get(idOf(worse))),
  };
}
