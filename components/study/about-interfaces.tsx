"use client";

import type { ReactElement, ReactNode } from "react";
import { PinnedOptions } from "@/components/shell/experiment-context";
import { PageFrame } from "@/components/shell/page-frame";
import type { Scope } from "@/components/shell/selection/scope";

interface Props {
  /** The factor that the address compares. */
  compare: string;
  scope: Scope;
  children: ReactNode;
}

/** The frame of a page that compares interfaces on their reward whatever the address says, as its control and links do. */
export function AboutInterfaces({ compare, scope, children }: Props): ReactElement {
  const pinned = {
    metric: null,
    ...(compare === "interface" ? { compare: null } : { compare: "interface", baseline: null }),
  };
  return (
    <PinnedOptions value={pinned}>
      <PageFrame scope={scope}>{children}</PageFrame>
    </PinnedOptions>
  );
}
