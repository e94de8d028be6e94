"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { ProblemList } from "@/components/data/problem-list";
import { useLinks } from "@/components/shell/experiment-context";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { fetchJson } from "@/components/ui/fetch-json";
import { FileInput } from "@/components/ui/file-input";
import { Code } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import type { NotesImport } from "@/lib/study/note";
import { describeNotesImport } from "@/lib/text/notes-imported";

export function ImportDialog({ onClose }: { onClose(): void }): ReactElement {
  const url = useLinks().api("notes/import");
  const { mutate, data, error, isPending, reset } = useMutation({
    mutationFn: (body: FormData) => fetchJson<NotesImport>(url, { method: "POST", body }),
  });
  return (
    <Dialog title="Import notes" onClose={onClose}>
      <form
        className="space-y-3 text-sm"
        onChange={reset}
        onSubmit={(event) => {
          event.preventDefault();
          mutate(new FormData(event.currentTarget));
        }}
      >
        <p className="leading-relaxed text-muted">
          A download of notes, as it is or edited in a spreadsheet. Edited rows update their notes, and none is doubled
          or deleted. A new row needs <Code>tags</Code> or <Code>text</Code>, and a <Code>task_id</Code> with its
          condition.
        </p>
        <FileInput label="File of notes" />
        {error && <Notice tone="bad">{error.message}</Notice>}
        {data && (
          <div role="status" className="space-y-2">
            <Notice tone={data.rejected > 0 ? "warn" : "good"}>{describeNotesImport(data)}</Notice>
            {data.rejected > 0 && <ProblemList label="Rejected rows" problems={data.problems} className="max-h-56" />}
          </div>
        )}
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Close</Button>
          <Button type="submit" look="primary" disabled={isPending}>
            Import
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
