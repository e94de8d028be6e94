import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Badge } from "@/components/ui/tone";
import type { StoredNote } from "@/lib/study/note";

export function TagLink({ tag }: { tag: string }): ReactElement {
  return (
    <PageLink
      page="tasks"
      query={{ tag }}
      title="Episodes with this tag"
      className="inline-flex min-h-6 max-w-full items-center"
    >
      <Badge tone="accent" className="overflow-hidden">
        {tag}
      </Badge>
    </PageLink>
  );
}

function signatureOf({ kind, author, tags }: StoredNote): string | null {
  if (kind === "model-labelled") {
    return tags.length > 0 ? `Model-labelled by ${author}` : `Asked of the model ${author}`;
  }
  return kind === "review" ? `Review${author === null ? "" : ` by ${author}`}` : author;
}

interface Props {
  note: StoredNote;
  showsStep?: boolean;
  /** Follows the signature. */
  children?: ReactNode;
}

/** What a note says and who said it, wherever one is shown. */
export function NoteBody({ note, showsStep = true, children }: Props): ReactElement {
  const signature = signatureOf(note);
  return (
    <div className="min-w-0 flex-1">
      <div className="flex flex-wrap items-center gap-x-1.5">
        {showsStep && note.step !== null && <Badge>step {note.step}</Badge>}
        {note.tags.map((tag) => (
          <TagLink key={tag} tag={tag} />
        ))}
        <span className="py-0.5 wrap-anywhere whitespace-pre-wrap">{note.text}</span>
      </div>
      {note.quote !== null && <q className="block py-0.5 font-mono text-xs wrap-anywhere text-muted">{note.quote}</q>}
      {signature !== null && (
        <div className="flex flex-wrap items-center gap-x-3 pb-0.5 text-xs text-muted">
          <span title={note.comparison ?? undefined} className="wrap-anywhere">
            {signature}
          </span>
          {children}
        </div>
      )}
    </div>
  );
}
