"use client";

import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { useNames } from "@/components/study/names";
import { ValueName } from "@/components/study/value-name";
import { EmptyState } from "@/components/ui/page";
import { Pager, QuerySelect } from "@/components/ui/query-controls";
import { Select } from "@/components/ui/select";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { labelOf, nounOf } from "@/lib/study/factor";
import { UNLABELLED } from "@/lib/tables/cause-words";
import { formatFactor } from "@/lib/text/condition";
import { counted } from "@/lib/text/format";
import { formatValue } from "@/lib/text/metric";
import { movementWords } from "@/lib/text/verdict";
import type { CountedTasks } from "@/lib/views/causes/counted-tasks";
import type { CausesView } from "@/lib/views/causes/page";
import { NoteBody } from "./note-body";

/** Tags are in lower case, so this is none of them. */
const NO_CAUSE = "NONE";

export function TasksTab({ view, content }: { view: CausesView; content: CountedTasks }): ReactElement {
  const { setQuery } = useUrlQuery();
  const names = useNames();
  const { compare, metric } = view;
  const any = { value: "", label: "Any" };
  const causes = [...new Set([...content.causes, content.cause ?? []].flat())].map((value) => ({
    value,
    label: value,
  }));
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center gap-x-4 gap-y-2">
        <QuerySelect
          label={labelOf(compare)}
          name="of"
          value={content.of ?? ""}
          choices={[any, ...content.values.map((value) => ({ value, label: formatFactor(compare, value, names) }))]}
        />
        <Select
          label="Cause"
          value={content.unlabelled ? NO_CAUSE : (content.cause ?? "")}
          choices={[any, ...causes, { value: NO_CAUSE, label: UNLABELLED }]}
          onChange={(next) => setQuery({ unlabelled: next === NO_CAUSE, cause: (next !== NO_CAUSE && next) || null })}
        />
        <span role="status" className="text-sm text-muted">
          {counted(content.total, "task")}
          {content.of === null &&
            content.values.length > 1 &&
            `, each once for every ${nounOf(compare)} that ${movementWords(metric).hurt} it`}
        </span>
      </div>
      {content.total === 0 ? (
        <EmptyState title="No task matches">
          <p>Clear a filter to see more.</p>
        </EmptyState>
      ) : (
        <ul aria-label="Tasks" className="panel divide-y text-sm">
          {content.items.map(({ taskId, compared, mean, baselineMean, episodes }) => (
            <li key={`${compared} ${taskId}`} className="px-3 py-2">
              <div className="flex flex-wrap items-center gap-x-3">
                <PageLink {...episodes[0]!.link} className="link font-mono text-xs leading-6 wrap-anywhere">
                  {taskId}
                </PageLink>
                <ValueName name={compared} />
                <span className="text-xs text-muted tabular-nums">
                  {metric.label} {formatValue(baselineMean, metric)} → {formatValue(mean, metric)}
                </span>
              </div>
              {episodes.map(({ repeat, link, notes }) => (
                <div key={repeat} className="flex items-start gap-3">
                  {episodes.length > 1 && (
                    <PageLink {...link} className="link text-xs leading-6 whitespace-nowrap">
                      Repeat {repeat}
                    </PageLink>
                  )}
                  <div className="min-w-0 flex-1">
                    {notes.map((note) => (
                      <NoteBody key={note.id} note={note} />
                    ))}
                  </div>
                </div>
              ))}
            </li>
          ))}
        </ul>
      )}
      <Pager page={content.page} pageSize={content.pageSize} total={content.total} />
    </>
  );
}
