"use client";

import type { ReactElement, ReactNode } from "react";
import { useExperiment } from "@/components/shell/experiment-context";
import { useNames } from "@/components/study/names";
import { Select } from "@/components/ui/select";
import { ABSENT } from "@/lib/study/factor";
import { isOn } from "@/lib/study/links";
import type { Metric } from "@/lib/study/metric";
import { findNamed } from "@/lib/study/names";
import type { OutputOptionName } from "@/lib/tables/paper/options";
import { describeFactor, namedTitle } from "@/lib/text/condition";
import { formatList, formatNumber } from "@/lib/text/format";
import type { FiguresView, OutputChoices } from "@/lib/views/figures/page";
import { Fieldset, QueryField, QuerySwitch, SetupSelect } from "./fields";
import { useSetup } from "./setup";

interface Props {
  choices: OutputChoices;
  view: Pick<FiguresView, "variants" | "variant" | "sizes" | "usualIntervals"> | null;
}

const AUTO = { value: "", label: "auto" };
const SCALES = [AUTO, { value: "percent", label: "percent" }, { value: "fraction", label: "fraction" }];
const DIGITS = [AUTO, ...[..."012345678"].map((value) => ({ value, label: value }))];

interface NamedChoice {
  name: string;
  label: string;
}

/** One of a study's factors or metrics. `blank` says what happens without one. */
function NamedSelect({ name, label, blank, among }: NamedChoice & { blank: string; among: NamedChoice[] }): ReactNode {
  const asked = String(useSetup().query[name] ?? "");
  if (among.length === 0 && !asked) return null;
  const all = asked && !among.some((each) => each.name === asked) ? [...among, { name: asked, label: asked }] : among;
  const choices = [{ value: "", label: blank }, ...all.map((each) => ({ value: each.name, label: each.label }))];
  return <SetupSelect label={label} name={name} choices={choices} />;
}

function ColumnSwitches({ metrics }: { metrics: Metric[] }): ReactNode {
  const { query, setQuery } = useSetup();
  const chosen = [query.columns ?? []].flat().flatMap((list) => (findNamed(metrics, list) ? list : list.split(",")));
  return metrics.map(({ name, label }) => (
    <label key={name} className="flex min-h-6 items-center gap-2 text-sm wrap-anywhere">
      <input
        type="checkbox"
        checked={chosen.includes(name)}
        onChange={({ target }) =>
          setQuery({ columns: target.checked ? [...chosen, name] : chosen.filter((each) => each !== name) })
        }
      />
      {label}
    </label>
  ));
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

function AxisFields({ axis, label }: { axis: "x" | "y"; label: string }): ReactElement {
  return (
    <div className="flex gap-2">
      <QueryField label={`${label} from`} name={`${axis}_min`} />
      <QueryField label={`${label} to`} name={`${axis}_max`} />
    </div>
  );
}

/** A control for each option that the output takes. */
export function ContentControls({ choices, view }: Props): ReactNode {
  const { setQuery } = useSetup();
  const takes = (name: OutputOptionName): boolean => choices.taken.includes(name);
  const [{ attributes }, names] = [useExperiment(), useNames()];
  if (!view?.variant && !choices.block && takes("task")) return null;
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
        {view?.variant && (
          <Select
            label="Showing"
            value={view.variant}
            choices={view.variants.map(({ label }) => ({ value: label, label: namedTitle(names, label) }))}
            onChange={(label) => setQuery(view.variants.find((each) => each.label === label)!.filters)}
          />
        )}
        {view && view.sizes.length > 0 && <SizeSelect usual={view.sizes} />}
        {takes("by") && (
          <NamedSelect
            label="By"
            name="by"
            blank="Category"
            among={attributes.filter(({ name }) => name !== "category")}
          />
        )}
        {takes("x") && <NamedSelect label="Along" name="x" blank="auto" among={choices.ordered} />}
        {takes("across") && <NamedSelect label="Across" name="across" blank="nothing" among={choices.across} />}
        {takes("cost") && <NamedSelect label="Cost" name="cost" blank="auto" among={choices.costs} />}
        {takes("intervals") && (
          <QuerySwitch name="intervals" usual={view?.usualIntervals ?? true}>
            95% intervals
          </QuerySwitch>
        )}
        {takes("marks") && (
          <QuerySwitch name="marks" usual>
            Significance marks
          </QuerySwitch>
        )}
        {takes("cost_curves") && (
          <QuerySwitch name="cost_curves" usual>
            Cost curves
          </QuerySwitch>
        )}
        {takes("digits") && (
          <div className="flex flex-wrap gap-x-3 gap-y-1.5">
            <SetupSelect label="Scale" name="scale" choices={SCALES} />
            <SetupSelect label="Decimals" name="digits" choices={DIGITS} />
          </div>
        )}
        {takes("x_min") && <AxisFields axis="x" label={choices.axes.x} />}
        {takes("y_min") && <AxisFields axis="y" label={choices.axes.y} />}
      </Fieldset>
      {takes("columns") && choices.columns.length > 0 && (
        <Fieldset legend="Metrics, in place of the usual cost">
          <div className="-mx-1 max-h-52 overflow-y-auto px-1">
            <ColumnSwitches metrics={choices.columns} />
          </div>
        </Fieldset>
      )}
    </>
  );
}
