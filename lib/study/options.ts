// Every option is described once, as plain data. The command line's flags, the validation of queries and of
// skillalign.yaml, and the names that links carry are all derived from these lists.
import { builtInFactor, FILTER_FACTORS, nounOf } from "./factor";

interface Described {
  help: string;
  /** Its flag, where that is not its name with hyphens. */
  flag?: string;
}

/** `value` is the placeholder that help shows. A `list` may be given several times. */
export type OptionSpec = Described &
  (
    | { kind: "switch"; default?: boolean; /** The help of its `--no-` flag, if it has one. */ off?: string }
    | { kind: "text" | "list"; value: string }
    | { kind: "choice"; value: string; choices: readonly string[]; default?: string }
    | { kind: "number"; value: string; min?: number; max?: number; whole?: boolean; default?: number }
  );

export type OptionList = Readonly<Record<string, OptionSpec>>;

type Given<Spec> = Spec extends { choices: readonly (infer Choice)[] }
  ? Choice
  : Spec extends { kind: "switch" }
    ? boolean
    : Spec extends { kind: "number" }
      ? number
      : Spec extends { kind: "list" }
        ? string[]
        : string;

export type OptionValue<Spec> = Spec extends { default: unknown } | { kind: "list" }
  ? Given<Spec>
  : Given<Spec> | undefined;

/** What `readOptions` gives for a list. */
export type OptionValues<List extends OptionList> = { -readonly [Name in keyof List]: OptionValue<List[Name]> };

/** A query string or a set of command-line options: each name has no value, one, or several. */
export type RawOptions = Record<string, unknown>;

type Filter = { kind: "list"; value: string; help: string };

const FACTOR_FILTERS = Object.fromEntries(
  FILTER_FACTORS.map((name): [string, Filter] => [
    name,
    {
      kind: "list",
      value: "value",
      help: `only this ${nounOf(name)}${builtInFactor(name)!.always ? "" : "; - for none"}`,
    },
  ]),
) as Record<(typeof FILTER_FACTORS)[number], Filter>;

/** Which conditions and tasks to take. */
export const FILTER_OPTIONS = {
  ...FACTOR_FILTERS,
  where: { kind: "list", value: "name=value", help: "only this value of any factor or attribute; - for none" },
} as const satisfies OptionList;

/** What every analysis takes, and what follows the user from page to page. */
export const SELECTION_OPTIONS = {
  ...FILTER_OPTIONS,
  compare: { kind: "text", value: "factor", help: "compare along this factor (default: interface)" },
  baseline: { kind: "text", value: "value", help: "the value to compare with (default: none, or the factor's first)" },
  metric: { kind: "text", value: "name", help: "the outcome (default: reward)" },
  unscored: {
    kind: "choice",
    value: "policy",
    choices: ["exclude", "zero"],
    default: "exclude",
    help: "leave unscored episodes out, or count their logged reward or 0",
  },
  shared_tasks: {
    kind: "switch",
    default: false,
    help: "use only the tasks that every selected condition of a benchmark and backend has scored",
  },
  alpha: { kind: "number", value: "weight", min: 0, default: 0.05, help: "weight of context tokens in the utility" },
  beta: { kind: "number", value: "weight", min: 0, default: 0.05, help: "weight of steps in the utility" },
  block: { kind: "text", value: "key", help: "only this block of those selected, as a page's address names it" },
} as const satisfies OptionList;

export type SelectionOptions = OptionValues<typeof SELECTION_OPTIONS>;
export type UnscoredPolicy = SelectionOptions["unscored"];

/** What only some tables, figures and pages take. Each names its own. */
export const ANALYSIS_OPTIONS = {
  across: { kind: "text", value: "factor", help: "one overall difference across this factor's values" },
  by: { kind: "text", value: "attribute", help: "break down by this attribute (default: category)" },
  x: { kind: "text", value: "factor", help: "the axis (default: library_size, or the first factor of numbers)" },
  columns: { kind: "list", value: "a,b", help: "the metrics to show beside the outcome" },
  cost: {
    kind: "text",
    value: "metric",
    help: "the metric that stands for cost (default: the best that the logs report)",
  },
  labelled_by: {
    kind: "text",
    value: "name",
    help: "count the labels of people, or of this model (default: whichever labelled most tasks)",
  },
  effect: {
    kind: "number",
    value: "size",
    min: 1e-6,
    help: "the change to detect, where 0.05 is five points (default: a twentieth of the range)",
  },
  k: {
    kind: "number",
    value: "tries",
    min: 1,
    whole: true,
    help: "the number of tries (default: the most that half the tasks of every repeated condition have)",
  },
} as const satisfies OptionList;

export type AnalysisOptionName = keyof typeof ANALYSIS_OPTIONS;
export type AnalysisOptions = OptionValues<typeof ANALYSIS_OPTIONS>;

/** `--library-size`. */
export function flagOf(name: string, spec?: OptionSpec): string {
  return `--${spec?.flag ?? name.replaceAll("_", "-")}`;
}

/** From `NAME=VALUE`; null without a name. */
export function splitAssignment(assignment: string): [name: string, value: string] | null {
  const at = assignment.indexOf("=");
  return at < 1 ? null : [assignment.slice(0, at).trim(), assignment.slice(at + 1)];
}
