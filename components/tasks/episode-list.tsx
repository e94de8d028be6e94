"use client";

import type { ReactElement } from "react";
import { TagLink } from "@/components/causes/note-body";
import { episodeComparison } from "@/components/compare/address";
import { MarkedText } from "@/components/compare/marked-text";
import { Verdict } from "@/components/compare/verdict";
import { PageLink } from "@/components/shell/page-link";
import { Named } from "@/components/study/names";
import { ValueName } from "@/components/study/value-name";
import { Badge } from "@/components/ui/tone";
import { factorsKey, withoutFactor } from "@/lib/study/condition";
import type { Query } from "@/lib/study/links";
import { describeFactors } from "@/lib/text/condition";
import { counted } from "@/lib/text/format";
import type { ListedEpisode } from "@/lib/views/tasks/episode-list";
import type { TasksView } from "@/lib/views/tasks/page";

/** Compare's query for a listed episode, at the step that was found. */
export function hitComparison({ list, baseline }: TasksView, episode: ListedEpisode): Query {
  return {
    ...list,
    block: factorsKey(episode.block),
    ...episodeComparison(episode, episode.compared === baseline),
    q: episode.marking,
    step: episode.step,
  };
}

export function EpisodeList({ view, episodes }: { view: TasksView; episodes: ListedEpisode[] }): ReactElement {
  const { compare } = view;
  return (
    <ul aria-label="Episodes" className="panel divide-y text-sm">
      {episodes.map((episode) => {
        const { key, condition, step } = episode;
        const opening = {
          page: `episodes/${key}`,
          query: { q: episode.marking, step },
          hash: step === null ? undefined : `step-${step}`,
        };
        return (
          <li key={key} className="px-3 py-2 hover:bg-sunken/50">
            <div className="flex flex-wrap items-center gap-x-3">
              <PageLink {...opening} className="link font-mono text-xs leading-6 wrap-anywhere">
                {episode.taskId}
              </PageLink>
              <ValueName name={episode.compared} />
              <Verdict episode={episode} />
              {episode.unscored !== null && <span className="text-xs text-muted">{episode.unscored}</span>}
              {episode.stoppedByLimit && <Badge tone="bad">Step limit</Badge>}
              {episode.tags.map((tag) => (
                <TagLink key={tag} tag={tag} />
              ))}
              <span className="text-xs wrap-anywhere text-muted">
                <Named>{describeFactors(withoutFactor(condition, compare))}</Named> · repeat {episode.repeat}
                {episode.steps !== null && episode.metric.name !== "steps" && ` · ${counted(episode.steps, "step")}`}
              </span>
              <PageLink page="compare" query={hitComparison(view, episode)} className="link ml-auto text-xs leading-6">
                Compare
              </PageLink>
            </div>
            {step !== null && (
              <PageLink {...opening} className="group/snippet block min-h-6 py-0.5 wrap-anywhere">
                <span className="mr-2 text-xs whitespace-nowrap text-muted group-hover/snippet:text-accent group-hover/snippet:underline">
                  Step {step}
                </span>
                <MarkedText pieces={episode.snippet} look="found" />
              </PageLink>
            )}
            {episode.error !== null && (
              <p className="line-clamp-2 font-mono text-xs wrap-anywhere text-bad">{episode.error}</p>
            )}
          </li>
        );
      })}
    </ul>
  );
}
