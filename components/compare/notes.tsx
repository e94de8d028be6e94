"use client";

import { MessageSquarePlus, Pencil } from "lucide-react";
import { createContext, use, useMemo, useState, type ReactElement, type ReactNode } from "react";
import { LabelReview } from "@/components/causes/label-review";
import { NoteBody } from "@/components/causes/note-body";
import { useReadOnly } from "@/components/shell/providers";
import { isModelLabel, type StoredNote } from "@/lib/study/note";
import type { NewNote } from "@/lib/study/note-schemas";
import type { EpisodeNotes } from "@/lib/views/compare/notes";
import { DeletedNotes } from "./deleted-notes";
import { describeSubject, NoteEditor, type Draft, type Subject } from "./note-editor";

const Notes = createContext<{ notes: StoredNote[]; write: ((draft: Draft) => void) | null }>({
  notes: [],
  write: null,
});

/** `write` opens the editor, and is null on a read-only server. */
export function useNotes(): { notes: StoredNote[]; write: ((draft: Draft) => void) | null } {
  return use(Notes);
}

export function NotesProvider({ notes, tags, children }: EpisodeNotes & { children: ReactNode }): ReactElement {
  const [draft, setDraft] = useState<Draft | null>(null);
  const [deleted, setDeleted] = useState<NewNote[]>([]);
  const readOnly = useReadOnly();
  const value = useMemo(() => ({ notes, write: readOnly ? null : setDraft }), [notes, readOnly]);
  return (
    <Notes value={value}>
      {children}
      {draft && (
        <NoteEditor
          draft={draft}
          known={tags}
          onClose={() => setDraft(null)}
          onDelete={(note) => setDeleted([...deleted, note])}
        />
      )}
      <DeletedNotes notes={deleted} onDone={(note) => setDeleted((all) => all.filter((other) => other !== note))} />
    </Notes>
  );
}

const ICON_BUTTON = "grid size-6 shrink-0 place-items-center rounded text-muted hover:bg-sunken hover:text-ink";

export function AddNote({ subject, className = "" }: { subject: Subject; className?: string }): ReactNode {
  const { write } = useNotes();
  const label = `Add a note on ${describeSubject(subject)}`;
  return (
    write && (
      <button
        type="button"
        aria-label={label}
        title={label}
        className={`${ICON_BUTTON} ${className}`}
        onClick={() => write(subject)}
      >
        <MessageSquarePlus aria-hidden className="size-3.5" />
      </button>
    )
  );
}

/**
 * `lastStep` gathers under an episode the notes on steps that it no longer has, since it was imported again. A model's
 * label is of the whole episode, so it stands there too, whichever step it cites.
 */
export function NoteList({ subject, lastStep = Infinity }: { subject: Subject; lastStep?: number }): ReactNode {
  const { notes, write } = useNotes();
  return notes
    .filter(
      (note) =>
        note.episodeKey === subject.episodeKey &&
        (note.step === subject.step || (note.step ?? 0) > lastStep || (subject.step === null && isModelLabel(note))),
    )
    .map((note) => (
      <div
        key={note.id}
        role="note"
        className="mt-1.5 flex items-start gap-2 rounded border border-l-2 border-l-accent bg-panel py-0.5 pr-0.5 pl-2 text-sm"
      >
        <NoteBody note={note} showsStep={note.step !== subject.step}>
          {isModelLabel(note) && note.tags.length > 0 && subject.step === null && (
            <LabelReview label={note} notes={notes} write={write && ((draft) => write({ ...subject, ...draft }))} />
          )}
        </NoteBody>
        {write && !isModelLabel(note) && (
          <button
            type="button"
            aria-label="Edit this note"
            className={ICON_BUTTON}
            onClick={() => write({ ...subject, note })}
          >
            <Pencil aria-hidden className="size-3" />
          </button>
        )}
      </div>
    ));
}
