"use client";

import { clsx } from "clsx";
import { ChevronsUpDown, Repeat, Split } from "lucide-react";
import { memo, useState, type CSSProperties, type ReactElement } from "react";
import { counted } from "@/lib/text/format";
import { isThinking, verbOf } from "@/lib/trajectory/action";
import { signOf, SIGNS } from "@/lib/trajectory/diff";
import { quoteAction } from "@/lib/trajectory/divergence";
import { describeFold, loopAt, type Fold } from "@/lib/trajectory/folds";
import type { Alignment } from "@/lib/views/compare/alignment";
import type { StepPlace } from "@/lib/views/compare/sought";
import { StepCell, type Placed } from "./step-cell";
import { StepLink } from "./step-link";

/** A gutter and then a column for each run. Narrow screens stack the runs. */
export const COLUMNS = "grid min-w-0 flex-1 grid-cols-1 md:grid-cols-[repeat(var(--runs),minmax(0,1fr))]";
export const columnCount = (count: number): CSSProperties => ({ "--runs": count }) as CSSProperties;

const SIGN_LOOKS: Record<keyof typeof SIGNS, string> = {
  "=": "text-muted",
  "≈": "bg-sunken text-ink",
  "≠": "bg-warn-soft text-warn",
  "/": "bg-accent-soft text-accent",
  "<": "bg-accent-soft text-accent",
  ">": "bg-accent-soft text-accent",
};

interface RowProps {
  alignment: Alignment;
  index: number;
  /** On the current row, the run that a note would go on; null on every other row. */
  chosen: number | null;
  /** The run whose step in this row the address names. */
  linked: number | null;
  /** The address of this very comparison's steps. */
  href: string;
  actionsOnly: boolean;
  query: string | undefined;
  onSelect(place: StepPlace): void;
}

/** What stands in for a run that has no step in a row: the step that it takes next, or its end. */
function Idle({
  alignment: { diff, runs, episodes },
  index,
  run,
}: {
  alignment: Alignment;
  index: number;
  run: number;
}): ReactElement {
  const { steps, episode } = runs[run]!;
  const done = diff.rows.findLast((row, at) => at < index && row.steps[run] !== null)?.steps[run] ?? 0;
  const next = steps[done];
  return (
    <p className="row-span-3 hidden border-l bg-sunken/60 py-2 pr-2 pl-9 text-sm wrap-anywhere text-muted md:block">
      {next
        ? `Goes on with step ${done + 1}${isThinking(next) ? "" : `, ${quoteAction(next)}`}`
        : `${episodes[episode]!.name} ended after ${counted(done, "step")}`}
    </p>
  );
}

export const StepRow = memo(function StepRow(props: RowProps): ReactElement {
  const { alignment, index, chosen, linked, href, query } = props;
  const { runs, episodes, diff, explanation } = alignment;
  const current = chosen !== null;
  const row = diff.rows[index]!;
  // What a search found may lie deep in a long output.
  const [toggled, setOpen] = useState<boolean>();
  const sought = query === undefined ? null : linked;
  const open = toggled ?? sought !== null;
  const placed = row.steps.map((number, run): Placed | undefined =>
    number === null
      ? undefined
      : { episode: episodes[runs[run]!.episode]!, number, step: runs[run]!.steps[number - 1]! },
  );
  const sign = signOf(row);
  const meaning = runs.length > 2 && row.kind.endsWith("only") ? "Only some runs" : SIGNS[sign];
  const landmark =
    index === diff.firstDivergence
      ? "First divergence"
      : index === diff.firstOtherResult
        ? "First different result"
        : null;
  return (
    <div
      data-kind={row.kind}
      aria-current={current ? "step" : undefined}
      className={clsx(
        "relative border-t",
        current && "after:pointer-events-none after:absolute after:inset-0 after:border-2 after:border-accent/70",
      )}
    >
      {landmark && (
        <p className="flex items-center gap-2 border-b bg-warn-soft px-1.5 py-1 text-xs font-semibold text-warn">
          <Split aria-hidden className="size-3.5 shrink-0 rotate-180" />
          {landmark}
        </p>
      )}
      <div className="flex">
        {runs.length > 1 && (
          <div
            role="img"
            aria-label={meaning}
            title={meaning}
            className={clsx("flex w-6 shrink-0 items-center justify-center font-mono text-sm", SIGN_LOOKS[sign])}
          >
            {sign}
          </div>
        )}
        <div className={COLUMNS} style={columnCount(runs.length)}>
          {placed.map((own, run) => {
            if (!own) return <Idle key={run} {...{ alignment, index, run }} />;
            const at = { run, step: own.number };
            const choose = (): void => props.onSelect(at);
            const link = (
              <StepLink
                {...{ alignment, href, at }}
                aria-label={`Link to step ${own.number} of ${own.episode.name}`}
                className="grid h-6 place-items-center text-xs text-muted tabular-nums hover:text-accent hover:underline"
                onFollow={choose}
              >
                {own.number}
              </StepLink>
            );
            return (
              <StepCell
                key={run}
                {...own}
                other={placed.find((each) => each && each !== own && verbOf(each.step) === verbOf(own.step))}
                copy={explanation.copies.find((copy) => copy.run === run && copy.step === own.number)}
                chosen={chosen === run}
                sought={sought === run}
                onChoose={choose}
                loop={loopAt(runs[run]!.loops, own.number)}
                stopped={own.episode.stoppedByLimit && own.number === runs[run]!.steps.length}
                labelled={runs.length > 1}
                className={runs.length > 1 ? "border-l" : undefined}
                {...{ link, open, query, actionsOnly: props.actionsOnly, onToggle: () => setOpen(!open) }}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
});

export function FoldRow({
  alignment: { runs, diff },
  fold,
  onOpen,
}: {
  alignment: Alignment;
  fold: Fold;
  onOpen(): void;
}): ReactElement {
  const Icon = fold.kind === "loop" ? Repeat : ChevronsUpDown;
  return (
    <button
      type="button"
      aria-expanded={false}
      title="Show these steps"
      onClick={onOpen}
      className="flex w-full items-center border-t bg-sunken text-left text-xs text-muted hover:text-accent"
    >
      <Icon aria-hidden className="mx-[5px] size-3.5 shrink-0" />
      <span className={COLUMNS} style={columnCount(runs.length)}>
        {runs.map((run, index) => (
          <span key={index} className={clsx("py-1.5 pr-2 empty:py-0", runs.length > 1 ? "pl-9" : "pl-3")}>
            {describeFold(fold, diff.rows, index, run.loops)}
          </span>
        ))}
      </span>
    </button>
  );
}
