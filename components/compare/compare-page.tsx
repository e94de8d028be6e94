"use client";

import { clsx } from "clsx";
import { ArrowLeftRight, ChevronLeft, ChevronRight, Image } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTransition, type ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { PageLink } from "@/components/shell/page-link";
import { Button, buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { factorsKey } from "@/lib/study/condition";
import type { Query } from "@/lib/study/links";
import { LIST_NAMES } from "@/lib/study/task-list";
import { counted, formatNumber } from "@/lib/text/format";
import { movementWords } from "@/lib/text/verdict";
import type { CompareView } from "@/lib/views/compare/page";
import { NO_SIDES, pinnedQuery, sideQuery } from "./address";
import { NotesProvider } from "./notes";
import { Reader } from "./reader";
import { SideCard } from "./side-card";
import { Strip } from "./strip";
import { summarise } from "./summary";
import { TaskText } from "./task-text";
import { useKeys } from "./use-keys";

/** `refusal` says why the address could not be followed, when the view is a fallback. */
export function ComparePage({ view, refusal }: { view: CompareView; refusal: string | null }): ReactElement {
  const { alignment, list, sides } = view;
  const router = useRouter();
  const links = useLinks();
  const { query } = useUrlQuery();
  const [pending, startTransition] = useTransition();
  const pinned = pinnedQuery(view, query);
  const go = (change: Query, scroll = false): void =>
    startTransition(() => router.push(links.page("compare", { ...pinned, ...change }), { scroll }));
  // In a list of hurt or helped tasks, the sides are left for the server to choose.
  const reset = list.move ? NO_SIDES : { left_repeat: null, right_repeat: null };
  const openTask = (task: string | null) => () => void (task !== null && go({ task, ...reset }, true));
  const swap = (): void =>
    go({ ...sideQuery("left", sides[1]!, sides[1]!.repeat), ...sideQuery("right", sides[0]!, sides[0]!.repeat) });
  useKeys({ "[": openTask(list.previous), "]": openTask(list.next), s: swap });

  const block = { block: factorsKey(view.block) };
  const listQuery = { ...block, ...Object.fromEntries(LIST_NAMES.map((name) => [name, query[name]])) };
  const kind = list.move ? `${movementWords(view.metric)[list.move]} task` : "task";
  const printable = sides.length === 2 && alignment?.runs.length === 2 && sides.every((side) => !side.elsewhere);
  // With one episode of the task in the whole study, there is no other side to choose.
  const alone = view.conditions.length === 1 && sides[0]!.cell.episodes === 1;
  const actions = (
    <>
      {printable && (
        <PageLink
          page="figures"
          query={{ ...pinned, figure: "trajectory" }}
          title="Make a case-study figure of this pair"
          className={buttonClass("quiet")}
        >
          <Image aria-hidden />
          Figure
        </PageLink>
      )}
      {!alone && (
        <Button look="quiet" title="Swap the sides (s)" onClick={swap}>
          <ArrowLeftRight aria-hidden />
          Swap
        </Button>
      )}
      <span className="flex items-center gap-2 text-sm tabular-nums">
        <Button
          aria-label="Previous task"
          title="Previous task ([)"
          className="px-1.5!"
          disabled={list.previous === null}
          onClick={openTask(list.previous)}
        >
          <ChevronLeft aria-hidden />
        </Button>
        <PageLink page="tasks" query={list.fromTasks ? { ...listQuery, view: "grid" } : block} className="quiet-link">
          {list.position !== null && `${formatNumber(list.position)} of `}
          {counted(list.total, kind)}
        </PageLink>
        <Button
          aria-label="Next task"
          title="Next task (])"
          className="px-1.5!"
          disabled={list.next === null}
          onClick={openTask(list.next)}
        >
          <ChevronRight aria-hidden />
        </Button>
      </span>
    </>
  );
  return (
    <NotesProvider notes={view.notes} tags={view.tags}>
      <div aria-busy={pending} className="transition-opacity delay-150 aria-busy:opacity-60">
        <PageHeader title="Compare" actions={actions}>
          {summarise(view)}
        </PageHeader>
        {refusal && (
          <Notice
            tone="warn"
            className="mb-3 whitespace-pre-line"
          >{`${refusal}\nThe nearest comparison is shown instead.`}</Notice>
        )}
        <div className="panel mb-3 grid gap-x-8 gap-y-3 px-3 py-2.5 md:grid-cols-2">
          <TaskText
            key={view.taskId}
            task={alignment?.task ?? { id: view.taskId, text: null, category: null }}
            block={block}
          />
          <Strip view={view} onChange={go} />
        </div>
        <div
          className={clsx(
            "mb-4 grid gap-3",
            !alone && "md:grid-cols-2",
            sides.length > 2 && "xl:grid-cols-[repeat(auto-fit,minmax(17rem,1fr))]",
          )}
        >
          {sides.slice(0, alone ? 1 : undefined).map((_, index) => (
            <SideCard key={index} view={view} index={index} onChange={go} />
          ))}
        </div>
        {alignment && (
          <Reader
            alignment={alignment}
            href={links.page("compare", pinned)}
            keys={[["[ ]", "tasks"]]}
            results={view.extras}
          />
        )}
      </div>
    </NotesProvider>
  );
}
