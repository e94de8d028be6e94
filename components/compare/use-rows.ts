"use client";

import { defaultRangeExtractor, useWindowVirtualizer, type Range, type Virtualizer } from "@tanstack/react-virtual";
import {
  startTransition,
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useState,
  type RefObject,
} from "react";
import { foldRows, loneFolds, type Fold } from "@/lib/trajectory/folds";
import type { Alignment } from "@/lib/views/compare/alignment";
import type { StepPlace } from "@/lib/views/compare/sought";
import { useNotes } from "./notes";
import { placeOfHash } from "./step-link";

// Up to this many rows are all drawn, so that the browser's own search finds their text.
const DRAWN_WHOLE = 200;
const ROW_HEIGHT = 110;
const FOLD_HEIGHT = 30;

const FIRST_ROWS = 5;

const firstScreen = ({ count }: Range): number[] => [...Array(Math.min(count, FIRST_ROWS)).keys()];

export type Item = number | Fold;
export const firstRow = (item: Item): number => (typeof item === "number" ? item : item.start);
export const endRow = (item: Item): number => (typeof item === "number" ? item + 1 : item.end);

export interface Rows {
  items: Item[];
  /** Open or closed. */
  folds: Fold[];
  virtualizer: Virtualizer<Window, Element>;
  current: number | null;
  /** The run that the user pointed at in the current row, or else the one that did worse, if it has a step there. */
  chosen: number;
  /** What the address names. */
  linked: { row: number; run: number } | null;
  select(place: StepPlace): void;
  /** Selects a row, opens the fold around it and scrolls to it. */
  jump(row: number): void;
  open(folds: readonly Fold[]): void;
  closeAll(): void;
}

/** Which rows are folded, which is current, and which are near enough to the screen to draw. */
export function useRows(
  alignment: Alignment,
  list: RefObject<HTMLElement | null>,
  toolbar: RefObject<HTMLElement | null>,
): Rows {
  const { diff, runs, episodes, explanation, sought } = alignment;
  const rowOf = useCallback(
    ({ run, step }: StepPlace): number => diff.rows.findIndex((row) => row.steps[run] === step),
    [diff],
  );
  const { notes } = useNotes();
  const [opened, setOpened] = useState<ReadonlySet<number>>(new Set());
  const first = diff.firstDivergence ?? diff.firstOtherResult;
  const [{ row: current, run: pointed }, setCurrent] = useState<{ row: number | null; run?: number }>({ row: first });
  const select = useCallback((place: StepPlace) => setCurrent({ row: rowOf(place), run: place.run }), [rowOf]);
  const [linked, setLinked] = useState<Rows["linked"]>(null);
  const [target, setTarget] = useState<{ row: number } | null>(null);
  const [frame, setFrame] = useState({ top: 0, covered: 0 });
  const [offScreen, setOffScreen] = useState(false);
  const folds = useMemo(() => {
    const lone = loneFolds(diff.rows, diff.folds, new Set(explanation.copies.map(rowOf)));
    const usual = [...diff.folds, ...lone];
    if (!first) return usual;
    // Scrolling to where the runs diverge would hide the summary and the pickers, so the rows before it fold instead.
    const far = offScreen || foldRows(first, usual).length >= FIRST_ROWS;
    return far ? [...usual, { start: 0, end: first, kind: "opening" } as const] : usual;
  }, [diff, explanation, rowOf, first, offScreen]);

  const items = useMemo(() => {
    const noted = notes.map((note) => {
      const run = runs.findIndex(({ episode }) => episodes[episode]!.key === note.episodeKey);
      return note.step === null ? -1 : diff.rows.findIndex((row) => row.steps[run] === note.step);
    });
    const closed = folds.filter(
      ({ start, end }) => !opened.has(start) && !noted.some((row) => start <= row && row < end),
    );
    return foldRows(diff.rows.length, closed);
  }, [diff, folds, runs, episodes, notes, opened]);

  // The server's HTML and the first paint hold only one screen of rows. `useDeferredValue` would not wait after a link
  // is followed, since Next defers that whole render already.
  const [painted, setPainted] = useState(false);
  useEffect(() => startTransition(() => setPainted(true)), []);
  const virtualizer = useWindowVirtualizer({
    count: items.length,
    getItemKey: useCallback((index: number) => `${firstRow(items[index]!)}-${endRow(items[index]!)}`, [items]),
    estimateSize: (index) => (typeof items[index] === "number" ? ROW_HEIGHT : FOLD_HEIGHT),
    overscan: items.length <= DRAWN_WHOLE ? DRAWN_WHOLE : 6,
    rangeExtractor: painted ? defaultRangeExtractor : firstScreen,
    initialRect: { width: 0, height: 700 },
    initialOffset: 0,
    scrollMargin: frame.top,
    scrollPaddingStart: frame.covered,
    useFlushSync: false,
  });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      if (!list.current || !toolbar.current) return;
      const top = Math.round(list.current.getBoundingClientRect().top + scrollY);
      const covered = parseFloat(getComputedStyle(toolbar.current).top) + toolbar.current.offsetHeight;
      setFrame((known) => (known.top === top && known.covered === covered ? known : { top, covered }));
    });
    observer.observe(document.body);
    return () => observer.disconnect();
  }, [list, toolbar]);

  const open: Rows["open"] = (some) => setOpened((known) => new Set([...known, ...some.map((fold) => fold.start)]));
  const jump = (row: number, run?: number): void => {
    const around = folds.filter(({ start, end }) => start <= row && row < end);
    if (around.length > 0) open(around);
    setCurrent({ row, run });
    setTarget({ row });
  };

  const scroll = useEffectEvent((row: number) => {
    // The row before gives the context, where it leaves room for the row itself.
    const index = items.findIndex((item) => endRow(item) > row);
    const before = virtualizer.measurementsCache[index - 1];
    virtualizer.scrollToIndex(before && before.size < innerHeight / 4 ? index - 1 : index, { align: "start" });
  });
  useEffect(() => void (target && scroll(target.row)), [target]);

  const arrive = useEffectEvent(() => {
    const place = placeOfHash(location.hash) ?? sought;
    const row = place ? rowOf(place) : -1;
    if (place && row !== -1) {
      setLinked({ row, run: place.run });
      return jump(row, place.run);
    }
    const bottom = list.current?.querySelector("[aria-current]")?.getBoundingClientRect().bottom ?? Infinity;
    if (bottom > innerHeight) setOffScreen(true);
  });
  const measured = frame.top > 0;
  useEffect(() => {
    if (!measured) return;
    const request = requestAnimationFrame(() => arrive());
    const onHash = (): void => arrive();
    addEventListener("hashchange", onHash);
    return () => {
      cancelAnimationFrame(request);
      removeEventListener("hashchange", onHash);
    };
  }, [measured, sought?.run, sought?.step]);

  const present = [...runs.keys()].filter((run) => diff.rows[current ?? -1]?.steps[run] !== null);
  const chosen = pointed ?? present.find((run) => runs[run]!.episode === explanation.worst) ?? present.at(-1)!;
  return {
    items,
    folds,
    virtualizer,
    current,
    chosen,
    linked,
    select,
    jump,
    open,
    closeAll: () => setOpened(new Set()),
  };
}
