"use client";

import type { ReactNode } from "react";
import { useNames } from "@/components/study/names";
import type { TasksView } from "@/lib/views/tasks/page";
import { describeList } from "./describe-list";

export function Opening({ view }: { view: TasksView }): ReactNode {
  return describeList(view, useNames());
}
