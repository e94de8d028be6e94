"use client";

import NextLink from "next/link";
import { useRef, useState, type ComponentProps, type ReactElement } from "react";

/** A pointer that only crosses a link has left it by then. */
const DWELL_MS = 50;

/**
 * Fetches its page once the pointer rests on it. Next would fetch every link in view, and a table can hold hundreds,
 * each of which runs an analysis.
 */
export function Link({
  prefetch,
  onPointerEnter,
  onPointerLeave,
  ...props
}: ComponentProps<typeof NextLink>): ReactElement {
  const [pointedAt, setPointedAt] = useState(false);
  const timer = useRef<number>(undefined);
  return (
    <NextLink
      {...props}
      prefetch={prefetch ?? pointedAt}
      onPointerEnter={(event) => {
        onPointerEnter?.(event);
        timer.current = window.setTimeout(() => setPointedAt(true), DWELL_MS);
      }}
      onPointerLeave={(event) => {
        onPointerLeave?.(event);
        clearTimeout(timer.current);
        setPointedAt(false);
      }}
    />
  );
}
