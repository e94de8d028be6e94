import { idOf, positionsOf } from "@/lib/analysis/tasks/episodes";
import { readEpisodesByKey } from "@/lib/db/episodes";
import type { Experiment } from "@/lib/db/experiments";
import { readNotes } from "@/lib/db/notes";
import { masked } from "@/lib/secrets/mask";
import type { Condition } from "@/lib/study/condition";
import type { StoredNote } from "@/lib/study/note";
import { revisionOf } from "@/lib/study/note-keys";
import type { Table } from "@/lib/tables/column";
import { factorColumns, numberColumn, textColumn } from "@/lib/tables/columns";
import { loadCodebooks } from "../causes/stored";
import { loadStudy } from "../experiment/study";
import { knownTags } from "../experiment/tags";

export interface EpisodeNotes {
  notes: StoredNote[];
  /** The codebooks' causes and every tag in use, to choose from. */
  tags: string[];
}

export interface NoteShowing {
  /** Give notes as they were written, for someone who may edit them. */
  keepSecrets?: boolean;
}

export async function notesOn(
  experiment: Experiment,
  keys: string[],
  { keepSecrets }: NoteShowing = {},
): Promise<EpisodeNotes> {
  const notes = await readNotes(experiment, keys);
  const causes = [...(await loadCodebooks(experiment)).values()].flat().map(({ name }) => name);
  const tags = [...new Set([...causes, ...(await knownTags(experiment))])];
  return { notes: keepSecrets ? notes : await masked(notes), tags };
}

export interface PlacedNote extends StoredNote {
  /** Null while the note's episode is not in the experiment. The note is kept in case it is imported again. */
  episode: { condition: Condition; taskId: string; repeat: number } | null;
}

/** Every note, or those with a tag, each with its episode's condition. */
export async function notesView(
  experiment: Experiment,
  tag?: string,
  { keepSecrets }: NoteShowing = {},
): Promise<PlacedNote[]> {
  const notes = (await readNotes(experiment)).filter((note) => tag === undefined || note.tags.includes(tag));
  const rows = await readEpisodesByKey(experiment, [...new Set(notes.map((note) => note.episodeKey))]);
  const keys = new Map(rows.map(({ id, key }) => [id, key]));
  const episodes = new Map(
    positionsOf(await loadStudy(experiment), new Set(keys.keys())).map((position) => {
      const { condition, benchmark, repeat } = position.outcomes;
      return [
        keys.get(idOf(position)),
        { condition, taskId: benchmark.tasks[position.task]!.id, repeat: repeat[position.at]! },
      ];
    }),
  );
  const shown = keepSecrets ? notes : await masked(notes);
  return shown.map((note) => ({ ...note, episode: episodes.get(note.episodeKey) ?? null }));
}

export async function notesTable(experiment: Experiment, rows: PlacedNote[]): Promise<Table<PlacedNote>> {
  return {
    rows,
    nested: ["factors"],
    columns: [
      ...factorColumns((await loadStudy(experiment)).factors, rows, (row) => row.episode?.condition),
      textColumn("task_id", "Task", (row) => row.episode?.taskId ?? null),
      numberColumn("repeat", "Repeat", (row) => row.episode?.repeat ?? null),
      numberColumn("step", "Step", (row) => row.step),
      textColumn("tags", "Tags", (row) => row.tags.join(", ")),
      textColumn("text", "Note", (row) => row.text),
      textColumn("created_at", undefined, (row) => row.createdAt),
      textColumn("episode_key", undefined, (row) => row.episodeKey),
      textColumn("author", "Author", (row) => row.author),
      textColumn("kind", "Kind", (row) => row.kind),
      textColumn("quote", "Quote", (row) => row.quote),
      textColumn("comparison", undefined, (row) => row.comparison),
      textColumn("note_key", undefined, (row) => `${row.key}.${revisionOf(row)}`),
    ],
  };
}
