"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { sendJson } from "@/components/ui/fetch-json";
import { confirms, reviewsOf } from "@/lib/analysis/causes/labels";
import type { StoredNote } from "@/lib/study/note";
import { rememberedName } from "./author";

interface Props {
  label: StoredNote;
  /** The page's notes, among which are the label's reviews. */
  notes: readonly StoredNote[];
  /** Opens the editor on a review, old or new. Null on a read-only server. */
  write: ((draft: { note: StoredNote } | { review: string[] }) => void) | null;
}

/** What people have said of a model's label, and the means to say so too. */
export function LabelReview({ label, notes, write }: Props): ReactElement {
  const url = useLinks().api("notes");
  const reviews = reviewsOf(label, notes);
  const { mutate, error, isPending } = useMutation({
    mutationFn: (author: string) =>
      sendJson("POST", url, { episode: label.episodeKey, kind: "review", tags: label.tags, author }),
  });
  function review(tags: string[]): void {
    const name = rememberedName();
    // A person has one verdict, so a second one edits the first.
    const own = reviews.find(({ author }) => (author ?? "") === name);
    if (own) write!({ note: own });
    else if (name !== "" && tags.length > 0) mutate(name);
    else write!({ review: tags });
  }
  const isConfirmed = reviews.every((each) => confirms(each, label));
  return (
    <>
      {reviews.length > 0 && <span className="font-medium text-ink">{isConfirmed ? "Confirmed" : "Corrected"}</span>}
      {write && (
        <>
          {reviews.length === 0 && (
            <button type="button" className="link min-h-6" disabled={isPending} onClick={() => review(label.tags)}>
              Confirm
            </button>
          )}
          <button type="button" className="link min-h-6" onClick={() => review([])}>
            {reviews.length === 0 ? "Correct" : "Review again"}
          </button>
        </>
      )}
      {error && (
        <span role="alert" className="text-bad">
          {error.message}
        </span>
      )}
    </>
  );
}
