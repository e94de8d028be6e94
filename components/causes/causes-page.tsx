import { clsx } from "clsx";
import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import { PageHeader } from "@/components/ui/page";
import { QuerySelect } from "@/components/ui/query-controls";
import { Notice } from "@/components/ui/tone";
import { PEOPLE } from "@/lib/analysis/causes/labels";
import { describeFactor } from "@/lib/text/condition";
import { counted, formatNumber, quoted } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import type { CausesView } from "@/lib/views/causes/page";
import { CausesTab } from "./causes-tab";
import { NotesTab } from "./notes-tab";
import { tabLink } from "./tab-link";
import { TagsTab } from "./tags-tab";
import { TasksTab } from "./tasks-tab";

function Opening({ view }: { view: CausesView }): ReactNode {
  const { top, hurt, baseline, compare, source, metric, content } = view;
  const word = movementWords(metric).hurt;
  if (content.tab === "notes") return `The experiment has ${counted(view.notes, "note")}, whatever is selected.`;
  if (baseline === null) {
    return `Causes are counted among the tasks that were ${word}, which takes a baseline. Choose one at the top.`;
  }
  if (hurt === 0) {
    return `No task was ${word} against ${quoted(describeFactor(compare, baseline))}, so there is nothing to explain.`;
  }
  if (!top) {
    return (
      <>
        No{" "}
        <PageLink {...tabLink(view, "tasks")} className="link">
          {word} task
        </PageLink>{" "}
        has a cause yet.
      </>
    );
  }
  return (
    <>
      {source === PEOPLE ? "As people tagged them" : `As model-labelled by ${source}`}, the commonest cause under{" "}
      {quoted(describeFactor(compare, top.compared))} is <strong className="font-medium text-ink">{top.cause}</strong>
      {top.ties > 0 && `, level with ${counted(top.ties, "other")}`}:{" "}
      <PageLink {...top.link} className="link">
        {formatNumber(top.tasks)} of the {counted(top.hurt, "task")}
      </PageLink>{" "}
      that it {word}.
    </>
  );
}

function Tabs({ view }: { view: CausesView }): ReactElement {
  const tabs = { causes: "Causes", tasks: `${movementWords(view.metric).Hurt} tasks`, tags: "Tags", notes: "Notes" };
  return (
    <nav aria-label="Views of causes" className="inline-flex rounded-md bg-sunken p-0.5">
      {Object.entries(tabs).map(([tab, label]) => (
        <PageLink
          key={tab}
          {...tabLink(view, tab)}
          aria-current={tab === view.content.tab ? "page" : undefined}
          className={clsx(
            "flex h-6 items-center rounded px-2.5 text-sm whitespace-nowrap",
            tab === view.content.tab ? "bg-panel font-medium ring-1 ring-line" : "text-muted hover:text-ink",
          )}
        >
          {label}
        </PageLink>
      ))}
    </nav>
  );
}

/** `refusal` says why the address could not be followed, when the view is a fallback. */
export function CausesPage({ view, refusal }: { view: CausesView; refusal: string | null }): ReactElement {
  const { content, source } = view;
  const sources = view.sources.some(({ name }) => name === source)
    ? view.sources
    : [{ name: source, tasks: 0 }, ...view.sources];
  const choices = sources.map(({ name, tasks }) => ({
    value: name,
    label: `${name === PEOPLE ? "People" : `Model ${name}`} (${formatNumber(tasks)} labelled)`,
  }));
  return (
    <>
      <PageHeader title="Causes">
        <Opening view={view} />
      </PageHeader>
      {refusal && (
        <Notice tone="warn" className="mb-3">
          {refusal} The page is shown without it.
        </Notice>
      )}
      <div className="mb-3 flex flex-wrap items-center justify-between gap-2">
        <Tabs view={view} />
        {choices.length > 1 && (content.tab === "causes" || content.tab === "tasks") && (
          <QuerySelect label="Labelled by" name="labelled_by" value={source} choices={choices} />
        )}
      </div>
      {content.tab === "causes" && <CausesTab view={view} content={content} />}
      {content.tab === "tasks" && <TasksTab view={view} content={content} />}
      {content.tab === "tags" && <TagsTab view={view} content={content} />}
      {content.tab === "notes" && <NotesTab total={view.notes} content={content} />}
    </>
  );
}
