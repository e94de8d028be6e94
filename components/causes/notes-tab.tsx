"use client";

import { Upload } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { PageLink } from "@/components/shell/page-link";
import { useReadOnly } from "@/components/shell/providers";
import { Button } from "@/components/ui/button";
import { DownloadButtons } from "@/components/ui/download-buttons";
import { EmptyState } from "@/components/ui/page";
import { Pager, QuerySelect } from "@/components/ui/query-controls";
import { QueryInput } from "@/components/ui/query-input";
import type { Choice } from "@/components/ui/select";
import { describeCondition } from "@/lib/text/condition";
import type { NotesTab as Content } from "@/lib/views/causes/page";
import type { PlacedNote } from "@/lib/views/compare/notes";
import { ImportDialog } from "./import-dialog";
import { NoteBody } from "./note-body";

const KINDS: Choice[] = [
  { value: "note", label: "People’s notes" },
  { value: "model-labelled", label: "Model-labelled" },
  { value: "review", label: "Reviews" },
];

function Place({ note: { episode, episodeKey, step, createdAt } }: { note: PlacedNote }): ReactElement {
  return (
    <div className="flex flex-wrap items-center gap-x-3 text-xs text-muted">
      {episode ? (
        <>
          <PageLink
            page={`episodes/${episodeKey}`}
            hash={step === null ? undefined : `step-${step}`}
            className="link font-mono leading-6 wrap-anywhere"
          >
            {episode.taskId}
          </PageLink>
          <span className="wrap-anywhere">
            {describeCondition(episode.condition)} · repeat {episode.repeat}
          </span>
        </>
      ) : (
        <PageLink page="data" className="link leading-6">
          Detached from its episode
        </PageLink>
      )}
      <time dateTime={createdAt} className="ml-auto tabular-nums">
        {createdAt.slice(0, 10)}
      </time>
    </div>
  );
}

/** `total` is all the experiment's notes. */
export function NotesTab({ total, content }: { total: number; content: Content }): ReactElement {
  const { filters, choices, items } = content;
  const [links, readOnly] = [useLinks(), useReadOnly()];
  const [importing, setImporting] = useState(false);
  const filter = (name: "tag" | "author" | "kind", label: string, own: Choice[]): ReactElement => (
    <QuerySelect
      label={label}
      name={name}
      value={filters[name] ?? ""}
      choices={[{ value: "", label: "Any" }, ...own]}
    />
  );
  const named = (names: string[], chosen?: string): Choice[] =>
    [...new Set([names, chosen ?? []].flat())].map((value) => ({ value, label: value }));
  const files = ["csv", "json"].map((format) => ({
    label: format.toUpperCase(),
    href: links.api("notes", { ...filters, format }),
  }));
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-2">
        <QueryInput
          type="search"
          name="q"
          value={filters.q ?? ""}
          maxLength={500}
          aria-label="Search notes"
          placeholder="Search notes"
          className="w-full sm:w-56"
        />
        {filter("tag", "Tag", named(choices.tags, filters.tag))}
        {filter("author", "Author", named(choices.authors, filters.author))}
        {filter("kind", "Kind", KINDS)}
        <div className="ml-auto flex flex-wrap gap-2">
          {content.total > 0 && <DownloadButtons minor files={files} />}
          {!readOnly && (
            <Button onClick={() => setImporting(true)}>
              <Upload aria-hidden />
              Import notes
            </Button>
          )}
        </div>
      </div>
      {items.length === 0 ? (
        <EmptyState title={total === 0 ? "No note yet" : "No note matches"}>
          <p>
            {total === 0
              ? "Write one in Compare, tag a list on Tasks, or import a file of them."
              : "Clear a filter to see more."}
          </p>
        </EmptyState>
      ) : (
        <ul aria-label="Notes" className="panel divide-y text-sm">
          {items.map((note) => (
            <li key={note.id} className="px-3 py-1.5">
              <Place note={note} />
              <NoteBody note={note} />
            </li>
          ))}
        </ul>
      )}
      <Pager page={content.page} pageSize={content.pageSize} total={content.total} />
      {importing && <ImportDialog onClose={() => setImporting(false)} />}
    </>
  );
}
