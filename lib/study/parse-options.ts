import { z } from "zod";
import { UserError } from "@/lib/system/errors";
import {
  ANALYSIS_OPTIONS,
  flagOf,
  SELECTION_OPTIONS,
  type AnalysisOptions,
  type OptionList,
  type OptionSpec,
  type OptionValue,
  type OptionValues,
  type RawOptions,
  type SelectionOptions,
} from "./options";
import { plainIssue } from "./plain-issue";

/** An option that may be given several times. */
export function repeatable<Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> {
  return z.preprocess((value) => [value ?? []].flat().filter((each) => each !== ""), z.array(item)).default([]);
}

const toggle = z.union([z.boolean(), z.stringbool()], "expected true or false");
const text = z.union([z.string(), z.number(), z.boolean()], "expected one name").transform(String);

/** A switch: a flag on the command line, `1` or `true` in a query. */
export const flag = toggle.default(false);

/** Which page of a long list, from 1. */
export const pageNumber = z.coerce.number().int().min(1).default(1);

function numberSchema({ min = -Infinity, max = Infinity, whole }: OptionSpec & { kind: "number" }): z.ZodType {
  const limits = `${min > -Infinity ? ` from ${min}` : ""}${max < Infinity ? ` to ${max}` : min > -Infinity ? " up" : ""}`;
  const expected = `expected a ${whole ? "whole " : ""}number${limits}`;
  return z
    .union([z.number(), z.string().trim().min(1).transform(Number)], expected)
    .refine(
      (value) => (whole ? Number.isSafeInteger : Number.isFinite)(value) && value >= min && value <= max,
      expected,
    );
}

function schemaOf(spec: OptionSpec): z.ZodType {
  if (spec.kind === "list") return repeatable(text);
  const schema =
    spec.kind === "switch"
      ? toggle
      : spec.kind === "number"
        ? numberSchema(spec)
        : spec.kind === "choice"
          ? z.enum(spec.choices, `expected one of ${spec.choices.join(", ")}`)
          : text;
  const fallback = "default" in spec ? spec.default : undefined;
  // A form sends an empty field as an empty value, which asks for nothing.
  const filled = z.preprocess((value) => (value === "" || value === null ? fallback : value), schema.optional());
  return fallback === undefined ? filled.optional() : filled.default(fallback);
}

type Shape<List extends OptionList> = { -readonly [Name in keyof List]: z.ZodType<OptionValue<List[Name]>> };

/** For a schema that has more than these options, such as that of a YAML file. */
export function shapeOf<List extends OptionList>(list: List): Shape<List> {
  return Object.fromEntries(Object.entries(list).map(([name, spec]) => [name, schemaOf(spec)])) as Shape<List>;
}

/** Validates options from outside, and names the first bad one with its value. */
export function parseOptions<Schema extends z.ZodType>(schema: Schema, raw: unknown): z.output<Schema> {
  const result = schema.safeParse(raw, { reportInput: true, error: plainIssue });
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  const given: unknown = issue.path.length === 1 ? (raw as RawOptions)[String(issue.path[0])] : issue.input;
  const found =
    given === undefined || issue.code === "unrecognized_keys" ? "" : `; found ${JSON.stringify(given).slice(0, 80)}`;
  throw new UserError(`${issue.path.length ? `${issue.path.join(".")}: ` : ""}${issue.message}${found}`);
}

const schemas = new WeakMap<OptionList, z.ZodType>();

/** The values of one list's options. Names that are not in the list are passed over. */
export function readOptions<List extends OptionList>(list: List, raw: RawOptions): OptionValues<List> {
  if (!schemas.has(list)) schemas.set(list, z.object(shapeOf<OptionList>(list)));
  return parseOptions(schemas.get(list)!, raw) as OptionValues<List>;
}

export function selectionOptions(raw: RawOptions = {}): SelectionOptions {
  return readOptions(SELECTION_OPTIONS, raw);
}

export function analysisOptions(raw: RawOptions = {}): AnalysisOptions {
  return readOptions(ANALYSIS_OPTIONS, raw);
}

/** Refuses the first of `raw`'s options that is not among `taken`. `subject` is such as `the results table`. */
export function refuseIdleOptions(subject: string, raw: RawOptions, taken: readonly string[]): void {
  const isGiven = (name: string): boolean => [raw[name] ?? []].flat().some((value) => value !== "");
  const idle = Object.keys(raw).find((name) => isGiven(name) && !taken.includes(name));
  if (idle === undefined) return;
  const flag = raw[idle] === false ? flagOf(`no_${idle}`) : flagOf(idle);
  throw new UserError(
    `${flag} has no effect on ${subject}, which takes: ${taken.map((name) => flagOf(name)).join(", ")}.`,
  );
}
