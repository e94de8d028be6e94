"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { Button } from "@/components/ui/button";
import { sendJson } from "@/components/ui/fetch-json";
import type { NewNote } from "@/lib/study/note-schemas";

function DeletedNote({ note, onDone }: { note: NewNote; onDone(): void }): ReactElement {
  const url = useLinks().api("notes");
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => sendJson("POST", url, note),
    onSuccess: onDone,
  });
  return (
    <div className="panel flex items-center gap-2 py-1.5 pr-1.5 pl-3 text-sm shadow-lg">
      <span className="min-w-0 flex-1 truncate">
        {error?.message ?? `Deleted the note “${note.text || note.tags.join(", ")}”.`}
      </span>
      <Button disabled={isPending} onClick={() => mutate()}>
        Undo
      </Button>
      <Button look="quiet" onClick={onDone}>
        Dismiss
      </Button>
    </div>
  );
}

/** Offers to put back each note that was deleted on this page, until the user says that it can go. */
export function DeletedNotes({ notes, onDone }: { notes: NewNote[]; onDone(note: NewNote): void }): ReactElement {
  return (
    <div aria-live="polite" className="fixed right-4 bottom-4 z-20 w-[min(28rem,calc(100vw-2rem))] space-y-2">
      {notes.map((note) => (
        <DeletedNote key={JSON.stringify(note)} note={note} onDone={() => onDone(note)} />
      ))}
    </div>
  );
}
