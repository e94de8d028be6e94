"use client";

import {
  Ban,
  BookOpen,
  CircleOff,
  ListChecks,
  OctagonPause,
  Quote,
  Split,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import type { Alignment } from "@/lib/views/compare/alignment";
import type { Clue } from "@/lib/views/compare/explanation";
import { reasonsOf } from "@/lib/views/compare/reasons";
import { StepLink } from "./step-link";

const ICONS: Record<Clue["kind"], LucideIcon> = {
  error: TriangleAlert,
  checks: ListChecks,
  copy: Quote,
  refusal: Ban,
  rejections: Ban,
  ending: OctagonPause,
  skill: BookOpen,
  omission: CircleOff,
  divergence: Split,
};

// More would push the steps off a laptop's first screen.
const SHOWN = 5;

/** What the log quotes stands out from our own words around it. */
function Quoting({ text }: { text: string }): ReactNode {
  return text.split(/(“[^“”]*”)/).map((part, at) =>
    at % 2 === 0 ? (
      part
    ) : (
      <span key={at} className="font-medium text-ink">
        {part}
      </span>
    ),
  );
}

/** What tells the episodes apart, each with a link to its step. `href` is the address of their steps. */
export function Reasons({ alignment, href }: { alignment: Alignment; href: string }): ReactElement | null {
  const [open, setOpen] = useState(false);
  const reasons = reasonsOf(alignment);
  if (reasons.length === 0) return null;
  // The last is the divergence, which always stays.
  const shown = open || reasons.length <= SHOWN ? reasons : [...reasons.slice(0, SHOWN - 1), reasons.at(-1)!];
  return (
    <ul aria-label="Reasons" className="space-y-1 border-t px-3 py-2 text-sm text-muted">
      {shown.map((reason, index) => {
        const Icon = ICONS[reason.kind];
        return (
          <li key={index} className="flex gap-2">
            <Icon aria-hidden className="mt-0.5 size-3.5 shrink-0" />
            <p className="min-w-0 flex-1 wrap-anywhere">
              <Quoting text={reason.text} />{" "}
              {reason.at && (
                <StepLink {...{ alignment, href }} at={reason.at} className="link text-xs whitespace-nowrap">
                  Show<span className="sr-only"> step {reason.at.step}</span>
                </StepLink>
              )}
            </p>
            {reasons.length > SHOWN && index === shown.length - 1 && (
              <button
                type="button"
                aria-expanded={open}
                className="link shrink-0 self-end text-xs"
                onClick={() => setOpen(!open)}
              >
                {open ? "Show fewer" : `${reasons.length - SHOWN} more`}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
