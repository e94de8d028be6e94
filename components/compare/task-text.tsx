"use client";

import { clsx } from "clsx";
import { useState, type ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { Badge } from "@/components/ui/tone";
import type { Query } from "@/lib/study/links";
import { gistOf } from "@/lib/trajectory/cut";
import type { Alignment } from "@/lib/views/compare/alignment";

const GIST_LENGTH = 200;

export function TaskText({ task, block }: { task: Alignment["task"]; block: Query }): ReactElement {
  const [open, setOpen] = useState(false);
  const gist = task.text && gistOf(task.text, GIST_LENGTH);
  return (
    <div className="flex flex-wrap items-baseline gap-x-3 px-3 py-1.5 text-sm">
      <h2 className="font-mono font-semibold wrap-anywhere">{task.id}</h2>
      {task.category && (
        <PageLink
          page="tasks"
          query={{ ...block, category: task.category }}
          title="Tasks of this category"
          className="max-w-full leading-6"
        >
          <Badge className="overflow-hidden">{task.category}</Badge>
        </PageLink>
      )}
      {gist && (
        <p className={clsx("min-w-0 wrap-anywhere whitespace-pre-wrap", open ? "w-full" : "flex-[1_1_20rem]")}>
          {open ? task.text : gist}{" "}
          {gist !== task.text?.trim() && (
            <button type="button" aria-expanded={open} className="link text-xs" onClick={() => setOpen(!open)}>
              {open ? "Show less" : "Whole prompt"}
            </button>
          )}
        </p>
      )}
    </div>
  );
}
