"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { AuthorField, useAuthor } from "@/components/causes/author";
import { TagsField } from "@/components/causes/tags-field";
import { useLinks } from "@/components/shell/experiment-context";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { failureOf, sendJson } from "@/components/ui/fetch-json";
import { Notice } from "@/components/ui/tone";
import type { NoteContent, StoredNote } from "@/lib/study/note";
import type { NewNote } from "@/lib/study/note-schemas";
import { splitTags } from "@/lib/study/tag-list";

/** What a note is on. */
export interface Subject {
  episodeKey: string;
  step: number | null;
  /** The episode's name on this page. */
  name: string;
}

/** `note` is the one to edit. `review` starts a verdict on a model's label, with these tags. */
export type Draft = Subject & { note?: StoredNote; review?: string[] };

export function describeSubject({ step, name }: Subject): string {
  return step === null ? name : `step ${step} of ${name}`;
}

/** The note as it now stands, or `deleted`, when that is no longer what the edit started from. */
type Clash = StoredNote | "deleted";

async function replaceNote(url: string, previous: NoteContent, content: NoteContent): Promise<Clash | null> {
  const body = JSON.stringify({ ...content, previous: { text: previous.text, tags: previous.tags } });
  const response = await fetch(url, { method: "PUT", headers: { "content-type": "application/json" }, body });
  if (response.status === 409) return ((await response.json()) as { note: StoredNote }).note;
  if (response.status === 404) return "deleted";
  if (response.ok) return null;
  throw await failureOf(response);
}

function ClashNotice({ clash }: { clash: Clash }): ReactElement {
  return (
    <div role="alert">
      <Notice tone="warn">
        {clash === "deleted" ? (
          "This note was deleted elsewhere. Your draft is not saved yet."
        ) : (
          <>
            This note was changed elsewhere, so your draft is not saved yet. It now reads:
            <blockquote className="mt-1 border-l-2 border-current pl-2 wrap-anywhere whitespace-pre-wrap">
              {[clash.text, clash.tags.length > 0 && `Tags: ${clash.tags.join(", ")}`].filter(Boolean).join("\n")}
            </blockquote>
          </>
        )}
      </Notice>
    </div>
  );
}

interface Props {
  draft: Draft;
  /** The tags in use. */
  known: string[];
  onClose(): void;
  onDelete(note: NewNote): void;
}

export function NoteEditor({ draft, known, onClose, onDelete }: Props): ReactElement {
  const links = useLinks();
  const [text, setText] = useState(draft.note?.text ?? "");
  const [tags, setTags] = useState((draft.note?.tags ?? draft.review ?? []).join(", "));
  const author = useAuthor();
  const kind = draft.note?.kind ?? (draft.review ? "review" : "note");
  const [clash, setClash] = useState<Clash | null>(null);
  const note = clash === "deleted" ? undefined : (clash ?? draft.note);
  const { mutate, error, isPending } = useMutation({
    mutationFn: async (action: "replace" | "add" | "delete"): Promise<Clash | null> => {
      const content = { text, tags: splitTags(tags) };
      if (action === "replace") return replaceNote(links.api(`notes/${note!.id}`), note!, content);
      if (action === "delete") onDelete(await sendJson<NewNote>("DELETE", links.api(`notes/${note!.id}`)));
      else {
        await sendJson("POST", links.api("notes"), {
          episode: draft.episodeKey,
          step: draft.step,
          ...content,
          kind,
          author: author.sign(),
        });
      }
      return null;
    },
    onSuccess: (found) => (found ? setClash(found) : onClose()),
  });
  return (
    <Dialog
      title={`${kind === "review" ? "Review of the label" : "Note"} on ${describeSubject(draft)}`}
      onClose={onClose}
    >
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          mutate(note && !clash ? "replace" : "add");
        }}
        onKeyDown={(event) =>
          event.key === "Enter" && (event.metaKey || event.ctrlKey) && event.currentTarget.requestSubmit()
        }
      >
        {kind === "review" && (
          <p className="text-sm text-muted">
            Your tags are counted in place of the model’s. To reject its label, give a reason and no tag.
          </p>
        )}
        <label className="block text-xs text-muted">
          Note
          <textarea
            rows={4}
            className="field mt-1 block w-full py-1.5"
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <TagsField value={tags} known={known} onChange={setTags} />
        {note && !clash ? (
          note.author !== null && (
            <p className="text-xs wrap-anywhere text-muted">This note stays under the name {note.author}.</p>
          )
        ) : (
          <AuthorField author={author} />
        )}
        {clash && <ClashNotice clash={clash} />}
        {error && <Notice tone="bad">{error.message}</Notice>}
        <div className="flex flex-wrap justify-end gap-2">
          {note && (
            <Button
              look="quiet"
              className="mr-auto"
              disabled={isPending}
              onClick={() => mutate(clash ? "replace" : "delete")}
            >
              {clash ? "Replace it" : "Delete"}
            </Button>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look="primary" disabled={isPending}>
            {clash ? "Save as a new note" : "Save"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
