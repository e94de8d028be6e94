import { withinFocus, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { normaliseInterface } from "@/lib/study/interfaces";
import { noSuch } from "@/lib/study/names";
import type { ListOptions } from "@/lib/study/task-list";
import { UserError } from "@/lib/system/errors";
import type { Table } from "@/lib/tables/column";
import { factorColumns, numberColumn, textColumn } from "@/lib/tables/columns";
import { formatSingle } from "@/lib/text/score";
import { wordsOf } from "@/lib/trajectory/phrase";
import { describeEpisodes, findEpisodes, type ListedEpisode } from "./episode-list";
import { unindexedCount } from "./episode-test";
import { resolveList } from "./options";

export interface SearchView {
  /** All the episodes that were found, of which `hits` is a part. */
  total: number;
  hits: ListedEpisode[];
  /** Trajectories that the search could not cover yet. */
  unindexed: number;
}

const READ_AT_ONCE = 100;

/** A search's `interface` is about the interface factor, whatever is compared. */
function onlyInterface(selection: Selection, typed: string | undefined): Selection {
  if (typed === undefined) return selection;
  const name = normaliseInterface(typed);
  const conditions = selection.conditions.filter(({ condition }) => condition.interface === name);
  if (conditions.length > 0) return { ...selection, conditions };
  throw noSuch("interface", typed, [...new Set(selection.conditions.map(({ condition }) => condition.interface))], 404);
}

/** The episodes whose trajectory holds the words and quoted phrases of `q`, or whose task it names, best first. */
export async function searchView(
  experiment: Experiment,
  given: Selection,
  typed: ListOptions,
  { offset = 0, limit = Infinity } = {},
): Promise<SearchView> {
  if (wordsOf(typed.q ?? "").length === 0) throw new UserError("Search for at least one word or number.");
  if (given.conditions.length === 0) throw new UserError("No episode matches the filters.", 404);
  const selection = onlyInterface(withinFocus(given), typed.interface);
  const list = resolveList(selection, { ...typed, interface: undefined, pattern: undefined });
  const places = await findEpisodes(experiment, selection, null, list, offset + limit);
  const wanted = places.slice(offset, offset + limit);
  const hits: ListedEpisode[] = [];
  for (let start = 0; start < wanted.length; start += READ_AT_ONCE) {
    hits.push(
      ...(await describeEpisodes(experiment, selection, wanted.slice(start, start + READ_AT_ONCE), list, null)),
    );
  }
  return { total: places.length, hits, unindexed: await unindexedCount(experiment) };
}

export function searchTable({ study, metric }: Selection, rows: ListedEpisode[]): Table<ListedEpisode> {
  return {
    rows,
    nested: ["factors"],
    columns: [
      ...factorColumns(study.factors, rows, (row) => row.condition),
      textColumn("task_id", "Task", (row) => row.taskId),
      numberColumn("repeat", "Repeat", (row) => row.repeat),
      numberColumn(
        "reward",
        metric.label,
        (row) => row.reward,
        (value, row) => formatSingle(value, row.metric),
      ),
      numberColumn("step", "Step", (row) => row.step),
      textColumn("snippet", "Snippet", (row) => row.snippet.map((piece) => piece.text).join("")),
      textColumn("exact", undefined, (row) => row.exact),
      textColumn("episode_key", undefined, (row) => row.key),
      textColumn("metric", undefined, () => metric.name),
    ],
  };
}
