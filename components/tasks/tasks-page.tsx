import type { ReactElement } from "react";
import { ModelTags, TagControls } from "@/components/causes/tag-controls";
import { PageLink } from "@/components/shell/page-link";
import { EmptyState, PageHeader } from "@/components/ui/page";
import { Pager, QuerySelect } from "@/components/ui/query-controls";
import { QueryTabs } from "@/components/ui/query-tabs";
import type { Choice } from "@/components/ui/select";
import { Notice } from "@/components/ui/tone";
import { signOf } from "@/lib/study/metric";
import { isMove } from "@/lib/study/task-list";
import { metricPhrase } from "@/lib/text/metric";
import type { TasksView } from "@/lib/views/tasks/page";
import { EpisodeList } from "./episode-list";
import { IndexNotice } from "./index-notice";
import { ListControls } from "./list-controls";
import { Opening } from "./opening";
import { TaskGrid } from "./task-grid";

const VIEWS = [
  { value: "grid", label: "Grid" },
  { value: "episodes", label: "Episodes" },
];

function sortsOf({ list, metric }: TasksView): Choice[] {
  return [
    {
      value: "disagreement",
      label: isMove(list.pattern) ? "Largest change" : list.q ? "Best match" : "Most disagreement",
    },
    { value: "hardest", label: `${signOf(metric) > 0 ? "Lowest" : "Highest"} ${metricPhrase(metric)}` },
    { value: "id", label: "Task id" },
  ];
}

function Content({ view }: { view: TasksView }): ReactElement {
  const { content } = view;
  if (content.total === 0) {
    return (
      <EmptyState title={content.view === "grid" ? "No task matches" : "No episode matches"}>
        <p>
          {view.list.q !== undefined &&
            "A search needs every word, whole, in any order, and what is in quotes word for word. "}
          Clear a filter to see more.
        </p>
      </EmptyState>
    );
  }
  return (
    <>
      {content.view === "grid" ? (
        <TaskGrid view={view} rows={content.items} hits={content.hits} />
      ) : (
        <EpisodeList view={view} episodes={content.items} />
      )}
      <Pager page={content.page} pageSize={content.pageSize} total={content.total} />
    </>
  );
}

/** `refusal` says why the address could not be followed, when the view is a fallback. */
export function TasksPage({ view, refusal }: { view: TasksView; refusal: string | null }): ReactElement {
  const { content, list, unindexed } = view;
  const needsIndex = list.q !== undefined;
  return (
    <>
      <PageHeader title="Tasks">
        <Opening view={view} />
      </PageHeader>
      {refusal && (
        <Notice tone="warn" className="mb-3">
          {refusal} The list is shown without it.
        </Notice>
      )}
      <ListControls view={view} />
      {unindexed > 0 && <IndexNotice waiting={unindexed} quiet={!needsIndex} />}
      <QueryTabs
        label="Show"
        current={content.view}
        name="view"
        tabs={VIEWS}
        actions={
          <>
            {content.view === "episodes" &&
              view.inOneBlock &&
              view.blocks.length > 1 &&
              (list.pattern ?? list.parts) === undefined && (
                <PageLink page="tasks" query={{ ...list, view: "episodes", block: null }} className="link text-sm">
                  List all selected conditions
                </PageLink>
              )}
            {content.view === "grid" && (
              <QuerySelect label="Sort by" name="sort" value={list.sort ?? "disagreement"} choices={sortsOf(view)} />
            )}
            <TagControls view={view} />
          </>
        }
      />
      <ModelTags view={view} />
      <Content view={view} />
    </>
  );
}
