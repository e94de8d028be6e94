"use client";

import { Tags } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { FormDialog } from "@/components/data/form-dialog";
import { useApi, useLinks } from "@/components/shell/experiment-context";
import { useReadOnly } from "@/components/shell/providers";
import { Button } from "@/components/ui/button";
import { sendJson } from "@/components/ui/fetch-json";
import { Notice } from "@/components/ui/tone";
import { UndoOffer, UndoOffers } from "@/components/ui/undo";
import type { Tagged } from "@/lib/actions/tag-episodes";
import { factorsKey } from "@/lib/study/condition";
import { splitTags } from "@/lib/study/tag-list";
import { describeFactor } from "@/lib/text/condition";
import { counted, formatList, formatNumber, quoted, shortList } from "@/lib/text/format";
import type { ListedCounts } from "@/lib/views/causes/listed-episodes";
import type { TasksView } from "@/lib/views/tasks/page";
import { AuthorField, useAuthor } from "./author";
import { TagsField } from "./tags-field";

function TagDialog({
  view,
  onTagged,
  onClose,
}: {
  view: TasksView;
  onTagged(batch: Tagged): void;
  onClose(): void;
}): ReactElement {
  const isOneBlock = view.content.view !== "episodes" || view.inOneBlock;
  const query = { ...view.list, block: isOneBlock ? factorsKey(view.block) : null };
  const url = useLinks().api("notes/bulk", query);
  const { data, error } = useApi<ListedCounts>("notes/bulk", query);
  const [tags, setTags] = useState("");
  const author = useAuthor();
  const under = data?.values.map(
    ({ compared, episodes }) => `${formatNumber(episodes)} under ${describeFactor(view.compare, compared)}`,
  );
  const body = (): object => ({ tags: splitTags(tags), author: author.sign(), episodes: data!.episodes });
  return (
    <FormDialog
      title="Tag every episode of this list"
      action={data ? `Tag ${counted(data.episodes, "episode")}` : "Tag"}
      disabled={!data?.episodes || splitTags(tags).length === 0}
      change={async () => onTagged(await sendJson<Tagged>("POST", url, body()))}
      onClose={onClose}
    >
      {error ? (
        <Notice tone="bad">{error.message}</Notice>
      ) : (
        <p className="wrap-anywhere text-muted">
          {!under
            ? "Counting…"
            : under.length > 0
              ? `On all of its pages: ${shortList(under)}.`
              : "It selects no episode."}
        </p>
      )}
      <TagsField value={tags} known={view.choices.tags} onChange={setTags} />
      <AuthorField author={author} />
    </FormDialog>
  );
}

function Batch({ batch: { added, episodes, undo }, onDone }: { batch: Tagged; onDone(): void }): ReactElement {
  const url = useLinks().api("notes/bulk");
  return (
    <UndoOffer undo={added > 0 ? () => sendJson("DELETE", url, undo) : null} onDone={onDone}>
      Tagged {counted(added, "episode")} {formatList(undo.tags.map(quoted))}.
      {episodes > added && ` ${formatNumber(episodes - added)} had that from you already.`}
    </UndoOffer>
  );
}

/** The list's tags that a model gave, which must not pass for people's. */
export function ModelTags({ view: { modelTags, content } }: { view: TasksView }): ReactNode {
  const shown = new Set(content.items.flatMap(({ tags }) => tags));
  const own = modelTags.filter(([tag]) => shown.has(tag));
  if (own.length === 0) return null;
  return (
    <p className="mb-2 text-xs wrap-anywhere text-muted">
      Model-labelled by {formatList([...new Set(own.flatMap(([, models]) => models))])}, where no person gave them:{" "}
      {own.map(([tag]) => tag).join(", ")}.
    </p>
  );
}

/** Above a Tasks list: tags all of its episodes, and offers to undo that until the user says that it can stay. */
export function TagControls({ view }: { view: TasksView }): ReactElement {
  const [open, setOpen] = useState(false);
  const [batches, setBatches] = useState<Tagged[]>([]);
  const canTag = !useReadOnly() && view.content.total > 0;
  return (
    <>
      {canTag && (
        <Button look="quiet" onClick={() => setOpen(true)}>
          <Tags aria-hidden />
          Tag all
        </Button>
      )}

      {open && (
        <TagDialog view={view} onTagged={(batch) => setBatches([...batches, batch])} onClose={() => setOpen(false)} />
      )}
      <UndoOffers>
        {batches.map((batch) => (
          <Batch
            key={batch.undo.created_at}
            batch={batch}
            onDone={() => setBatches((all) => all.filter((other) => other !== batch))}
          />
        ))}
      </UndoOffers>
    </>
  );
}
