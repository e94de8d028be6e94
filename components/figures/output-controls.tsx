"use client";

import type { ReactElement } from "react";
import { useExperiment } from "@/components/shell/experiment-context";
import { useReadOnly } from "@/components/shell/providers";
import { Notice } from "@/components/ui/tone";
import { builtInFactor, UNKNOWN, type Factor } from "@/lib/study/factor";
import { findNamed } from "@/lib/study/names";
import { DEFAULT_PRESET, PRESET_CHOICES } from "@/lib/study/presets";
import type { FiguresView, OutputChoices } from "@/lib/views/figures/page";
import { CaseStudyControls } from "./case-study-controls";
import { ContentControls } from "./content-controls";
import { Fieldset, QueryField, SetupSelect } from "./fields";
import { NameList } from "./name-list";
import { useSetup } from "./setup";

const MOST_LISTED = 60;

interface Props {
  choices: OutputChoices;
  /** Null when the output cannot be made, which is when its settings are needed most. */
  view: Pick<FiguresView, "spec" | "sizes" | "diffRows" | "usualIntervals"> | null;
}

export function OutputControls({ choices, view }: Props): ReactElement {
  const { factors } = useExperiment();
  const [{ nameError }, readOnly] = [useSetup(), useReadOnly()];
  const { taken, compare, baseline, selectors, by } = choices;
  const baselineOf = ({ name }: Factor): string | undefined => (name === compare.name ? baseline : undefined);
  const interfaces = findNamed(factors, "interface")!;
  const named = factors.filter(
    (factor) => factor !== interfaces && !factor.numeric && factor.values.some((value) => value !== UNKNOWN),
  );
  return (
    <div className="panel grid content-start gap-4 p-3.5 sm:grid-cols-2 xl:grid-cols-1">
      <Fieldset legend="Size">
        <SetupSelect label="Preset" name="preset" usual={DEFAULT_PRESET} choices={PRESET_CHOICES} />
        <div className="flex gap-2">
          <QueryField label="Width (in)" name="width" placeholder="preset" />
          {taken.includes("height") && <QueryField label="Height (in)" name="height" />}
        </div>
      </Fieldset>
      {taken.includes("task") && <CaseStudyControls compare={compare} view={view} />}
      <ContentControls choices={choices} view={view} />
      <Fieldset legend="Names and order">
        {!readOnly && <p className="text-xs text-muted">Names apply to the whole experiment.</p>}
        {nameError && <Notice tone="bad">{nameError.message}</Notice>}
        <NameList
          legend={interfaces.label}
          open={compare.name === interfaces.name}
          all={interfaces.values}
          fixed={baselineOf(interfaces)}
          name={taken.includes("interfaces") ? "interfaces" : undefined}
        />
        {named.map((factor) => (
          <NameList
            key={factor.name}
            legend={factor.label}
            open={compare.name === factor.name}
            all={factor.values}
            fixed={baselineOf(factor)}
            {...(builtInFactor(factor.name) ? { name: factor.name } : { name: "where", prefix: `${factor.name}=` })}
          />
        ))}
        {by && !by.numeric && <NameList legend={by.label} all={by.values.slice(0, MOST_LISTED)} />}
        <NameList legend="Policy" all={selectors} />
      </Fieldset>
    </div>
  );
}
