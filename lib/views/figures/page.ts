import { isDeepStrictEqual } from "node:util";
import { acrossChoices } from "@/lib/analysis/across";
import { costChoices, costForPage, defaultCost, reportedMetrics } from "@/lib/analysis/metric-choice";
import { axisChoices } from "@/lib/analysis/scaling";
import { byInterface, type Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { readSavedOutputs } from "@/lib/db/paper-settings";
import { compareFactors, factorsKey, type Factors } from "@/lib/study/condition";
import type { Attribute, Factor } from "@/lib/study/factor";
import { isOn, type Query } from "@/lib/study/links";
import { findNamed } from "@/lib/study/names";
import type { RawOptions } from "@/lib/study/options";
import { selectionOptions } from "@/lib/study/parse-options";
import { sizeOf } from "@/lib/study/presets";
import type { SavedOutput } from "@/lib/study/saved-output";
import { paperTableHtml } from "@/lib/tables/paper/html";
import type { OutputOptionName } from "@/lib/tables/paper/options";
import { paginate } from "@/lib/tables/paper/parts";
import { describeFactors, namedTitle } from "@/lib/text/condition";
import { storedNames } from "../experiment/names";
import { loadSelection } from "../experiment/study";
import { latexWarnings, logWarnings, outputLatex, outputSelection, variantsToChoose, type Output } from "./output";
import {
  FIGURE_FORMATS,
  optionsTaken,
  PAPER_TABLE_FORMATS,
  traitsOf,
  type OutputFormat,
  type OutputKind,
} from "./output-kinds";
import { outputKind, outputSpec, passedOn, usuallyShowsIntervals, type OutputSpec } from "./output-spec";
import { commandFor, queryFor, settingsOf, yamlFor } from "./recipe";
import { selectorNames } from "./request";
import { shownOutput, sizesShown } from "./shown";
import { variantFilters } from "./variants";

export interface FiguresView {
  /** What was asked for, with every open choice made. */
  spec: OutputSpec;
  /** The query for the same output, on this page and its routes. */
  query: Query;
  /** The values among which the filters leave a choice, and those that were taken. */
  variants: { label: string; values: Factors; filters: Query }[];
  variant: string | null;
  /** For a case study or an output of one block: that block, and those that it could show instead. */
  block: Factors | null;
  blocks: Factors[];
  /** The library sizes to which a sweep is narrowed unless the address has `all_sizes`. Empty without a sweep. */
  sizes: number[];
  /** Whether it differs from the saved output that the address names. */
  changed: boolean;
  /** In inches. */
  width: number;
  captionAbove: boolean;
  /** Whether it has intervals when the options do not say. */
  usualIntervals: boolean;
  formats: readonly OutputFormat[];
  /** The name of its files, without an extension. */
  stem: string;
  caption: string;
  latex: string;
  command: string;
  yaml: string;
  warnings: string[];
  /** For a table: the markup of each part that LaTeX sets. */
  tableParts: string[] | null;
  /** For a case study: the rows of the whole diff. */
  diffRows: number | null;
}

export interface Named {
  name: string;
  label: string;
}

/** What the page's settings offer, whether or not an output can be made. */
export interface OutputChoices {
  kind: OutputKind;
  /** The options that have an effect on it. */
  taken: OutputOptionName[];
  compare: Factor;
  baseline: string;
  /** What its axes show, for the fields that set their ranges. */
  axes: { x: string; y: string };
  /** For each option that names a factor, an attribute or a metric: those that the study has. */
  among: Partial<Record<OutputOptionName, Named[]>>;
  /** The attribute that it breaks the tasks down by. */
  by: Attribute | null;
  /** The block that it is narrowed to, in words. */
  block: string | null;
  selectors: string[];
}

/** The output that the address names. Otherwise the cost figure, or without any cost the results table. */
function kindAsked(selection: Selection, raw: RawOptions): OutputKind {
  if ((raw.figure ?? raw.table) !== undefined) return outputKind(raw);
  return defaultCost(selection) ? { figure: "cost" } : { table: "results" };
}

const selectionFor = (selection: Selection, kind: OutputKind): Selection =>
  traitsOf(kind).aboutPolicies ? byInterface(selection) : selection;

export async function outputChoices(experiment: Experiment, given: Selection, raw: RawOptions): Promise<OutputChoices> {
  const kind = kindAsked(given, raw);
  const { aboutPolicies } = traitsOf(kind);
  const selection = selectionFor(given, kind);
  const taken = optionsTaken(kind);
  const { study, compare } = selection;
  const among = {
    cost: costChoices(selection).filter((cost) => !aboutPolicies || cost.kind === "cost"),
    columns: reportedMetrics(selection),
    across: acrossChoices(selection),
    x: axisChoices(study),
    by: study.attributes.filter(({ name }) => name !== "category"),
    group: study.factors.filter((factor) => factor !== compare && factor.values.length > 1),
  };
  return {
    kind,
    taken,
    compare,
    among: Object.fromEntries(
      Object.entries(among).map(([option, all]) => [option, all.map(({ name, label }) => ({ name, label }))]),
    ),
    baseline: selection.baseline,
    axes: { x: taken.includes("x") ? "Axis" : taken.includes("cost") ? "Cost" : "Change", y: selection.metric.short },
    by: (taken.includes("by") && findNamed(selection.study.attributes, String(raw.by || "category"))) || null,
    block: selection.focus && namedTitle(await storedNames(experiment), describeFactors(selection.focus.factors)),
    selectors: aboutPolicies ? await selectorNames(experiment) : [],
  };
}

/** The address outlives a change of output or of filters, so what no longer applies is passed over. */
function specOnPage(given: Selection, raw: RawOptions): OutputSpec {
  const kind = kindAsked(given, raw);
  const selection = selectionFor(given, kind);
  const spec = outputSpec({ ...passedOn(kind, raw), ...kind });
  const isStale =
    spec.cost !== undefined && costForPage(selection, spec.cost) !== findNamed(costChoices(selection), spec.cost);
  return { ...spec, block: selection.focus ? spec.block : undefined, cost: isStale ? undefined : spec.cost };
}

async function savedAs(experiment: Experiment, { saved }: RawOptions): Promise<SavedOutput | undefined> {
  return saved === undefined ? undefined : (await readSavedOutputs(experiment)).find(({ name }) => name === saved);
}

/** The output that the Figures page shows at this address. A saved one's files have its name. */
export async function pageOutput(experiment: Experiment, raw: RawOptions): Promise<Output> {
  const asked = specOnPage(await loadSelection(experiment, selectionOptions(raw), raw), raw);
  const output = await shownOutput(experiment, asked, isOn(raw.all_sizes));
  return { ...output, stem: (await savedAs(experiment, raw))?.name ?? output.stem };
}

export async function figuresView(experiment: Experiment, selection: Selection, raw: RawOptions): Promise<FiguresView> {
  const asked = specOnPage(selection, raw);
  const whole = await outputSelection(experiment, asked);
  const variants = variantsToChoose(whole, asked);
  const saved = await savedAs(experiment, raw);
  const output = await pageOutput(experiment, raw);
  const { spec, stem, caption } = output;
  const { width, captionAbove = false } = sizeOf(spec);
  const latex = outputLatex(output);
  const blocks = selection.blocks.map(({ factors }) => factors);
  const block = blocks.find((factors) => factorsKey(factors) === spec.block) ?? null;
  return {
    spec,
    width,
    captionAbove,
    stem,
    sizes: sizesShown(whole, asked)?.sizes ?? [],
    changed: saved !== undefined && !isDeepStrictEqual(saved.settings, settingsOf(spec)),
    caption,
    latex,
    query: queryFor(spec),
    yaml: yamlFor(spec),
    warnings: [...(await logWarnings(experiment, spec)), ...latexWarnings(latex)],
    formats: spec.figure ? FIGURE_FORMATS : PAPER_TABLE_FORMATS,
    usualIntervals: usuallyShowsIntervals(spec),
    variants: variants
      .toSorted((one, other) => compareFactors(one.values, other.values))
      .map((variant) => ({ label: variant.label, values: variant.values, filters: variantFilters(asked, variant) })),
    variant: variants[0]?.label ?? null,
    block,
    blocks: block ? blocks : [],
    command: commandFor(spec, experiment.name, stem, spec.figure ? "pdf" : "latex"),
    tableParts:
      "table" in output
        ? paginate(output.table, width)
            .flat()
            .map((part) => paperTableHtml(part.table))
        : null,
    diffRows: "figure" in output ? (output.diffRows ?? null) : null,
  };
}
