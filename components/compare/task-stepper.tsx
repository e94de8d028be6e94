"use client";

import { ChevronLeft, ChevronRight, type LucideIcon } from "lucide-react";
import { startTransition, useOptimistic, type ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Button } from "@/components/ui/button";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { factorsKey } from "@/lib/study/condition";
import { LIST_NAMES } from "@/lib/study/task-list";
import { counted, formatNumber } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import type { CompareView } from "@/lib/views/compare/page";
import { useKeys } from "./use-keys";

/** Moves through the list of tasks. Each press counts from the task last asked for, which may still be loading. */
export function TaskStepper({ view, onOpen }: { view: CompareView; onOpen(task: string): void }): ReactElement {
  const { list } = view;
  const { query } = useUrlQuery();
  const [wanted, want] = useOptimistic(view.taskId);
  const at = list.near.indexOf(wanted);
  const [previous, next] = [list.near[at - 1], list.near[at + 1]];
  const open = (task: string | undefined) => (): void => {
    if (task === undefined) return;
    startTransition(() => {
      want(task);
      onOpen(task);
    });
  };
  useKeys({ "[": open(previous), "]": open(next) });
  const arrow = (label: string, key: string, Icon: LucideIcon, task: string | undefined): ReactElement => (
    <Button
      aria-label={label}
      title={`${label} (${key})`}
      className="px-1.5!"
      disabled={task === undefined}
      onClick={open(task)}
    >
      <Icon aria-hidden />
    </Button>
  );
  const block = { block: factorsKey(view.block) };
  const listQuery = { ...block, ...Object.fromEntries(LIST_NAMES.map((name) => [name, query[name]])), view: "grid" };
  const position = list.position === null ? null : list.position + at - list.near.indexOf(view.taskId);
  return (
    <span className="flex items-center gap-2 text-sm tabular-nums">
      {arrow("Previous task", "[", ChevronLeft, previous)}
      <PageLink page="tasks" query={list.fromTasks ? listQuery : block} className="quiet-link">
        {position !== null && `${formatNumber(position)} of `}
        {counted(list.total, list.move ? `${movementWords(view.metric)[list.move]} task` : "task")}
      </PageLink>
      {arrow("Next task", "]", ChevronRight, next)}
    </span>
  );
}
