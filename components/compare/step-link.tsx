"use client";

import type { ComponentProps, ReactElement } from "react";
import type { Alignment } from "@/lib/views/compare/alignment";
import type { StepPlace } from "@/lib/views/compare/sought";

/** `#step-7` on a page of one run, and `#step-2-7` for step 7 of the second column. */
function hashOf({ runs }: Alignment, { run, step }: StepPlace): string {
  return runs.length === 1 ? `#step-${step}` : `#step-${run + 1}-${step}`;
}

export function placeOfHash(hash: string): StepPlace | null {
  const [, column = 1, step] = /^#step-(?:(\d+)-)?(\d+)$/.exec(hash) ?? [];
  return step === undefined ? null : { run: Number(column) - 1, step: Number(step) };
}

/** Goes to a step without asking the server, even if the address names that step already. */
export function openStep(alignment: Alignment, href: string, at: StepPlace): void {
  history.replaceState(null, "", href + hashOf(alignment, at));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

interface Props extends ComponentProps<"a"> {
  alignment: Alignment;
  /** The address of this very comparison's steps. */
  href: string;
  at: StepPlace;
  /** Replaces the scrolling, for a link that stands in its own step. */
  onFollow?(): void;
}

export function StepLink({ alignment, href, at, onFollow, ...rest }: Props): ReactElement {
  const address = href + hashOf(alignment, at);
  return (
    <a
      {...rest}
      href={address}
      onClick={(event) => {
        if (event.metaKey || event.ctrlKey || event.shiftKey) return;
        event.preventDefault();
        if (!onFollow) return openStep(alignment, href, at);
        history.replaceState(null, "", address);
        onFollow();
      }}
    />
  );
}
