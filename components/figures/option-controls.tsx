"use client";

import type { ReactElement, ReactNode } from "react";
import type { OptionSpec, SelectionOptions } from "@/lib/study/options";
import { OUTPUT_OPTIONS, type OutputOptionName, type SIZE_OPTIONS } from "@/lib/tables/paper/options";
import type { Named, OutputChoices } from "@/lib/views/figures/page";
import { QueryField, QuerySwitch, SetupSelect } from "./fields";
import { useSetup } from "./setup";

/** Those that have a place of their own on the page, and those that no figure or paper table takes. */
type Elsewhere =
  | keyof SelectionOptions
  | keyof typeof SIZE_OPTIONS
  | ("task" | "left" | "right" | "left_repeat" | "right_repeat" | "from" | "to" | "thoughts")
  | ("interfaces" | "names" | "columns" | "effect" | "k");

/** `blank` says what happens while the option is not given. */
type Words = { label: string; blank?: string };

/** In the order shown. An option that is neither here nor elsewhere fails the type check. */
function wordsFor({ x, y }: OutputChoices["axes"]): Record<Exclude<OutputOptionName, Elsewhere>, Words> {
  return {
    by: { label: "By", blank: "Category" },
    group: { label: "Side by side" },
    x: { label: "Along" },
    across: { label: "Across", blank: "nothing" },
    cost: { label: "Cost" },
    labelled_by: { label: "Labelled by" },
    scale: { label: "Scale" },
    digits: { label: "Decimals" },
    bars: { label: "Bars in place of dots" },
    changes: { label: "Changes from the baseline" },
    whole_tasks: { label: "Count whole tasks" },
    intervals: { label: "95% intervals" },
    marks: { label: "Significance marks" },
    cost_curves: { label: "Cost curves" },
    x_min: { label: `${x} from` },
    x_max: { label: `${x} to` },
    y_min: { label: `${y} from` },
    y_max: { label: `${y} to` },
  };
}

/** All that it can be, where the option itself says. */
function valuesOf(spec: OptionSpec): Named[] | undefined {
  const named = (value: string | number): Named => ({ name: String(value), label: String(value) });
  if (spec.kind === "choice") return spec.choices.map(named);
  if (spec.kind !== "number" || !spec.whole || spec.max === undefined) return undefined;
  const { min = 0, max } = spec;
  return Array.from({ length: max - min + 1 }, (_, at) => named(min + at));
}

interface ControlProps extends Words {
  name: OutputOptionName;
  among: Named[] | undefined;
  usual: boolean | undefined;
}

function OptionControl({ name, label, blank = "auto", among, usual }: ControlProps): ReactNode {
  const asked = String(useSetup().query[name] ?? "");
  const spec: OptionSpec = OUTPUT_OPTIONS[name];
  if (spec.kind === "switch") {
    return (
      <QuerySwitch name={name} usual={usual ?? spec.default ?? false}>
        {label}
      </QuerySwitch>
    );
  }
  const values = among ?? valuesOf(spec);
  if (!values) return <QueryField label={label} name={name} placeholder={blank} text={spec.kind !== "number"} />;
  const all =
    asked && !values.some((each) => each.name === asked) ? [...values, { name: asked, label: asked }] : values;
  const choices = [{ value: "", label: blank }, ...all.map((each) => ({ value: each.name, label: each.label }))];
  return all.length > 0 && <SetupSelect label={label} name={name} choices={choices} />;
}

interface Props {
  choices: OutputChoices;
  /** For switches whose default depends on the output. */
  usual: Partial<Record<OutputOptionName, boolean>>;
}

/** A control for each option that the output takes, of the kind that its definition calls for. */
export function OptionControls({ choices: { taken, among, axes }, usual }: Props): ReactElement {
  const controls = (Object.entries(wordsFor(axes)) as [OutputOptionName, Words][])
    .filter(([name]) => taken.includes(name))
    .map(([name, words]) => (
      <OptionControl key={name} name={name} among={among[name]} usual={usual[name]} {...words} />
    ));
  // The two ends of an axis share a line.
  return <div className="grid grid-cols-2 gap-x-2 gap-y-1.5 *:not-has-[[type=number]]:col-span-2">{controls}</div>;
}
