import { z } from "zod";
import { foldName } from "@/lib/study/names";
import type { OptionList, RawOptions } from "@/lib/study/options";
import { parseOptions, refuseIdleOptions, repeatable, shapeOf } from "@/lib/study/parse-options";
import { isColumn, sizeOf } from "@/lib/study/presets";
import { UserError } from "@/lib/system/errors";
import { OUTPUT_OPTIONS, type OutputOptions } from "@/lib/tables/paper/options";
import { splitNamePair } from "./name-pairs";
import { describeKind, FIGURES, optionsTaken, PAPER_TABLES, traitsOf, type OutputKind } from "./output-kinds";

const namePairs = repeatable(
  z
    .string()
    .transform(splitNamePair)
    .pipe(z.tuple([z.string(), z.string()], "expected OLD=NEW")),
);

const nameMap = z.record(z.string(), z.union([z.string(), z.number()]).transform(String));

const names = z
  .union([nameMap.transform((map) => Object.entries(map)), namePairs], "expected OLD=NEW")
  .transform((pairs) => Object.fromEntries(pairs.map(([name, shown]) => [name.trim().toLowerCase(), shown.trim()])))
  .refine((map) => Object.values(map).every((shown) => shown !== ""), "a display name cannot be empty")
  .default({});

/** One figure or table, under the names that the Figures page, the commands and skillalign.yaml share. */
export const outputSchema = z.object({
  figure: z.enum(FIGURES, `expected one of ${FIGURES.join(", ")}`).optional(),
  table: z.enum(PAPER_TABLES, `expected one of ${PAPER_TABLES.join(", ")}`).optional(),
  ...shapeOf(OUTPUT_OPTIONS),
  names,
});

export type OutputSpec = OutputKind & OutputOptions;

export function outputKind(raw: RawOptions): OutputKind {
  const kind = parseOptions(outputSchema.pick({ figure: true, table: true }), raw);
  if ((kind.figure === undefined) !== (kind.table === undefined)) return kind;
  throw new UserError(`Name one figure (${FIGURES.join(", ")}) or one table (${PAPER_TABLES.join(", ")}).`);
}

/** Refuses an option that is not among `taken`, under the name of its flag. */
export function refuseIdleFlags(subject: string, raw: RawOptions, taken: readonly string[]): void {
  const flagName = (name: string): string => (OUTPUT_OPTIONS as OptionList)[name]?.flag ?? name;
  const given = Object.entries(raw).filter(([name]) => Object.hasOwn(OUTPUT_OPTIONS, name));
  refuseIdleOptions(
    subject,
    Object.fromEntries(given.map(([name, value]) => [flagName(name), value])),
    taken.map(flagName),
  );
}

/** Of settings that several outputs share, those that are meant for this one. */
export function passedOn(kind: OutputKind, shared: RawOptions): RawOptions {
  const passed = Object.fromEntries(
    optionsTaken(kind).flatMap((name) => (name in shared ? [[name, shared[name]]] : [])),
  );
  if (!traitsOf(kind).aboutPolicies) return passed;
  const { compare, metric, baseline, ...rest } = passed;
  return foldName(String(compare || "interface")) === "interface" ? { ...rest, baseline } : rest;
}

export function outputSpec(raw: RawOptions): OutputSpec {
  const kind = outputKind(raw);
  refuseIdleFlags(describeKind(kind), raw, optionsTaken(kind));
  const spec = parseOptions(outputSchema, raw);
  for (const [low, high] of [
    ["x_min", "x_max"],
    ["y_min", "y_max"],
  ] as const) {
    if (spec[low]! >= spec[high]!) {
      throw new UserError(`${low} must be below ${high}; found ${spec[low]} and ${spec[high]}`);
    }
  }
  if (spec.from! > spec.to!) throw new UserError(`from must not be after to; found ${spec.from} and ${spec.to}`);
  return spec;
}

/** Unless asked, intervals are left out of the results table and of any table in a column, which they would split. */
export function usuallyShowsIntervals(spec: OutputSpec): boolean {
  return spec.figure !== undefined || (spec.table !== "results" && !isColumn(sizeOf(spec).width));
}
