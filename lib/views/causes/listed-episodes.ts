import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { chooseBlock, type Selection } from "@/lib/analysis/selection";
import type { Place } from "@/lib/analysis/tasks/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { factorsKey } from "@/lib/study/condition";
import { noSuch } from "@/lib/study/names";
import type { RawOptions } from "@/lib/study/options";
import { groupBy } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { isNamed } from "../tasks/blocks";
import { findEpisodes, needsBlock } from "../tasks/episode-list";
import { unindexedCount } from "../tasks/episode-test";
import { comparingNamed, listOptions, resolveList, valuesIn } from "../tasks/options";

/** Every episode of a Tasks list. Where a page would fall back or show a part, this refuses, since a write follows. */
export async function listedEpisodes(experiment: Experiment, given: Selection, query: RawOptions): Promise<Place[]> {
  const typed = listOptions(query);
  const selection = comparingNamed(given, valuesIn(typed));
  const list = resolveList(selection, typed);
  if (list.q !== undefined && (await unindexedCount(experiment)) > 0) {
    throw new UserError("The list is not complete until the trajectories are indexed. Try again then.", 409);
  }
  const blocks = readableBlocks(selection);
  const named = blocks.find((block) => isNamed(selection, block));
  if (!named && selection.options.block !== undefined) {
    const keys = blocks.map(({ factors }) => factorsKey(factors));
    throw noSuch("block", selection.options.block, keys);
  }
  const block = named ?? (needsBlock(list) ? chooseBlock(selection, "one", blocks) : null);
  return findEpisodes(experiment, selection, block, list);
}

export interface ListedCounts {
  episodes: number;
  /** For each value of the compared factor that has any. */
  values: { compared: string; episodes: number }[];
}

export async function listedCounts(
  experiment: Experiment,
  selection: Selection,
  query: RawOptions,
): Promise<ListedCounts> {
  const places = await listedEpisodes(experiment, selection, query);
  const values = Array.from(
    groupBy(places, ({ cells }) => cells.compared),
    ([compared, own]) => ({ compared, episodes: own.length }),
  );
  return { episodes: places.length, values };
}
