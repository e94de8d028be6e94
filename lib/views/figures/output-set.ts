import type { Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { hashText } from "@/lib/stats/random";
import type { RawOptions } from "@/lib/study/options";
import { isNothingToShow, nothingToShow } from "@/lib/tables/paper/request";
import { makeOutput, outputSelection, variantsToChoose, type Output } from "./output";
import { OUTPUT_KINDS, stemOf, traitsOf, type OutputKind } from "./output-kinds";
import { outputSpec, passedOn, type OutputSpec } from "./output-spec";
import { shownOutput } from "./shown";
import { variantsOf } from "./variants";

export type Titled = Output & {
  /** The values that set it apart, when it is one of several. */
  variant: string | null;
};

interface Making {
  stem?: string | undefined;
  listed?: boolean;
  /** Whether a figure has to fit a page. */
  paged?: boolean;
}

/** One output for each variant, those with most episodes first. One that was `listed` is split only if it must be. */
export async function eachVariant(
  experiment: Experiment,
  spec: OutputSpec,
  { stem = stemOf(spec), listed = false, paged = true }: Making = {},
): Promise<Titled[]> {
  // A case study has one task, so without a choice it takes the largest block rather than one of each.
  const choosing = spec.figure === "trajectory" && spec.task === undefined ? "largest" : "one";
  const whole = await outputSelection(experiment, spec);
  const variants = (listed ? variantsToChoose : variantsOf)(whole, spec);
  if (variants.length === 0) {
    return [{ ...(await makeOutput(experiment, whole, spec, choosing, paged)), stem, variant: null }];
  }
  const outputs: Titled[] = [];
  let refusal: unknown;
  for (const { selection, label, slug } of variants) {
    // Names that differ only in punctuation or case would share a file.
    const twin = variants.some((other) => other.label !== label && other.slug.toLowerCase() === slug.toLowerCase());
    try {
      outputs.push({
        ...(await makeOutput(experiment, selection, spec, choosing, paged)),
        stem: `${stem}-${slug}${twin ? `-${hashText(label).toString(36)}` : ""}`,
        variant: label,
      });
    } catch (error) {
      if (!isNothingToShow(error)) throw error;
      refusal = error;
    }
  }
  if (outputs.length === 0) throw refusal;
  return outputs;
}

/** What `paper` writes while nothing is saved or listed. */
export const SHORT_SET: OutputKind[] = [
  { table: "results" },
  { table: "categories" },
  { figure: "transfer" },
  { figure: "cost" },
  { figure: "scaling" },
];

export const FULL_SET = OUTPUT_KINDS.filter((kind) => !traitsOf(kind).onRequest);

export function comparesInterfaces({ compare, metric }: Selection): boolean {
  return compare.name === "interface" && metric.kind === "reward";
}

export interface OutputSet {
  outputs: Titled[];
  /** Why the others were not made. */
  skipped: string[];
}

/** Each of these outputs that the data can fill, with those of the `shared` options that are meant for it. */
async function setOf(
  kinds: readonly OutputKind[],
  selection: Selection,
  shared: RawOptions,
  make: (spec: OutputSpec) => Promise<Titled[]>,
): Promise<OutputSet> {
  const set: OutputSet = { outputs: [], skipped: [] };
  for (const kind of kinds) {
    try {
      if (traitsOf(kind).aboutPolicies && !comparesInterfaces(selection)) {
        throw nothingToShow("It is about interfaces and their reward, and this compares something else.");
      }
      set.outputs.push(...(await make(outputSpec({ ...passedOn(kind, shared), ...kind }))));
    } catch (error) {
      if (!isNothingToShow(error)) throw error;
      set.skipped.push(`${stemOf(kind)}: ${error.message}`);
    }
  }
  return set;
}

/** Every variant of each kind. */
export function fullSet(experiment: Experiment, selection: Selection, shared: RawOptions): Promise<OutputSet> {
  return setOf(FULL_SET, selection, shared, (spec) => eachVariant(experiment, spec));
}

/** The same for the report, which scrolls and so leaves nothing out. Its hurt tasks stand in for the case study. */
export function reportSet(experiment: Experiment, selection: Selection, shared: RawOptions): Promise<OutputSet> {
  const kinds = [{ figure: "results" } as const, ...FULL_SET.filter(({ figure }) => figure !== "trajectory")];
  // The means of a sweep stand side by side in one figure.
  return setOf(kinds, selection, shared, (spec) =>
    eachVariant(experiment, spec, { paged: false, listed: spec.figure === "results" }),
  );
}

/** One of each of a few kinds, as the Figures page first shows it. */
export function shortSet(experiment: Experiment, selection: Selection, shared: RawOptions): Promise<OutputSet> {
  return setOf(SHORT_SET, selection, shared, async (spec) => [
    { ...(await shownOutput(experiment, spec)), variant: null },
  ]);
}
