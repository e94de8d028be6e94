"use client";

import type { ReactElement } from "react";
import { useNames } from "@/components/study/names";
import type { Factor } from "@/lib/study/factor";
import { displayName } from "@/lib/text/condition";
import type { FiguresView } from "@/lib/views/figures/page";
import { Fieldset, QueryField, QuerySwitch, SetupSelect } from "./fields";

interface Props {
  compare: Factor;
  view: Pick<FiguresView, "spec" | "diffRows"> | null;
}

export function CaseStudyControls({ compare, view }: Props): ReactElement {
  const names = useNames();
  const choices = [
    { value: "", label: "auto" },
    ...compare.values.map((value) => ({ value, label: displayName(names, value) })),
  ];
  return (
    <Fieldset legend="Case study">
      <QueryField text label="Task" name="task" placeholder={view?.spec.task} />
      <div className="flex flex-wrap gap-x-3 gap-y-1.5 py-0.5">
        <SetupSelect label="Left" name="left" choices={choices} />
        <SetupSelect label="Right" name="right" choices={choices} />
      </div>
      <div className="flex gap-2">
        <QueryField label="Left repeat" name="left_repeat" placeholder={view?.spec.left_repeat} />
        <QueryField label="Right repeat" name="right_repeat" placeholder={view?.spec.right_repeat} />
      </div>
      <div className="flex gap-2">
        <QueryField label="From row" name="from" placeholder={view?.spec.from} />
        <QueryField
          label={`To row${view?.diffRows ? `, of ${view.diffRows}` : ""}`}
          name="to"
          placeholder={view?.spec.to}
        />
      </div>
      <QuerySwitch name="thoughts" usual={false}>
        The agent’s thoughts
      </QuerySwitch>
    </Fieldset>
  );
}
