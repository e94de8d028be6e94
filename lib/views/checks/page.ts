import { LRUCache } from "lru-cache";
import { z } from "zod";
import { largestFirst, type Block } from "@/lib/analysis/blocks";
import { pairedLines, type Sides } from "@/lib/analysis/checks/changes";
import { CHECK_LISTS, countIn, listChecks, type CheckList } from "@/lib/analysis/checks/lists";
import type { CheckMatrix } from "@/lib/analysis/checks/matrix";
import { caveatsOf } from "@/lib/analysis/findings/caveats";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { narrowTo, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import type { Factors } from "@/lib/study/condition";
import type { Finding } from "@/lib/study/finding";
import type { RawOptions } from "@/lib/study/options";
import { pageNumber, parseOptions } from "@/lib/study/parse-options";
import { memoized } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";
import { giveWay } from "@/lib/system/turns";
import { remember } from "../experiment/cache";
import { seemsChecked } from "../experiment/has-checks";
import { isNamed } from "../tasks/blocks";
import { pageOf, type Paged } from "../tasks/matches";
import { spelled } from "../tasks/options";
import { comparisonsIn, defaultFocus, rerunSides, rerunsIn, runName, type Comparison, type Rerun } from "./comparisons";
import { choiceOf, listedCheck, type CheckColumn, type ListedCheck } from "./rows";
import { loadMatrix } from "./tallies";

const CHECKS_PER_PAGE = 10;
const MOST_COLUMNS = 11;

const keptWith = memoized((_: CheckMatrix) => new LRUCache<string, Promise<unknown>>({ max: 32 }));

const schema = z.object({
  interface: z.string().optional(),
  list: z.enum(CHECK_LISTS).optional(),
  rerun: z.coerce.number().int().min(1).optional(),
  page: pageNumber,
});

export interface ChecksView {
  compare: string;
  block: Factors;
  blocks: Factors[];
  /** The block's values of the compared factor. */
  values: string[];
  baseline: string | null;
  comparisons: Comparison[];
  /** The compared value that the lists are about. */
  focus: string | null;
  /** The factors across which `none` was rerun. Empty when chance is measured on the baseline's repeats, or not at all. */
  rerunAcross: string[];
  reruns: Rerun[];
  /** The one that the lists are about instead of the focus, if any. */
  rerun: number | null;
  list: CheckList;
  /** How many checks each list holds. */
  counts: Record<CheckList, number>;
  /** Whether repeats make the checks that fell and rose differ from those that broke and were fixed. */
  repeated: boolean;
  columns: CheckColumn[];
  /** The conditions that there was no room for. */
  moreColumns: number;
  checks: Paged & { items: ListedCheck[] };
  caveats: Finding[];
}

/** The one that the address names, or else the largest that has checks, a baseline and skills. */
async function chooseBlock(experiment: Experiment, selection: Selection, blocks: Block[]): Promise<Block> {
  const named = blocks.find((block) => isNamed(selection, block));
  if (named) return named;
  const ranked = largestFirst(blocks).sort((left, right) => Number(!left.baseline) - Number(!right.baseline));
  if (ranked.length === 0) throw new UserError("No episode matches the filters.", 404);
  for (const block of ranked) {
    const conditions = block.members.map(({ outcomes }) => outcomes);
    if (await seemsChecked(experiment, conditions)) return block;
  }
  return ranked[0]!;
}

/** The `needed` places, and as many of the others as there is room for, nearest to the last needed first. */
function shownColumns(among: readonly number[], needed: readonly number[]): number[] {
  const distance = (place: number): number => (needed.includes(place) ? -1 : Math.abs(place - (needed.at(-1) ?? 0)));
  const kept = new Set(among.toSorted((left, right) => distance(left) - distance(right)).slice(0, MOST_COLUMNS));
  return among.filter((place) => kept.has(place));
}

/** What each value of the compared factor fixed and broke in one block, and one list of its checks. */
export async function checksView(experiment: Experiment, selection: Selection, raw: RawOptions): Promise<ChecksView> {
  const asked = parseOptions(schema, raw);
  const blocks = readableBlocks(selection);
  const block = await chooseBlock(experiment, selection, blocks);
  const matrix = await loadMatrix(experiment, selection, block);
  const values = block.members.map(({ compared }) => compared);
  const once = <Value>(key: unknown[], compute: () => Value): Promise<Value> =>
    remember(keptWith(matrix), JSON.stringify(key), () => giveWay().then(compute));
  const comparisons = await once(["comparisons"], () => comparisonsIn(matrix, values));
  const named = spelled(selection, asked.interface);
  const focus =
    comparisons.find(({ compared }) => compared === named) ?? defaultFocus(comparisons, selection.compare.name);
  const focused: Sides | null = focus ? [matrix.baseline!, values.indexOf(focus.compared)] : null;
  const paired = await once(["paired", focused], () => (focused ? pairedLines(matrix.lines, focused) : []));
  const reruns = await once(["reruns", focused], () => rerunsIn(matrix, paired));
  const rerun = reruns.find((each) => each.rerun === asked.rerun)?.rerun ?? null;

  const [lines, sides] = rerun === null ? [matrix.lines, focused] : [paired, rerunSides(matrix, rerun)];
  const counts = {} as ChecksView["counts"];
  for (const each of CHECK_LISTS) {
    counts[each] = await once(["count", focused, rerun, each], () => countIn(each, lines, matrix, sides));
  }
  const repeated = counts.fell !== counts.broke || counts.rose !== counts.fixed;
  const openings: CheckList[] = repeated ? ["fell", "rose", "one-sided"] : ["broke", "fixed", "one-sided"];
  const list = asked.list ?? openings.find((each) => counts[each] > 0) ?? "all";

  const { rerunAcross } = matrix;
  const ofReruns = rerun !== null || (list === "flaky" && rerunAcross.length > 0);
  const places = ofReruns
    ? shownColumns(matrix.reruns, rerun === null ? matrix.reruns.slice(-1) : sides!)
    : shownColumns([...values.keys()], sides ?? []);
  const choice = choiceOf(selection, block, matrix);
  const listed = await once(["list", focused, rerun, list], () => listChecks(list, lines, matrix, sides));
  const { items, ...paging } = pageOf(listed, asked.page, CHECKS_PER_PAGE);
  return {
    compare: selection.compare.name,
    block: block.factors,
    blocks: blocks.map(({ factors }) => factors),
    values,
    baseline: block.baseline?.compared ?? null,
    comparisons,
    focus: focus?.compared ?? null,
    rerunAcross,
    reruns,
    rerun,
    list,
    counts,
    repeated,
    columns: places.map((place) => ({
      name: ofReruns ? runName(matrix, place) : values[place]!,
      isValue: !ofReruns,
      compared: list !== "flaky" && (sides?.includes(place) ?? false),
    })),
    moreColumns: (ofReruns ? matrix.reruns : values).length - places.length,
    checks: {
      ...paging,
      items: items.map((item) => listedCheck(item, { matrix, block, list, sides, places, ofReruns, choice })),
    },
    caveats: caveatsOf(narrowTo(selection, [block])),
  };
}
