"use client";

import { clsx } from "clsx";
import { Ban, BookOpen, OctagonPause, Quote, Repeat } from "lucide-react";
import { useRef, type ReactElement, type ReactNode } from "react";
import { useApi } from "@/components/shell/experiment-context";
import { ValueMarker } from "@/components/study/value-name";
import { Badge } from "@/components/ui/tone";
import { actionKey } from "@/lib/trajectory/action";
import type { Copy } from "@/lib/trajectory/copies";
import { endsOf, openingOf } from "@/lib/trajectory/cut";
import type { Loop } from "@/lib/trajectory/markers";
import { markQuery, STEP_FIELDS } from "@/lib/trajectory/terms";
import { markWords } from "@/lib/trajectory/words";
import type { NamedEpisode } from "@/lib/views/compare/alignment";
import type { ShownStep } from "@/lib/views/compare/episode-cards";
import { describeSource } from "@/lib/views/compare/reasons";
import { MarkedText } from "./marked-text";
import { AddNote, NoteList } from "./notes";
import { useFound } from "./use-found";

type Field = (typeof STEP_FIELDS)[number];

const opening = (text: string, field: Field): string =>
  field === "thought" ? openingOf(text, 3, 280) : (field === "action" ? openingOf : endsOf)(text, 6, 520);

function isLong(step: ShownStep): boolean {
  return (
    step.clipped === true || STEP_FIELDS.some((field) => opening(step[field] ?? "", field) !== (step[field] ?? ""))
  );
}

/** The step with its texts whole once `wanted`, if the page holds only their ends. */
function useWhole(
  step: ShownStep | undefined,
  key: string | undefined,
  number: number | undefined,
  wanted: boolean,
): { whole: ShownStep | undefined; error: Error | null } {
  const enabled = wanted && step?.clipped === true;
  const { data, error } = useApi<ShownStep>(`episodes/${key}/steps/${number}`, {}, { enabled });
  return { whole: (enabled && data) || step, error };
}

export interface Placed {
  episode: NamedEpisode;
  number: number;
  step: ShownStep;
}

interface Props extends Placed {
  /** The step that its words are marked against. */
  other: Placed | undefined;
  loop: Loop | null;
  stopped: boolean;
  /** The skill text that it repeats. */
  copy: Copy | undefined;
  /** A note made by key goes on this step. */
  chosen: boolean;
  onChoose(): void;
  link: ReactNode;
  open: boolean;
  onToggle(): void;
  /** A search led to this step. */
  sought: boolean;
  actionsOnly: boolean;
  query: string | undefined;
  /** Names the run where columns are stacked. */
  labelled: boolean;
  className?: string;
}

export function StepCell(props: Props): ReactElement {
  const { episode, number, other, loop, copy, open, query } = props;
  const actionsOnly = props.actionsOnly && !props.sought;
  const { whole: step = props.step, error } = useWhole(props.step, episode.key, number, open);
  const { whole: against } = useWhole(other?.step, other?.episode.key, other?.number, open);
  const cell = useRef<HTMLDivElement>(null);
  useFound(cell, props.sought, step);
  const subject = { episodeKey: episode.key, step: number, name: episode.name };
  const show = (field: Field): ReactNode => {
    const part = (text = ""): string => (open ? text : opening(text, field));
    const text = part(step[field]);
    const found = query === undefined ? [] : markQuery(text, query);
    if (found.some((piece) => piece.marked)) return <MarkedText pieces={found} look="found" />;
    const theirs = part(against?.[field]);
    return theirs ? (
      <MarkedText
        pieces={markWords(text, theirs, { always: field === "action" })}
        look={
          field === "thought" || (field === "action" && actionKey(step) === actionKey(against!))
            ? "reworded"
            : "changed"
        }
      />
    ) : (
      text
    );
  };
  return (
    <div
      ref={cell}
      onPointerDown={props.onChoose}
      className={clsx(
        "group/step row-span-3 grid min-w-0 grid-cols-[2.25rem_minmax(0,1fr)] grid-rows-subgrid py-1.5 pr-2 wrap-anywhere",
        props.className,
      )}
    >
      <div className="col-start-2 text-sm whitespace-pre-wrap text-muted">
        {props.labelled && (
          <p className="flex gap-1.5 text-xs font-medium md:sr-only">
            <ValueMarker name={episode.compared} />
            {episode.name}
          </p>
        )}
        {(!actionsOnly || !step.action) && show("thought")}
      </div>
      <div className="col-start-1 row-start-2">{props.link}</div>
      <div className="col-start-2 row-start-2 flex items-start gap-1">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-0.5 py-0.5">
          {step.action ? (
            <code className="min-w-0 font-mono text-sm leading-5 font-medium whitespace-pre-wrap">
              {show("action")}
            </code>
          ) : (
            <span className="text-sm leading-5 text-muted italic">No action</span>
          )}
          {step.rejected && (
            <Badge tone="bad">
              <Ban aria-hidden className="size-3" />
              {step.tool ? "Failed" : "Rejected"}
            </Badge>
          )}
          {step.skillLoad && (
            <Badge tone="good">
              <BookOpen aria-hidden className="size-3" />
              Skill load
            </Badge>
          )}
          {loop?.first === number && (
            <Badge tone="warn">
              <Repeat aria-hidden className="size-3" />
              Loop{loop.period > 1 && ` of ${loop.period} steps`} ×{loop.times}
            </Badge>
          )}
          {props.stopped && (
            <Badge tone="bad">
              <OctagonPause aria-hidden className="size-3" />
              Step limit
            </Badge>
          )}
        </div>
        <AddNote
          subject={subject}
          className={props.chosen ? "" : "group-hover/step:opacity-100 focus:opacity-100 pointer-fine:opacity-0"}
        />
      </div>
      <div className="col-start-2 row-start-3">
        {!actionsOnly && step.observation && (
          <p
            className={clsx(
              "border-l-2 pl-2 whitespace-pre-wrap",
              step.tool ? "font-mono text-xs leading-normal" : "text-sm",
            )}
          >
            {show("observation")}
          </p>
        )}
        {(actionsOnly ? opening(step.action, "action") !== step.action : isLong(props.step)) && (
          <button type="button" aria-expanded={open} className="link h-6 text-xs" onClick={props.onToggle}>
            {open ? "Show less" : "Show all"}
          </button>
        )}
        {copy && (
          <figure className="mt-1.5 rounded bg-accent-soft px-2 py-1 text-xs">
            <figcaption className="flex items-center gap-1.5 font-medium text-accent">
              <Quote aria-hidden className="size-3 shrink-0" />
              {describeSource(copy)}
            </figcaption>
            <blockquote className="font-mono leading-normal whitespace-pre-wrap text-muted">
              <MarkedText pieces={copy.passage} look="copied" />
            </blockquote>
          </figure>
        )}
        {error && (
          <p role="alert" className="text-xs text-bad">
            {error.message}
          </p>
        )}
        <NoteList subject={subject} />
      </div>
    </div>
  );
}
