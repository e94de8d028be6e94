"use client";

import type { ReactElement, ReactNode } from "react";
import { useExperiment } from "@/components/shell/experiment-context";
import { Select } from "@/components/ui/select";
import { ABSENT } from "@/lib/study/factor";
import { isOn } from "@/lib/study/links";
import { findNamed } from "@/lib/study/names";
import { describeFactor } from "@/lib/text/condition";
import { formatList, formatNumber } from "@/lib/text/format";
import type { FiguresView, OutputChoices } from "@/lib/views/figures/page";
import { ColumnSwitches } from "./column-switches";
import { Fieldset } from "./fields";
import { OptionControls } from "./option-controls";
import { useSetup } from "./setup";

interface Props {
  choices: OutputChoices;
  view: Pick<FiguresView, "sizes" | "usualIntervals"> | null;
}

/** `usual` are the library sizes that a sweep is narrowed to. Another one becomes a filter. */
function SizeSelect({ usual }: { usual: number[] }): ReactElement {
  const [{ query, setQuery }, { factors }] = [useSetup(), useExperiment()];
  const others = findNamed(factors, "library_size")!.values.filter((size) => String(usual) !== size);
  const choices = [
    { value: "usual", label: `${formatList(usual.map((size) => formatNumber(size)))} skills` },
    ...others.map((size) => ({ value: size, label: describeFactor("library_size", size) })),
    { value: "every", label: "Every size" },
  ];
  const choose = (next: string): void =>
    setQuery({ all_sizes: next === "every" ? 1 : null, library_size: others.includes(next) ? [next, ABSENT] : null });
  return (
    <Select label="Library" value={isOn(query.all_sizes) ? "every" : "usual"} choices={choices} onChange={choose} />
  );
}

/** What the output shows. */
export function ContentControls({ choices, view }: Props): ReactNode {
  const { setQuery } = useSetup();
  if (choices.taken.includes("task")) return null;
  return (
    <>
      <Fieldset legend="Content">
        {choices.block && (
          <Select
            label="Block"
            value="one"
            choices={[
              { value: "one", label: choices.block },
              { value: "all", label: "All selected" },
            ]}
            onChange={() => setQuery({ block: null })}
          />
        )}
        {view && view.sizes.length > 0 && <SizeSelect usual={view.sizes} />}
        <OptionControls choices={choices} usual={{ intervals: view?.usualIntervals ?? true }} />
      </Fieldset>
      {choices.taken.includes("columns") && <ColumnSwitches metrics={choices.among.columns!} />}
    </>
  );
}
