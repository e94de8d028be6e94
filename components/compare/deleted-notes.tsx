"use client";

import type { ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { sendJson } from "@/components/ui/fetch-json";
import { UndoOffer, UndoOffers } from "@/components/ui/undo";
import type { NewNote } from "@/lib/study/note-schemas";

/** Offers to put back each note that was deleted on this page, until the user says that it can go. */
export function DeletedNotes({ notes, onDone }: { notes: NewNote[]; onDone(note: NewNote): void }): ReactElement {
  const url = useLinks().api("notes");
  return (
    <UndoOffers>
      {notes.map((note) => (
        <UndoOffer key={JSON.stringify(note)} undo={() => sendJson("POST", url, note)} onDone={() => onDone(note)}>
          Deleted the note “{note.text || note.tags.join(", ")}”.
        </UndoOffer>
      ))}
    </UndoOffers>
  );
}
