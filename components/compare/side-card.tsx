"use client";

import { clsx } from "clsx";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { PageLink } from "@/components/shell/page-link";
import { useNames } from "@/components/study/names";
import { ValueMarker } from "@/components/study/value-name";
import { Select } from "@/components/ui/select";
import { factorsKey, onlyFactors } from "@/lib/study/condition";
import type { Query } from "@/lib/study/links";
import { SIDES, type Side } from "@/lib/study/task-list";
import { describeFactor, describeFactors } from "@/lib/text/condition";
import { describeScore } from "@/lib/text/score";
import type { CompareView, ConditionChoice } from "@/lib/views/compare/page";
import { sideQuery } from "./address";
import { AddNote } from "./notes";
import { Outcome } from "./outcome";

const REPEAT_BUTTONS = 6;

interface Props {
  view: CompareView;
  index: number;
  onChange(change: Query): void;
}

function RepeatPicker({ view, index, side, onChange }: Props & { side: Side }): ReactElement {
  const { repeat, repeats } = view.sides[index]!;
  const isReward = view.metric.kind === "reward";
  const choose = (next: number | string): void => onChange({ [`${side}_repeat`]: next });
  const describe = (each: (typeof repeats)[number]): string =>
    describeScore({ ...each, metric: view.metric }) + (each.error ? ", error" : "");
  if (repeats.length > REPEAT_BUTTONS) {
    const choices = repeats.map((each) => ({
      value: String(each.repeat),
      label: `${each.repeat} · ${describe(each)}`,
    }));
    return (
      <Select label="Repeat" value={String(repeat ?? view.sides[0]!.repeat)} choices={choices} onChange={choose} />
    );
  }
  return (
    <div
      role="group"
      aria-label={`Repeats on the ${side}`}
      className="flex flex-wrap items-center gap-1 text-xs text-muted"
    >
      <span className="mr-0.5">Repeat</span>
      {repeats.map((each) => (
        <button
          key={each.repeat}
          type="button"
          aria-pressed={each.repeat === repeat}
          title={`Repeat ${each.repeat}: ${describe(each)}`}
          onClick={() => choose(each.repeat)}
          className={clsx(
            "h-6 min-w-7 rounded px-1 tabular-nums",
            each.passed
              ? "bg-good-soft text-good"
              : each.reward === null || !isReward
                ? "bg-sunken text-ink"
                : each.reward > 0
                  ? "bg-warn-soft text-warn"
                  : "bg-bad-soft text-bad",
            each.repeat === repeat && "font-semibold ring-[1.5px] ring-current",
          )}
        >
          {each.repeat}
          {each.passed ? " ✓" : isReward && each.reward === 0 ? " ×" : each.reward === null && " ?"}
        </button>
      ))}
    </div>
  );
}

/** One column's episode: which it is, the choice of another, and how it ended. */
export function SideCard(props: Props): ReactElement {
  const { view, index, onChange } = props;
  const { condition, compared, repeat, repeats } = view.sides[index]!;
  const side = SIDES[index];
  const before = view.sides.slice(0, index).filter((each) => each.repeat !== null).length;
  const episode = repeat === null ? undefined : view.alignment?.episodes[before];
  const names = useNames();
  const nameOf = (value: string): string => describeFactor(view.compare, value, names);
  const option = (choice: ConditionChoice): ReactElement => (
    <option key={factorsKey(choice.condition)} value={factorsKey(choice.condition)}>
      {[
        nameOf(choice.compared),
        describeFactors(
          onlyFactors(choice.condition, (name) => name in (choice.elsewhere ?? {})),
          "",
        ),
      ]
        .filter(Boolean)
        .join(" · ")}
    </option>
  );
  const elsewhere = view.conditions.filter((choice) => choice.elsewhere);
  const others = view.sides.slice(2).filter((_, at) => at + 2 !== index);
  return (
    <div className="panel min-w-0 px-3 pt-2 pb-1.5">
      <div className="mb-1 flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <span className="flex max-w-full min-w-0 items-center gap-2">
          <ValueMarker name={compared} />
          {side ? (
            <select
              aria-label={side === "left" ? "Left side" : "Right side"}
              className="field field-sizing-content h-7 max-w-72 min-w-0 truncate font-medium"
              value={factorsKey(condition)}
              onChange={({ target }) =>
                onChange(
                  sideQuery(
                    side,
                    view.conditions.find((each) => factorsKey(each.condition) === target.value)!,
                  ),
                )
              }
            >
              {view.conditions.filter((choice) => !choice.elsewhere).map(option)}
              {elsewhere.length > 0 && <optgroup label="Other conditions">{elsewhere.map(option)}</optgroup>}
            </select>
          ) : (
            <span className="truncate text-sm leading-7 font-medium">{nameOf(compared)}</span>
          )}
        </span>
        {repeats.length > 1 &&
          (side ? (
            <RepeatPicker {...props} side={side} />
          ) : (
            <span className="text-xs text-muted">Repeat {repeat}</span>
          ))}
        <span className="ml-auto flex items-center gap-1.5">
          {episode && (
            <>
              <PageLink
                page={`episodes/${episode.key}`}
                aria-label={`Episode page of ${episode.name}`}
                className="link text-xs leading-6"
              >
                Episode
              </PageLink>
              <AddNote subject={{ episodeKey: episode.key, step: null, name: episode.name }} />
            </>
          )}
          {!side && (
            <button
              type="button"
              aria-label={`Close ${nameOf(compared)}`}
              className="grid size-6 place-items-center rounded text-muted hover:bg-sunken"
              onClick={() => onChange({ also: others.map((each) => each.compared) })}
            >
              <X aria-hidden className="size-3.5" />
            </button>
          )}
        </span>
      </div>
      {episode ? (
        <Outcome alignment={view.alignment!} episode={episode} />
      ) : (
        <p className="text-sm text-muted">
          {repeats.length > 0
            ? "This episode is already on the left. Choose another to compare it with."
            : "It did not run this task."}
        </p>
      )}
    </div>
  );
}
