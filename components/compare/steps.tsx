"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import { useMemo, useRef, type ReactElement } from "react";
import { ValueMarker } from "@/components/study/value-name";
import { Button } from "@/components/ui/button";
import { QueryCheckbox } from "@/components/ui/query-controls";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { isOn } from "@/lib/study/links";
import { counted } from "@/lib/text/format";
import { differs, sideBySide, signOf } from "@/lib/trajectory/diff";
import type { Alignment } from "@/lib/views/compare/alignment";
import { Minimap } from "./minimap";
import { useNotes } from "./notes";
import { columnCount, FoldRow, StepRow } from "./rows";
import { useKeys } from "./use-keys";
import { endRow, firstRow, useRows } from "./use-rows";
import { Verdict } from "./verdict";

/** Where `j` and `k` stop: at each changed action and where a detour or loop starts; in one run, at each marked step. */
function stopsOf({ diff, runs }: Alignment, shown: readonly number[]): number[] {
  const loopStarts = runs.map(({ loops }) => new Set(loops.map((loop) => loop.first)));
  return shown.filter((index, at) => {
    const [row, before] = [diff.rows[index]!, diff.rows[shown[at - 1] ?? -1]];
    const loops = row.steps.some((step, run) => step !== null && loopStarts[run]!.has(step));
    if (runs.length === 1) return loops || runs[0]!.steps[index]!.rejected || runs[0]!.steps[index]!.skillLoad;
    return differs(row) && (loops || signOf(row) === "≠" || !before || signOf(before) !== signOf(row));
  });
}

/** The aligned steps of one or more runs, under a toolbar that stays on screen. `href` is the address of this view. */
export function Steps({ alignment: given, href }: { alignment: Alignment; href: string }): ReactElement {
  const alignment = useMemo(() => ({ ...given, diff: sideBySide(given.diff, given.runs) }), [given]);
  const { runs, episodes, diff } = alignment;
  const list = useRef<HTMLDivElement>(null);
  const toolbar = useRef<HTMLDivElement>(null);
  const { items, folds, virtualizer, current, chosen, linked, select, jump, open, closeAll } = useRows(
    alignment,
    list,
    toolbar,
  );
  const { query } = useUrlQuery();
  const { write } = useNotes();

  const stops = stopsOf(
    alignment,
    items.filter((item) => typeof item === "number"),
  );
  const next = stops.find((row) => row > (current ?? -1));
  const previous = stops.findLast((row) => row < (current ?? 0));
  const go = (row: number | null | undefined) => () => void (typeof row === "number" && jump(row));
  const folded = items.some((item) => typeof item !== "number");
  const toggleFolds = (): void => (folded ? open(folds) : closeAll());
  const note = (): void => {
    const { key, name } = episodes[runs[chosen]!.episode]!;
    write?.({ episodeKey: key, name, step: diff.rows[current ?? -1]?.steps[chosen] ?? null });
  };
  useKeys({ j: go(next), k: go(previous), e: toggleFolds, n: note });

  const drawn = virtualizer.getVirtualItems();
  const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
  const margin = virtualizer.options.scrollMargin;
  const stop = runs.length > 1 ? "difference" : "marked step";
  const position = stops.indexOf(current ?? -1) + 1;
  return (
    <section aria-label="Steps" className="panel overflow-clip">
      <div ref={toolbar} className="sticky top-0 z-10 -mb-px border-b bg-panel lg:top-(--bar-height)">
        <div className="flex flex-wrap items-center gap-x-5 gap-y-1 px-3 py-1.5">
          <Minimap
            {...{ alignment, current }}
            visible={[firstRow(items[startIndex] ?? 0), endRow(items[endIndex] ?? items.at(-1)!)]}
            onJump={jump}
          />
          <div className="flex flex-wrap items-center gap-x-1.5 text-xs text-muted">
            <span aria-live="polite" className="mr-1 tabular-nums">
              {position > 0 && `${position} of `}
              {counted(stops.length, stop)}
            </span>
            <Button
              aria-label={`Previous ${stop}`}
              title={`Previous ${stop} (k)`}
              className="px-1.5!"
              disabled={previous === undefined}
              onClick={go(previous)}
            >
              <ChevronUp aria-hidden />
            </Button>
            <Button
              aria-label={`Next ${stop}`}
              title={`Next ${stop} (j)`}
              className="px-1.5!"
              disabled={next === undefined}
              onClick={go(next)}
            >
              <ChevronDown aria-hidden />
            </Button>
            {folds.length > 0 && (
              <Button
                look="quiet"
                title="Loops, identical stretches and long detours (e)"
                className="text-xs! font-normal!"
                onClick={toggleFolds}
              >
                {folded ? "Unfold all" : "Fold"}
              </Button>
            )}
            <span className="ml-1">
              <QueryCheckbox name="actions_only">Actions only</QueryCheckbox>
            </span>
          </div>
        </div>
        {episodes.length > 1 && (
          <div
            className="hidden grid-cols-[repeat(var(--runs),minmax(0,1fr))] border-t pl-6 text-sm md:grid"
            style={columnCount(runs.length)}
          >
            {runs.map(({ episode }) => (
              <div key={episode} className="flex min-w-0 items-center gap-2 border-l py-1 pr-2 pl-3">
                <ValueMarker name={episodes[episode]!.compared} />
                <span className="truncate font-medium">{episodes[episode]!.name}</span>
                <Verdict episode={episodes[episode]!} />
              </div>
            ))}
          </div>
        )}
      </div>
      <div
        ref={list}
        className="[font-variant-ligatures:none] [overflow-anchor:none]"
        style={{
          paddingTop: (drawn[0]?.start ?? margin) - margin,
          paddingBottom: virtualizer.getTotalSize() + margin - (drawn.at(-1)?.end ?? margin),
        }}
      >
        {drawn.map(({ key, index }) => {
          const item = items[index]!;
          return (
            <div key={key} data-index={index} ref={virtualizer.measureElement}>
              {typeof item === "number" ? (
                <StepRow
                  {...{ alignment, href }}
                  index={item}
                  chosen={item === current ? chosen : null}
                  linked={item === linked?.row ? linked.run : null}
                  actionsOnly={isOn(query.actions_only)}
                  query={typeof query.q === "string" ? query.q : undefined}
                  onSelect={select}
                />
              ) : (
                <FoldRow alignment={alignment} fold={item} onOpen={() => open([item])} />
              )}
            </div>
          );
        })}
      </div>
    </section>
  );
}
