"use client";

import { Columns2 } from "lucide-react";
import type { ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { PageLink } from "@/components/shell/page-link";
import { Named } from "@/components/study/names";
import { ValueName } from "@/components/study/value-name";
import { buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { withoutFactor } from "@/lib/study/condition";
import { describeFactors } from "@/lib/text/condition";
import { counted } from "@/lib/text/format";
import { describeEnding } from "@/lib/text/score";
import type { EpisodeView } from "@/lib/views/compare/episode";
import { episodeComparison } from "./address";
import { Extras } from "./extras";
import { AddNote, NotesProvider } from "./notes";
import { Outcome } from "./outcome";
import { Reader } from "./reader";
import { Reasons } from "./reasons";
import { TaskText } from "./task-text";

export function EpisodePage({ view }: { view: EpisodeView }): ReactElement {
  const { alignment, notes, tags, home } = view;
  const episode = alignment.episodes[0]!;
  const { condition, key, name } = episode;
  const { query } = useUrlQuery();
  const href = useLinks().page(`episodes/${key}`, { q: query.q, actions_only: query.actions_only });
  const compare = (
    <PageLink
      page="compare"
      query={{ ...home, ...episodeComparison(episode, view.isBaseline) }}
      className={buttonClass()}
    >
      <Columns2 aria-hidden />
      Compare with another
    </PageLink>
  );
  return (
    <NotesProvider notes={notes} tags={tags}>
      <PageHeader title="Episode" actions={compare}>
        One run under {name}: {describeEnding(episode)}
        {episode.steps !== null && episode.metric.name !== "steps" && ` after ${counted(episode.steps, "step")}`}.
      </PageHeader>
      <div className="mb-4 grid gap-3 md:grid-cols-2">
        <div className="panel min-w-0">
          <TaskText task={alignment.task} block={home} />
          <Reasons alignment={alignment} href={href} />
        </div>
        <div className="panel min-w-0 px-3 py-2.5">
          <div className="mb-2 flex flex-wrap items-center gap-x-3 text-sm">
            <span className="max-w-full font-medium">
              <ValueName name={episode.compared} />
            </span>
            <span className="wrap-anywhere text-muted">
              <Named>{describeFactors(withoutFactor(condition, view.compare))}</Named> · repeat {episode.repeat}
            </span>
            <AddNote subject={{ episodeKey: key, step: null, name }} className="ml-auto" />
          </div>
          <Outcome alignment={alignment} episode={episode} />
          <p className="mt-2 text-xs wrap-anywhere text-muted">From {episode.origin}</p>
        </div>
      </div>
      <Extras {...view} />
      <Reader alignment={alignment} href={href} />
    </NotesProvider>
  );
}
