"use client";

import { useEffect, type RefObject } from "react";

// Long enough for the list to finish scrolling to the step itself.
const SETTLE_MS = 150;

/** Of the marked words, the first of the closest run that has them all: `the` alone may occur screens earlier. */
function bestMark(marks: readonly HTMLElement[]): HTMLElement | undefined {
  const found = marks.flatMap((mark) =>
    mark.textContent
      .toLowerCase()
      .split(/\s+/)
      .map((word) => ({ mark, word })),
  );
  const distinct = (some: typeof found): number => new Set(some.map(({ word }) => word)).size;
  const count = distinct(found);
  const runs = found.map(({ mark }, at) => {
    const run = found.slice(at, at + count);
    return { mark, held: distinct(run), spread: run.at(-1)!.mark.offsetTop - mark.offsetTop };
  });
  return runs.sort((left, right) => right.held - left.held || left.spread - right.spread)[0]?.mark;
}

/** What a search found may lie screens below the top of its step, and arrive only with the step's whole `text`. */
export function useFound(cell: RefObject<HTMLElement | null>, sought: boolean, text: unknown): void {
  useEffect(() => {
    if (!sought) return;
    const timer = setTimeout(() => {
      const marks = [...(cell.current?.querySelectorAll<HTMLElement>("mark[data-look=found]") ?? [])];
      bestMark(marks)?.scrollIntoView({ block: "nearest" });
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [cell, sought, text]);
}
