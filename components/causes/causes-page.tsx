import type { ReactElement, ReactNode } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Sentence } from "@/components/study/sentence";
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
import { Tabs } from "./tabs";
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
    return (
      <Sentence>{`No task was ${word} against ${quoted(describeFactor(compare, baseline))}, so there is nothing to explain.`}</Sentence>
    );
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
      <Sentence>{quoted(describeFactor(compare, top.compared))}</Sentence> is{" "}
      <strong className="font-medium">{top.cause}</strong>
      {top.ties > 0 && `, level with ${counted(top.ties, "other")}`}:{" "}
      <PageLink {...top.link} className="link">
        {formatNumber(top.tasks)} of the {counted(top.hurt, "task")}
      </PageLink>{" "}
      that it {word}.
    </>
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
      <Tabs
        view={view}
        actions={
          choices.length > 1 &&
          (content.tab === "causes" || content.tab === "tasks") && (
            <QuerySelect label="Labelled by" name="labelled_by" value={source} choices={choices} />
          )
        }
      />
      {content.tab === "causes" && <CausesTab view={view} content={content} />}
      {content.tab === "tasks" && <TasksTab view={view} content={content} />}
      {content.tab === "tags" && <TagsTab view={view} content={content} />}
      {content.tab === "notes" && <NotesTab total={view.notes} content={content} />}
    </>
  );
}
