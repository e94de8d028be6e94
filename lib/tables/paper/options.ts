import {
  ANALYSIS_OPTIONS,
  SELECTION_OPTIONS,
  type OptionList,
  type OptionSpec,
  type OptionValues,
} from "@/lib/study/options";
import { DEFAULT_PRESET, PRESET_NAMES } from "@/lib/study/presets";
import type { DisplayNames } from "@/lib/text/condition";

const inches = (least: number, help: string): OptionSpec & { kind: "number" } => ({
  kind: "number",
  value: "inches",
  min: least,
  max: 24,
  help,
});
const limit = (help: string): OptionSpec & { kind: "number" } => ({ kind: "number", value: "value", help });
const whole = (value: string, min: number, help: string): OptionSpec & { kind: "number" } => ({
  kind: "number",
  value,
  min,
  whole: true,
  help,
});

export const SIZE_OPTIONS = {
  preset: { kind: "choice", value: "name", choices: PRESET_NAMES, default: DEFAULT_PRESET, help: "the venue's size" },
  width: inches(2.5, "a custom width"),
  height: inches(1, "a custom height (default: what the figure needs, up to a page)"),
} as const satisfies OptionList;

/** How figures and paper tables are set. Their flags, query keys and YAML keys all come from here. */
export const LOOK_OPTIONS = {
  interfaces: {
    kind: "list",
    flag: "interface",
    value: "name",
    help: "show only this interface and the baseline, in the order given; changes no number",
  },
  intervals: {
    kind: "switch",
    help: "show 95% intervals (the default, except in the results table and tables one column wide)",
    off: "leave intervals out",
  },
  marks: {
    kind: "switch",
    default: true,
    help: "mark significant differences in tables with stars (the default)",
    off: "leave the stars out",
  },
  digits: {
    kind: "number",
    value: "n",
    min: 0,
    max: 8,
    whole: true,
    help: "in tables and macros: the decimals of means, differences and intervals",
  },
  scale: {
    kind: "choice",
    value: "scale",
    choices: ["percent", "fraction"],
    help: "in tables and macros: print values from 0 to 1 as 72.1 or as 0.721",
  },
  cost_curves: {
    kind: "switch",
    default: true,
    help: "for scaling: draw the cost curves (the default)",
    off: "for scaling: leave out the cost curves",
  },
  group: { kind: "text", value: "factor", help: "for results: set this factor's values side by side" },
  bars: { kind: "switch", default: false, help: "for results: draw bars from 0 in place of dots" },
  changes: { kind: "switch", default: false, help: "for categories: show paired changes in place of means" },
  whole_tasks: {
    kind: "switch",
    default: false,
    help: "for transfer: count whole tasks by their mean, despite repeats",
  },
  x_min: limit("the start of the x axis, in the units shown"),
  x_max: limit("the end of the x axis"),
  y_min: limit("the start of the outcome's axis, in the units shown"),
  y_max: limit("the end of the outcome's axis"),
  task: { kind: "text", value: "id", help: "for trajectory: the task (default: one on which the sides differ)" },
  left: { kind: "text", value: "value", help: "for trajectory: the left side's value of the compared factor" },
  right: { kind: "text", value: "value", help: "for trajectory: the right side's" },
  left_repeat: whole("n", 0, "for trajectory: the left side's repeat"),
  right_repeat: whole("n", 0, "for trajectory: the right side's repeat"),
  from: whole("row", 1, "for trajectory: the first row of the diff, from 1 (default: just before the runs diverge)"),
  to: whole("row", 1, "for trajectory: the last row (default: eight rows, or as many as a page holds)"),
  thoughts: { kind: "switch", default: false, help: "for trajectory: also print the agent's thoughts" },
  names: {
    kind: "list",
    flag: "name",
    value: "old=new",
    help: "print another name for a value or a policy",
  },
} as const satisfies OptionList;

/** All that any figure or paper table takes. */
export const OUTPUT_OPTIONS = { ...SIZE_OPTIONS, ...SELECTION_OPTIONS, ...ANALYSIS_OPTIONS, ...LOOK_OPTIONS };
export type OutputOptionName = keyof typeof OUTPUT_OPTIONS;
export type OutputOptions = Omit<OptionValues<typeof OUTPUT_OPTIONS>, "names"> & { names: DisplayNames };

/** What is known of a figure or a paper table before it is loaded. */
export interface OutputTraits {
  /** Those that it takes besides the selection's, its size and the display names. */
  options: readonly OutputOptionName[];
  /**
   * Along which factors `paper` and `report` make one output for each value: those of `numbers`, or `all` that differ
   * within a benchmark, backend and interface. `always` is `all`, for an output that can only show one at a time.
   */
  split?: "numbers" | "all" | "always";
  /** It compares interfaces on their reward, and nothing else. */
  aboutPolicies?: true;
  /** `paper` and `report` make it only when it is listed. */
  onRequest?: true;
}
