import type { Block } from "@/lib/analysis/blocks";
import type { Causes, Labels } from "@/lib/analysis/causes/causes";
import { hurtGroups, type HurtCell } from "@/lib/analysis/causes/hurt-cells";
import { countedNotes } from "@/lib/analysis/causes/labels";
import type { Selection } from "@/lib/analysis/selection";
import { idOf, type Place } from "@/lib/analysis/tasks/episodes";
import { memberNamed } from "@/lib/analysis/tasks/patterns";
import { blockLink, type PageTarget } from "@/lib/study/links";
import { isModelLabel, type StoredNote } from "@/lib/study/note";
import type { OptionList, RawOptions } from "@/lib/study/options";
import { readOptions } from "@/lib/study/parse-options";
import { pageOf, type Paged } from "../tasks/matches";
import { spelled } from "../tasks/options";

const TASKS_PER_PAGE = 25;

const OPTIONS = {
  of: { kind: "text", value: "value", help: "only the tasks that this value hurt" },
  cause: { kind: "text", value: "tag", help: "only those with this cause" },
  unlabelled: { kind: "switch", default: false, help: "only those without any" },
} as const satisfies OptionList;

export interface CountedTask {
  taskId: string;
  compared: string;
  mean: number;
  baselineMean: number;
  /** Those whose notes were counted, or else the worst. Each opens in Compare beside the baseline's best. */
  episodes: { repeat: number; link: PageTarget; notes: StoredNote[] }[];
}

export interface CountedTasks extends Paged {
  tab: "tasks";
  of: string | null;
  cause: string | null;
  unlabelled: boolean;
  values: string[];
  causes: string[];
  items: CountedTask[];
}

/** The hurt tasks behind a count, taken from the very rows that were counted. */
export function countedTasks(
  selection: Selection,
  block: Block,
  { rows, source, comparison, causes }: Causes,
  { notes }: Labels,
  query: RawOptions,
  page: number,
): CountedTasks {
  const { unlabelled, ...typed } = readOptions(OPTIONS, query);
  const of =
    typed.of === undefined ? null : memberNamed(block, selection.compare, spelled(selection, typed.of)!).compared;
  const cause = unlabelled ? null : (typed.cause?.trim().toLowerCase() ?? null);
  const groups = unlabelled || cause !== null ? rows.filter((row) => row.cause === cause) : hurtGroups([block]);
  const cells = groups.filter(({ compared }) => of === null || compared === of).flatMap((group) => group.cells);

  const repeatOf = ({ outcomes, at }: Place): number => outcomes.repeat[at]!;
  const counted = (place: Place): StoredNote[] =>
    countedNotes(notes.get(idOf(place)) ?? [], source, comparison).filter(({ tags }) =>
      cause === null ? tags.length > 0 : tags.includes(cause),
    );
  /** The source's own label also says why it gave none, or what a review was of. */
  const shown = (place: Place): StoredNote[] => [
    ...new Set([
      ...(notes.get(idOf(place)) ?? []).filter(
        (note) => isModelLabel(note) && note.author === source && note.comparison === comparison,
      ),
      ...countedNotes(notes.get(idOf(place)) ?? [], source, comparison),
    ]),
  ];
  function describe({ task, better, worse }: HurtCell): CountedTask {
    const [taskId, { compared, mean }] = [block.benchmark.tasks[task]!.id, worse[0]!.cells];
    const named = worse.filter((place) => counted(place).length > 0);
    const sides = { task: taskId, left: better.cells.compared, left_repeat: repeatOf(better), right: compared };
    return {
      taskId,
      compared,
      mean: mean[task]!,
      baselineMean: better.cells.mean[task]!,
      episodes: (named.length > 0 ? named : worse.slice(0, 1)).map((place) => ({
        repeat: repeatOf(place),
        link: blockLink("compare", block.factors, {
          ...sides,
          right_repeat: repeatOf(place),
          pattern: "hurt",
          interface: compared,
        }),
        notes: shown(place),
      })),
    };
  }

  const found = pageOf(cells, page, TASKS_PER_PAGE);
  return {
    tab: "tasks",
    of,
    cause,
    unlabelled,
    values: [...new Set(rows.map(({ compared }) => compared))],
    causes: causes.filter((each) => each !== null),
    ...found,
    items: found.items.map(describe),
  };
}
