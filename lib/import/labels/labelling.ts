import path from "node:path";
import { z } from "zod";
import { COST_NAMES } from "@/lib/study/metric";
import { foldName } from "@/lib/study/names";
import { splitAssignment } from "@/lib/study/options";
import { repeatable, shapeOf } from "@/lib/study/parse-options";
import type { Given } from "@/lib/study/run-names";
import { UserError } from "@/lib/system/errors";
import type { RawRecord } from "../formats/importer";
import { fieldNamed, targetNamed, type Field, type Target } from "./field-names";
import { compilePattern, type Captures } from "./pattern";
import { parseRecordPath } from "./record-path";
import { splitScale } from "./scale";
import type { Combination } from "./combine";
import { EACH_ITEM, SHAPE_OPTIONS, shapeOptionsOf, STEP_FIELDS, withTables, type ShapeOptions } from "./shape-options";

/** `--set`, `--map`, `--pattern` and the shapes, as the command line, skillalign.yaml or an upload gives them. */
export const labellingSchema = z.object({
  set: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null(), z.array(z.string())])).default({}),
  map: z.record(z.string(), z.string().min(1)).default({}),
  pattern: repeatable(z.string()),
  ...z.object(shapeOf(SHAPE_OPTIONS)).partial().shape,
  join: z
    .union([z.string(), z.array(z.string()), z.null()], "expected a file, or a list of files")
    .transform((join) => withTables(join ?? undefined))
    .optional(),
});

export type Labelling = z.output<typeof labellingSchema>;

/** From `["backend=glm-5"]`. */
export function parseAssignments(option: string, assignments: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    assignments.map((assignment) => {
      const pair = splitAssignment(assignment);
      if (!pair) throw new UserError(`${option} takes FIELD=VALUE; found "${assignment}".`);
      return pair;
    }),
  );
}

/** Where a field's value comes from, when not from the record's field of that name. */
export type Rule =
  { value: unknown } | { path: string; scale?: string; /** For a path through a list. */ of?: Combination };
export type Rules = Partial<Record<Target, Rule>>;

/** The path that a field is read from. */
export function sourceOf(field: Field, rules: Rules): string {
  const rule = rules[field];
  return rule && "path" in rule ? rule.path : field;
}

export type StepColumns = Partial<Record<(typeof STEP_FIELDS)[number], string>>;

export interface Part {
  name: string;
  file: string;
}

/** The tables that `--join` names for a file, once they have been read. */
export interface Joiner {
  /** Of its content. */
  hash: string;
  /** Its columns, without values. */
  blank: Record<string, unknown>;
  add(record: RawRecord, rules: Rules): RawRecord;
}

/** How a file's records become episodes, where they are not that already. */
export interface Shape extends ShapeOptions {
  stepColumns?: StepColumns;
  /** The files of the one episode that this file is a part of, and the folder of its run. */
  parts?: readonly Part[];
  runFolder?: string;
  joiner?: Joiner;
}

/** One source of labels, checked and ready to apply. */
export interface Layer {
  set: Rules;
  map: Rules;
  patterns: readonly string[];
  match(file: string): Captures | null;
  shape: Shape;
}

export const relativePath = (from: string, file: string): string => path.relative(from, file).split(path.sep).join("/");

/** Through a list, the reward is the last item's and a cost is the sum. */
function ruleOf(field: Field, from: string, where: string): Rule {
  const rule = splitScale(field, from, where);
  const of = field === "reward" ? "last" : COST_NAMES.some((name) => name === field) && "sum";
  return of && rule.path.includes(EACH_ITEM) ? { ...rule, of } : rule;
}

export const combines = (rule: Rule | undefined): boolean => rule !== undefined && "of" in rule;

/** Patterns are tried against the path below each of `bases` in turn. `where` names the source in messages. */
export function layerOf(labelling: Labelling, bases: readonly string[], where: string): Layer {
  const { set, pattern } = labelling;
  const matchers = pattern.map(compilePattern);
  const shape: Shape = shapeOptionsOf(labelling);
  if (shape.records !== undefined) parseRecordPath(shape.records);
  const map: Rules = {};
  for (const [name, from] of Object.entries(labelling.map)) {
    const ofStep = STEP_FIELDS.find((each) => each === foldName(name));
    if (ofStep) shape.stepColumns = { ...shape.stepColumns, [ofStep]: from };
    else map[fieldNamed(name, where)] = ruleOf(fieldNamed(name, where), from, where);
  }
  return {
    set: Object.fromEntries(Object.entries(set).map(([name, value]) => [targetNamed(name, where), { value }])),
    map,
    shape,
    patterns: pattern,
    match: (file) =>
      bases.flatMap((base) => matchers.map((match) => match(relativePath(base, file)))).find((found) => found) ?? null,
  };
}

export interface FileRules {
  rules: Rules;
  /** The patterns that the file had to match and did not. */
  unmatched: readonly string[] | null;
  shape?: Shape;
}

/** Later layers beat earlier ones. Within one, `set` beats a pattern, which beats the record. */
export function rulesFor(file: string, layers: readonly Layer[]): FileRules {
  const result: FileRules = { rules: {}, unmatched: null };
  for (const layer of layers) {
    Object.assign(result.rules, layer.map);
    if (layer.patterns.length > 0) {
      const captures = layer.match(file);
      result.unmatched = captures ? null : layer.patterns;
      const { part: _part, ...labels } = captures ?? {};
      for (const [field, value] of Object.entries(labels)) result.rules[field as Target] = { value };
    }
    Object.assign(result.rules, layer.set);
    if (Object.keys(layer.shape).length > 0) {
      const stepColumns = { ...result.shape?.stepColumns, ...layer.shape.stepColumns };
      result.shape = { ...result.shape, ...layer.shape, stepColumns };
    }
  }
  const { reward } = result.rules;
  if (combines(reward) && result.shape?.reward_of) result.rules.reward = { ...reward!, of: result.shape.reward_of };
  return result;
}

/** All that decides what a log's bytes give, as text to hash. It holds no path, so it is the same after a move. */
export function rulesText({ rules, unmatched, shape }: FileRules): string {
  const shaped = shape && [
    [shape.records, shape.rows, shape.reward_of, Object.entries(shape.stepColumns ?? {}).sort()],
    [shape.parts?.map(({ name }) => name), shape.joiner?.hash],
  ];
  return JSON.stringify([Object.entries(rules).sort(), unmatched, ...(shaped ?? [])]);
}

/** Whether the user has said how to read the file, which then counts for more than any format that it resembles. */
export const isReshaped = ({ shape }: FileRules): boolean =>
  Boolean(shape && (shape.records !== undefined || shape.parts || shape.rows === "steps"));

/** The values that the rules give every record. */
export function givenBy({ rules }: FileRules): Given {
  return Object.fromEntries(
    Object.entries(rules).flatMap(([name, rule]) => (rule && "value" in rule ? [[name, String(rule.value)]] : [])),
  );
}
