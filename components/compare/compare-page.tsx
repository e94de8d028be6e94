"use client";

import { clsx } from "clsx";
import { ArrowLeftRight, Image } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useTransition, type ReactElement } from "react";
import { useLinks } from "@/components/shell/experiment-context";
import { PageLink } from "@/components/shell/page-link";
import { Button, buttonClass } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { Notice } from "@/components/ui/tone";
import { useUrlQuery } from "@/components/ui/use-url-query";
import { factorsKey } from "@/lib/study/condition";
import { nounOf } from "@/lib/study/factor";
import type { Query } from "@/lib/study/links";
import type { CompareView } from "@/lib/views/compare/page";
import { NO_SIDES, pinnedQuery, sideQuery } from "./address";
import { NotesProvider } from "./notes";
import { Reader } from "./reader";
import { Reasons } from "./reasons";
import { SideCard } from "./side-card";
import { Strip } from "./strip";
import { TaskStepper } from "./task-stepper";
import { TaskText } from "./task-text";
import { useKeys } from "./use-keys";

/** By then the pair is drawn, and quick presses of a key have moved on. */
const SETTLED_MS = 300;

/** `refusal` says why the address could not be followed, when the view is a fallback. */
export function ComparePage({ view, refusal }: { view: CompareView; refusal: string | null }): ReactElement {
  const { alignment, list, sides } = view;
  const router = useRouter();
  const links = useLinks();
  const { query } = useUrlQuery();
  const [pending, startTransition] = useTransition();
  const pinned = pinnedQuery(view, query);
  const addressWith = (change: Query): string => links.page("compare", { ...pinned, ...change });
  const go = (change: Query, scroll = false): void =>
    startTransition(() => router.push(addressWith(change), { scroll }));
  // In a list of hurt or helped tasks, the sides are left for the server to choose.
  const reset = list.move ? NO_SIDES : { left_repeat: null, right_repeat: null };
  // People read a list in order, so the next pair is fetched while they read this one.
  const next = list.next !== null && addressWith({ task: list.next, ...reset });
  useEffect(() => {
    const timer = setTimeout(() => next && router.prefetch(next, { kind: "full" }), SETTLED_MS);
    return () => clearTimeout(timer);
  }, [router, next]);
  const swap = (): void =>
    go({ ...sideQuery("left", sides[1]!, sides[1]!.repeat), ...sideQuery("right", sides[0]!, sides[0]!.repeat) });
  useKeys({ s: swap });

  const href = links.page("compare", { ...pinned, tab: "steps" });
  const strip = <Strip view={view} onChange={go} />;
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
      <TaskStepper view={view} onOpen={(task) => go({ task, ...reset }, true)} />
    </>
  );
  return (
    <NotesProvider notes={view.notes} tags={view.tags}>
      <div aria-busy={pending} className="transition-opacity delay-150 aria-busy:opacity-60">
        <PageHeader title="Compare" actions={actions} />
        <p className="-mt-3.5 mb-3 wrap-anywhere">{alignment?.explanation.outcomes ?? "Neither side ran this task."}</p>
        {refusal && (
          <Notice
            tone="warn"
            className="mb-3 whitespace-pre-line"
          >{`${refusal}\nThe nearest comparison is shown instead.`}</Notice>
        )}
        <div key={view.taskId} className="panel mb-3">
          <TaskText
            task={alignment?.task ?? { id: view.taskId, text: null, category: null }}
            block={{ block: factorsKey(view.block) }}
          />
          {alignment && <Reasons alignment={alignment} href={href} />}
        </div>
        <div
          className={clsx(
            "mb-3 grid gap-3",
            !alone && "md:grid-cols-2",
            sides.length > 2 && "xl:grid-cols-[repeat(auto-fit,minmax(17rem,1fr))]",
          )}
        >
          {sides.slice(0, alone ? 1 : undefined).map((_, index) => (
            <SideCard key={index} view={view} index={index} onChange={go} />
          ))}
        </div>
        {alignment ? (
          <Reader alignment={alignment} href={href} strip={{ label: `Each ${nounOf(view.compare)}`, content: strip }} />
        ) : (
          strip
        )}
      </div>
    </NotesProvider>
  );
}
