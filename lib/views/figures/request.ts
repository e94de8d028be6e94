import { acrossFactor } from "@/lib/analysis/across";
import { requireValue } from "@/lib/analysis/filters";
import type { Selection } from "@/lib/analysis/selection";
import type { Experiment } from "@/lib/db/experiments";
import { builtInFactor } from "@/lib/study/factor";
import { findNamed, noSuch } from "@/lib/study/names";
import { BUILT_IN_SELECTORS } from "@/lib/study/policy";
import type { Study } from "@/lib/study/study";
import { UserError } from "@/lib/system/errors";
import type { OutputRequest } from "@/lib/tables/paper/request";
import type { DisplayNames } from "@/lib/text/condition";
import { storedNames } from "../experiment/names";
import { loadPolicies } from "../policy/blocks";
import { tableRequest } from "../table/load";
import { usuallyShowsIntervals, type OutputSpec } from "./output-spec";

/** Display names may be given for values as they were logged. */
export function namesIn({ maskedNames }: Study, given: DisplayNames): DisplayNames {
  const shown = new Map(Array.from(maskedNames, ([logged, name]) => [logged.toLowerCase(), name.toLowerCase()]));
  return Object.fromEntries(Object.entries(given).map(([name, display]) => [shown.get(name) ?? name, display]));
}

/** Refuses a display name for something that the experiment lacks. */
export async function requireNames(experiment: Experiment, study: Study, names: DisplayNames): Promise<void> {
  const values = [...study.factors.filter(({ name }) => !builtInFactor(name)?.counts), ...study.attributes].flatMap(
    (factor) => factor.values,
  );
  const unknownAmong = (known: readonly string[]): string | undefined =>
    Object.keys(names).find((name) => !known.some((each) => each.toLowerCase() === name));
  if (unknownAmong(values) === undefined) return;
  const known = [...new Set([...values, ...(await selectorNames(experiment))])];
  const unknown = unknownAmong(known);
  if (unknown !== undefined) throw noSuch("value or policy to rename named", unknown, known);
}

export async function selectorNames(experiment: Experiment): Promise<string[]> {
  return [...(await loadPolicies(experiment)).map((policy) => policy.name), ...BUILT_IN_SELECTORS];
}

/** Checks an output's options against the study, and gathers what it is made from. `given` may be a variant. */
export async function outputRequest(
  experiment: Experiment,
  given: Selection,
  spec: OutputSpec,
): Promise<OutputRequest> {
  await requireNames(experiment, given.study, spec.names);
  const interfaceFactor = findNamed(given.study.factors, "interface")!;
  const interfaces = spec.interfaces.map((typed) => requireValue(interfaceFactor, typed));
  if (interfaces.length > 0 && spec.across !== undefined && acrossFactor(given, spec.across) === interfaceFactor) {
    throw new UserError(
      "--interface changes no number. To average across some interfaces, use --where interface=NAME.",
    );
  }
  const names = { ...(await storedNames(experiment)), ...spec.names };
  const options = { ...spec, names, interfaces, intervals: spec.intervals ?? usuallyShowsIntervals(spec) };
  return { ...tableRequest(experiment, given, {}, options), options };
}
