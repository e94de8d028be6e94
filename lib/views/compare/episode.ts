import type { Cells } from "@/lib/analysis/cells";
import { homeFinder } from "@/lib/analysis/results";
import type { Selection } from "@/lib/analysis/selection";
import { hasTask, idOf, positionsOf, type Position } from "@/lib/analysis/tasks/episodes";
import { readEpisodesByKey, type EpisodeDetails } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { factorsKey } from "@/lib/study/condition";
import type { Query } from "@/lib/study/links";
import type { RawOptions } from "@/lib/study/options";
import type { Study } from "@/lib/study/study";
import { UserError } from "@/lib/system/errors";
import { loadStudy } from "../experiment/study";
import { NO_FILTERS, unfiltered } from "../tasks/blocks";
import { alignEpisodes, type Alignment } from "./alignment";
import { readSteps, showStep, type ShownStep } from "./episode-cards";
import { extrasOf, type ShownExtras } from "./extras";
import { notesOn, type EpisodeNotes, type NoteShowing } from "./notes";
import { soughtIn } from "./sought";

/** A key may also belong to a copy or to the loser of a conflict, and only the study says which row counts. */
export async function findEpisode(
  experiment: Experiment,
  key: string,
  study?: Study,
): Promise<{ position: Position; row: EpisodeDetails }> {
  const rows = key.includes("\0") ? [] : await readEpisodesByKey(experiment, [key]);
  const [position] = positionsOf(study ?? (await loadStudy(experiment)), new Set(rows.map((row) => row.id)));
  if (!position) throw new UserError(`There is no episode "${key}". Its log may have been deleted.`, 404);
  return { position, row: rows.find((row) => row.id === idOf(position))! };
}

export interface EpisodeView extends EpisodeNotes, ShownExtras {
  alignment: Alignment;
  /** The name of the compared factor. */
  compare: string;
  /** What a link needs to reach the episode's block, without the filters if they leave the episode out. */
  home: Query;
  isBaseline: boolean;
}

/** An episode opens whatever the filters are. */
export async function episodeView(
  experiment: Experiment,
  given: Selection,
  key: string,
  showing?: NoteShowing,
  query: RawOptions = {},
): Promise<EpisodeView> {
  const { position } = await findEpisode(experiment, key, given.study);
  const holds = (cells: Cells): boolean => cells.outcomes === position.outcomes && hasTask(cells, position.task);
  const selection = given.conditions.some(holds) ? given : unfiltered(given);
  const cells = selection.conditions.find(holds)!;
  const block = selection.focus?.members.includes(cells) ? selection.focus.factors : homeFinder(selection)(cells);
  const alignment = await alignEpisodes(experiment, selection, [{ ...position, cells }], { sought: soughtIn(query) });
  return {
    alignment,
    compare: selection.compare.name,
    home: { ...(selection !== given && NO_FILTERS), block: factorsKey(block) },
    isBaseline: cells.compared === selection.baseline,
    ...(await extrasOf(experiment, [idOf(position)]))[0]!,
    ...(await notesOn(experiment, [key], showing)),
  };
}

/** One step, counted from 1, with its texts whole. */
export async function stepView(experiment: Experiment, key: string, number: number): Promise<ShownStep> {
  const [steps] = await readSteps(experiment, [(await findEpisode(experiment, key)).position]);
  const step = steps?.[number - 1];
  if (!step) throw new UserError(`The episode has no step ${number}.`, 404);
  return showStep(step, Infinity);
}
