import type { AnalysisOptionName, OptionList } from "@/lib/study/options";
import type { TableDefinition } from "./definition";
import type { OutputTraits } from "./paper/options";
import type { PaperShape } from "./paper/request";

export interface ListedTable {
  /** What a row of it is. */
  row: string;
  /** Those that it takes besides the selection's. */
  options: readonly AnalysisOptionName[];
  load(): Promise<{ default: TableDefinition }>;
  /** A command then completes the index first, so that the next one need not read every trajectory again. */
  readsBehaviours?: true;
  /** For a table that LaTeX and Markdown set as a paper would, with a caption. */
  paper?: OutputTraits & { load(): Promise<PaperShape> };
}

function table(row: string, load: ListedTable["load"], ...options: AnalysisOptionName[]): ListedTable {
  return { row, load, options };
}

/** Every table that `skillalign table` and the API serve. Each is loaded only when it is asked for. */
export const TABLES = {
  results: {
    ...table("a condition's means", () => import("./definitions/results"), "columns", "cost"),
    paper: {
      load: () => import("./paper/shapes/results"),
      options: ["interfaces", "intervals", "marks", "digits", "scale"],
      split: "numbers",
    },
  },
  transfer: {
    ...table("a condition against its block's baseline", () => import("./definitions/transfer"), "across"),
    paper: {
      load: () => import("./paper/shapes/transfer"),
      options: ["interfaces", "intervals", "marks", "digits", "scale"],
      split: "all",
    },
  },
  tasks: table("a task under one condition", () => import("./definitions/tasks"), "columns"),
  checks: table("a task's check under one condition", () => import("./definitions/checks")),
  behaviours: {
    ...table("a behaviour under one condition, against the baseline", () => import("./definitions/behaviours")),
    readsBehaviours: true,
  },
  loads: {
    ...table("how often a condition loaded a skill", () => import("./definitions/loads")),
    readsBehaviours: true,
  },
  policy: {
    ...table("a selector's value by replay", () => import("./definitions/policy"), "cost"),
    paper: {
      load: () => import("./paper/shapes/policy"),
      options: ["intervals", "marks", "digits", "scale"],
      split: "all",
      aboutPolicies: true,
    },
  },
  labels: {
    ...table("how often a selector chooses an interface", () => import("./definitions/labels")),
    paper: {
      load: () => import("./paper/shapes/labels"),
      options: ["interfaces"],
      split: "all",
      aboutPolicies: true,
      onRequest: true,
    },
  },
  findings: {
    ...table("a finding, in plain sentences", () => import("./definitions/findings"), "cost"),
    readsBehaviours: true,
  },
  pairs: table("one condition of a block against another", () => import("./definitions/pairs")),
  categories: {
    ...table("a difference in one category of tasks", () => import("./definitions/categories"), "by"),
    paper: {
      load: () => import("./paper/shapes/categories"),
      options: ["interfaces", "marks", "digits", "scale"],
      split: "all",
    },
  },
  skills: table("the same, on the tasks where one skill was a candidate", () => import("./definitions/skills")),
  hurt: table("a task that a condition hurt", () => import("./definitions/hurt")),
  causes: {
    ...table("a cause among the tasks that a condition hurt", () => import("./definitions/causes"), "labelled_by"),
    paper: { load: () => import("./paper/shapes/causes"), options: ["interfaces", "digits", "scale"], split: "all" },
  },
  cost: table("a condition's cost, and whether it is on the frontier", () => import("./definitions/cost"), "cost"),
  scaling: table("the change from one end of a sweep to the other", () => import("./definitions/scaling"), "x"),
  power: table("the change that a comparison can detect", () => import("./definitions/power"), "effect"),
  pass: table("a repeated condition's pass@k and pass^k", () => import("./definitions/pass"), "k"),
} satisfies Record<string, ListedTable>;

export type TableName = keyof typeof TABLES;
export const TABLE_NAMES = Object.keys(TABLES) as TableName[];

/** What every table takes besides the selection's options and its own. */
export const ROW_OPTIONS = {
  interface: { kind: "list", value: "name", help: "show only this interface and the baseline; changes no number" },
} as const satisfies OptionList;
