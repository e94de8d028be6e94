"use client";

import { useState, type ReactElement, type ReactNode } from "react";
import { Badge } from "@/components/ui/tone";
import type { Metric } from "@/lib/study/metric";
import { formatDelta } from "@/lib/text/metric";
import { formatSingle } from "@/lib/text/score";
import type { Alignment, NamedEpisode } from "@/lib/views/compare/alignment";
import { NoteList } from "./notes";
import { ScoreBadge } from "./verdict";

const METRICS_SHOWN = 2;

function change(
  value: number | null,
  from: number | null | undefined,
  format: (difference: number) => string,
): ReactNode {
  if (value === null || typeof from !== "number" || value === from) return null;
  return <span className="text-xs font-normal text-muted">{format(value - from)}</span>;
}

function Fact({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="flex min-h-6 min-w-0 items-center gap-x-1.5">
      <dt className="text-xs wrap-anywhere text-muted">{label}</dt>
      <dd className="flex items-center gap-x-1.5 font-medium whitespace-nowrap tabular-nums">{children}</dd>
    </div>
  );
}

/**
 * An episode's outcome, other metrics, error and notes. After the first episode, each number has its difference from
 * that one's. Beside others it starts brief, since the reasons above it tell of the error.
 */
export function Outcome({ alignment, episode }: { alignment: Alignment; episode: NamedEpisode }): ReactElement {
  const { episodes, runs } = alignment;
  const [asked, setOpen] = useState(false);
  const open = asked || episodes.length === 1;
  const first = episodes[0] === episode ? undefined : episodes[0];
  const lastStep = runs.find((run) => episodes[run.episode] === episode)?.steps.length ?? 0;
  const isSteps = ({ name }: Metric): boolean => name === "steps";
  const fact = (metric: Metric, read: (of: NamedEpisode) => number | null): ReactElement => (
    <Fact key={metric.name} label={metric.label}>
      {formatSingle(read(episode), metric)}
      {change(read(episode), first && read(first), (by) => (by > 0 ? "+" : "−") + formatSingle(Math.abs(by), metric))}
      {isSteps(metric) && episode.stoppedByLimit && <Badge tone="bad">Step limit</Badge>}
    </Fact>
  );
  const { earned, metric } = episode;
  const unscored = episode.unscored ?? earned.unscored;
  const metrics = alignment.metrics.toSorted((left, right) => Number(isSteps(right)) - Number(isSteps(left)));
  const hasMore = metrics.length > METRICS_SHOWN || episode.error !== null || unscored !== null;
  return (
    <>
      <div className="flex items-start justify-between gap-x-3">
        <dl className="flex min-w-0 flex-wrap gap-x-4 text-sm">
          {metric.kind !== "reward" && fact(metric, (of) => of.reward)}
          <Fact label={earned.metric.label}>
            <ScoreBadge score={earned} />
            {change(earned.reward, first?.earned.reward, (difference) => formatDelta(difference, earned.metric))}
          </Fact>
          {metrics
            .slice(0, open ? undefined : METRICS_SHOWN)
            .map((each) => fact(each, (of) => of.metrics[each.name] ?? null))}
        </dl>
        {episodes.length > 1 && hasMore && (
          <button
            type="button"
            aria-expanded={open}
            aria-label={`${open ? "Less" : "More"} about ${episode.name}`}
            className="link h-6 shrink-0 text-xs"
            onClick={() => setOpen(!open)}
          >
            {open ? "Less" : "More"}
          </button>
        )}
      </div>
      {open && unscored !== null && <p className="mt-2 text-sm text-muted">Unscored: {unscored}.</p>}
      {open && episode.error !== null && (
        <p className="mt-2 rounded bg-bad-soft px-2 py-0.5 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap text-bad">
          {episode.error}
        </p>
      )}
      <NoteList subject={{ episodeKey: episode.key, step: null, name: episode.name }} lastStep={lastStep} />
    </>
  );
}
