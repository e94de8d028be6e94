// The unit is the hurt task: however many repeats, notes or people name a cause for it, it counts once for that cause.
import type { Factors } from "@/lib/study/condition";
import { compareNames } from "@/lib/study/interfaces";
import { noSuch } from "@/lib/study/names";
import { isModelLabel, type StoredNote } from "@/lib/study/note";
import { getOrSet } from "@/lib/system/collections";
import type { Selection } from "../selection";
import { idOf } from "../tasks/episodes";
import { agreementOf, type Agreement } from "./agreement";
import { comparisonOf, hurtGroups, type HurtCell, type HurtGroup } from "./hurt-cells";
import { confirms, countedNotes, labelIn, PEOPLE, reviewsIn, reviewsOf, tagsOf, type NotesByEpisode } from "./labels";

/** What causes are counted from. */
export interface Labels {
  notes: NotesByEpisode;
  /** The names of the causes that each model could choose, where its codebook is stored. */
  codebooks: ReadonlyMap<string, readonly string[]>;
}

export interface CauseRow {
  block: Factors;
  compared: string;
  /** Null for the hurt tasks that have no label. */
  cause: string | null;
  cells: HurtCell[];
  /** The tasks that the condition hurt, and those of them with any label. */
  hurt: number;
  labelled: number;
}

export interface Causes {
  /** `people`, or a model's name. */
  source: string;
  /** Each that has labelled any of these tasks, with how many. The first is the default. */
  sources: { name: string; tasks: number }[];
  comparison: string;
  /** The commonest first, and then null. */
  causes: (string | null)[];
  /** For each block, every cause that any of them has under each of its members. */
  rows: CauseRow[];
  /** Of a model's labels: those that a person confirmed, and corrected. */
  confirmed: number;
  corrected: number;
  /** Of people's tasks: those whose tags are, if only in part, reviews of a model's label. */
  reviewed: number;
  /** For each model that has labelled any of these tasks. */
  agreements: Agreement[];
}

function requireSource(typed: string, known: readonly string[]): string {
  const found =
    known.find((name) => name === typed) ?? known.find((name) => name.toLowerCase() === typed.toLowerCase());
  if (found === undefined) throw noSuch("source of labels", typed, known);
  return found;
}

/** Each cause's cells, with the unlabelled ones under null. */
function byCause({ cells }: HurtGroup, causesOf: (cell: HurtCell) => string[]): Map<string | null, HurtCell[]> {
  const found = new Map<string | null, HurtCell[]>([[null, []]]);
  for (const cell of cells) {
    const causes = causesOf(cell);
    for (const cause of causes.length > 0 ? causes : [null]) getOrSet(found, cause, () => []).push(cell);
  }
  return found;
}

/** The causes of the harm in a selection's blocks, according to one source of labels and never two. */
export function countCauses(selection: Selection, { notes, codebooks }: Labels, labelledBy?: string): Causes {
  const comparison = comparisonOf(selection);
  const groups = hurtGroups(selection.blocks);
  const notesOn = ({ worse }: HurtCell): (readonly StoredNote[])[] =>
    worse.map((place) => notes.get(idOf(place)) ?? []);
  const noted = groups.flatMap(({ cells }) => cells.map(notesOn)).filter((all) => all.some((own) => own.length > 0));
  const counted = (all: (readonly StoredNote[])[], source: string): StoredNote[] =>
    all.flatMap((own) => countedNotes(own, source, comparison));

  const given = new Map<string, Set<string>>();
  for (const note of [...notes.values()].flat().filter(isModelLabel)) {
    const causes = getOrSet(given, note.author!, () => new Set(codebooks.get(note.author!)));
    for (const tag of note.tags) causes.add(tag);
  }
  const known = [PEOPLE, ...[...given.keys()].sort(compareNames)];
  const tasksWith = (pick: (all: (readonly StoredNote[])[]) => StoredNote[]): number =>
    noted.filter((all) => tagsOf(pick(all)).length > 0).length;
  // Reviewing a model's labels must not turn the page over to people's.
  const tagged = tasksWith((all) => all.flat().filter(({ kind }) => kind === "note"));
  const weight = ({ name, tasks }: Causes["sources"][number]): number => (name === PEOPLE ? tagged : tasks);
  const sources = known
    .map((name) => ({ name, tasks: tasksWith((all) => counted(all, name)) }))
    .filter(({ tasks }) => tasks > 0)
    .sort((one, other) => weight(other) - weight(one));
  const source = labelledBy === undefined ? (sources[0]?.name ?? PEOPLE) : requireSource(labelledBy, known);

  const found = groups.map((group) => byCause(group, (cell) => tagsOf(counted(notesOn(cell), source))));
  const totals = new Map<string, number>();
  for (const [cause, cells] of found.flatMap((own) => [...own])) {
    if (cause !== null) totals.set(cause, (totals.get(cause) ?? 0) + cells.length);
  }
  const ranked = [...totals].sort(([one, many], [other, more]) => more - many || compareNames(one, other));
  const causes = [...ranked.map(([cause]) => cause), null];

  const episodes = noted.flat();
  const verdicts = episodes.flatMap((own) => {
    const label = labelIn(own, source, comparison);
    const reviews = label ? reviewsOf(label, own) : [];
    return label && reviews.length > 0 ? [reviews.every((review) => confirms(review, label))] : [];
  });
  return {
    source,
    sources,
    comparison,
    causes,
    rows: groups.flatMap(({ block, compared, cells }, at) => {
      const labelled = cells.length - found[at]!.get(null)!.length;
      const shared = { block: block.factors, compared, hurt: cells.length, labelled };
      return causes.map((cause) => ({ ...shared, cause, cells: found[at]!.get(cause) ?? [] }));
    }),
    confirmed: verdicts.filter(Boolean).length,
    corrected: verdicts.filter((verdict) => !verdict).length,
    reviewed: source === PEOPLE ? tasksWith((all) => reviewsIn(all.flat())) : 0,
    agreements: known
      .filter((model) => given.has(model) && episodes.some((own) => labelIn(own, model, comparison)))
      .map((model) => agreementOf(episodes, model, comparison, given.get(model)!)),
  };
}
