import { z } from "zod";
import { metricOf, tasksOf, type Block } from "@/lib/analysis/blocks";
import type { Agreement } from "@/lib/analysis/causes/agreement";
import { countCauses, type Causes, type Labels } from "@/lib/analysis/causes/causes";
import { hurtGroups } from "@/lib/analysis/causes/hurt-cells";
import { PEOPLE } from "@/lib/analysis/causes/labels";
import { readableBlocks } from "@/lib/analysis/readable-blocks";
import { chooseBlock, narrowTo, type Selection } from "@/lib/analysis/selection";
import { cellPlaces, idOf } from "@/lib/analysis/tasks/episodes";
import { causesChart } from "@/lib/charts/kinds/causes/build";
import type { CausesChart } from "@/lib/charts/kinds/causes/chart";
import type { Experiment } from "@/lib/db/experiments";
import { sum } from "@/lib/stats/sample";
import type { Codebook } from "@/lib/study/codebook";
import type { Factors } from "@/lib/study/condition";
import { compareNames } from "@/lib/study/interfaces";
import type { PageTarget } from "@/lib/study/links";
import type { Metric } from "@/lib/study/metric";
import type { RawOptions } from "@/lib/study/options";
import { analysisOptions, pageNumber, parseOptions } from "@/lib/study/parse-options";
import { getOrSet } from "@/lib/system/collections";
import { agreementSentence, agreementsShown, provenanceSentence } from "@/lib/tables/cause-words";
import { causeLink } from "@/lib/tables/definitions/causes";
import type { PlacedNote } from "../compare/notes";
import { isNamed, preferring } from "../tasks/blocks";
import { tagsByEpisode } from "../experiment/tags";
import { pageOf, type Paged } from "../tasks/matches";
import { countedTasks, type CountedTasks } from "./counted-tasks";
import { allNotes, matchingNotes, noteFilters, type NoteFilters } from "./note-list";
import { loadCodebooks, loadLabels, modelsByTag } from "./stored";

const NOTES_PER_PAGE = 25;
const MOST_CHOICES = 500;

const layoutSchema = z.object({
  tab: z.enum(["causes", "tasks", "tags", "notes"]).default("causes"),
  page: pageNumber,
});

export interface CausesTab {
  tab: "causes";
  /** Null when no task was hurt. */
  chart: CausesChart | null;
  codebook: Codebook | null;
  agreements: (Agreement & { sentence: string })[];
}

export interface TagsTab {
  tab: "tags";
  values: string[];
  /** Each value's episodes with the tag, hurt or not. `models` have given it without anyone's review. */
  tags: { tag: string; models: string[]; episodes: number[] }[];
}

export interface NotesTab extends Paged {
  tab: "notes";
  /** Newest first, of the whole experiment. */
  items: PlacedNote[];
  filters: NoteFilters;
  choices: { tags: string[]; authors: string[] };
}

export interface CausesView extends Pick<Causes, "source" | "sources"> {
  block: Factors;
  blocks: Factors[];
  compare: string;
  baseline: string | null;
  metric: Metric;
  /** A task counts once for each value that hurt it. */
  hurt: number;
  labelled: number;
  /** The cause with most tasks under one value, and how many others have as many. */
  top: { cause: string; compared: string; tasks: number; hurt: number; ties: number; link: PageTarget } | null;
  provenance: string;
  notes: number;
  content: CausesTab | CountedTasks | TagsTab | NotesTab;
}

/** The one that the address names, or else the largest of those with any label. */
function blockOf(selection: Selection, { notes }: Labels): Block {
  const isNoted = (block: Block): boolean =>
    hurtGroups([block]).some(({ cells }) => cells.some(({ worse }) => worse.some((place) => notes.has(idOf(place)))));
  const named = preferring(readableBlocks(selection), (block) => isNamed(selection, block));
  const paired = preferring(named, ({ baseline }) => baseline !== null);
  return chooseBlock(selection, "largest", notes.size > 0 ? preferring(paired, isNoted) : paired)!;
}

function topOf({ rows, source }: Causes): CausesView["top"] {
  const named = rows.filter(({ cause, cells }) => cause !== null && cells.length > 0);
  const [row, ...others] = named.sort((one, other) => other.cells.length - one.cells.length);
  if (!row) return null;
  const tasks = row.cells.length;
  const ties = others.filter(({ compared, cells }) => compared === row.compared && cells.length === tasks).length;
  return { cause: row.cause!, compared: row.compared, tasks, hurt: row.hurt, ties, link: causeLink(row, source) };
}

async function tagsTab(experiment: Experiment, block: Block): Promise<TagsTab> {
  const [tagged, models] = [await tagsByEpisode(experiment), await modelsByTag(experiment)];
  const counts = new Map<string, number[]>();
  block.members.forEach((member, at) => {
    for (const place of tagged.size > 0 ? tasksOf(block).flatMap((task) => cellPlaces(member, task)) : []) {
      for (const tag of tagged.get(idOf(place)) ?? []) getOrSet(counts, tag, () => block.members.map(() => 0))[at]!++;
    }
  });
  const tags = Array.from(counts, ([tag, episodes]) => ({ tag, episodes, models: models.get(tag) ?? [] }));
  tags.sort((one, other) => sum(other.episodes) - sum(one.episodes) || compareNames(one.tag, other.tag));
  return { tab: "tags", values: block.members.map(({ compared }) => compared), tags: tags.slice(0, MOST_CHOICES) };
}

function notesTab(notes: readonly PlacedNote[], filters: NoteFilters, page: number): NotesTab {
  const choices = (names: string[]): string[] => [...new Set(names)].sort(compareNames).slice(0, MOST_CHOICES);
  return {
    tab: "notes",
    ...pageOf(matchingNotes(notes, filters).reverse(), page, NOTES_PER_PAGE),
    filters,
    choices: {
      tags: choices(notes.flatMap(({ tags }) => tags)),
      authors: choices(notes.flatMap(({ author }) => author ?? [])),
    },
  };
}

/** Why one block's tasks were hurt, the tasks behind each count, or the notes themselves. */
export async function causesView(experiment: Experiment, selection: Selection, query: RawOptions): Promise<CausesView> {
  const { tab, page } = parseOptions(layoutSchema, query);
  const [labels, notes] = [await loadLabels(experiment), await allNotes(experiment)];
  const block = blockOf(selection, labels);
  const causes = countCauses(narrowTo(selection, [block]), labels, analysisOptions(query).labelled_by);
  const totals = causes.rows.filter(({ cause }) => cause === null);
  const hurt = sum(totals.map((row) => row.hurt));

  async function content(): Promise<CausesView["content"]> {
    if (tab === "tasks") return countedTasks(selection, block, causes, labels, query, page);
    if (tab === "tags") return tagsTab(experiment, block);
    if (tab === "notes") return notesTab(notes, noteFilters(query), page);
    return {
      tab,
      chart: hurt > 0 ? causesChart(selection, causes, causes.rows) : null,
      codebook: (causes.source !== PEOPLE && (await loadCodebooks(experiment)).get(causes.source)) || null,
      agreements: agreementsShown(causes).map((each) => ({ ...each, sentence: agreementSentence(each) })),
    };
  }

  return {
    block: block.factors,
    blocks: readableBlocks(selection).map(({ factors }) => factors),
    compare: selection.compare.name,
    baseline: block.baseline?.compared ?? null,
    metric: metricOf(block),
    source: causes.source,
    sources: causes.sources,
    hurt,
    labelled: sum(totals.map((row) => row.labelled)),
    top: topOf(causes),
    provenance: provenanceSentence(causes),
    notes: notes.length,
    content: await content(),
  };
}
