// The words of the Tasks and Compare pages that both the server and the browser use.
import { FILTER_FACTORS, nounOf } from "./factor";
import { ANALYSIS_OPTIONS, type OptionList, type OptionSpec, type OptionValues } from "./options";

export const PATTERNS = ["hurt", "helped", "paired", "fails", "passes", "unscored", "flaky", "all-fail"] as const;
export type Pattern = (typeof PATTERNS)[number];

/** The patterns of tasks whose mean moved from the baseline's. */
export type Move = "hurt" | "helped";

export function isMove(pattern: unknown): pattern is Move {
  return pattern === "hurt" || pattern === "helped";
}

export const EPISODE_MARKERS = ["loop", "rejected", "skill-load", "step-limit", "error"] as const;
export type EpisodeMarker = (typeof EPISODE_MARKERS)[number];

export const MARKER_NAMES: Record<EpisodeMarker, string> = {
  loop: "Loop",
  rejected: "Rejected action",
  "skill-load": "Skill load",
  "step-limit": "Step limit",
  error: "Error",
};

/** When an episode parts from the baseline: at its first step, at a later one, or never. */
export const PARTINGS = ["first", "later", "never"] as const;
export type PartingTime = (typeof PARTINGS)[number];

const TASK_SORTS = ["disagreement", "hardest", "id"] as const;
export type TaskSort = (typeof TASK_SORTS)[number];

const text = (value: string, help: string): { kind: "text"; value: string; help: string } => ({
  kind: "text",
  value,
  help,
});

/** What selects and orders a list of tasks or episodes. Compare carries these, to step through the same list. */
export const LIST_OPTIONS = {
  pattern: { kind: "choice", value: "pattern", choices: PATTERNS, help: "tasks with this pattern" },
  interface: text("value", "the value of the compared factor that the list is about"),
  versus: text(
    "value",
    "a value that does the opposite of fails or passes, or that has a trajectory to set a behaviour against",
  ),
  by: ANALYSIS_OPTIONS.by,
  category: text("value", "tasks with this value of that attribute; - for none"),
  skill: text("id", "tasks with this skill among their candidates"),
  tag: text("tag", "episodes with this tag"),
  marker: { kind: "choice", value: "marker", choices: EPISODE_MARKERS, help: "episodes with this marker" },
  behaviour: text("name", "episodes that show this behaviour"),
  within: {
    kind: "choice",
    value: "pair",
    choices: ["pair"],
    help: "count it only in each hurt task's pair, within the steps that both runs have",
  },
  parts: { kind: "choice", value: "when", choices: PARTINGS, help: "episodes that part from the baseline then" },
  of: text("value", "whose episodes to list, where interface belongs to what chose the tasks"),
  q: text("words", "episodes that hold these words"),
  sort: { kind: "choice", value: "order", choices: TASK_SORTS, help: "the order of tasks" },
} as const satisfies OptionList;

export type ListOptions = Partial<OptionValues<typeof LIST_OPTIONS>>;

export const LIST_NAMES = Object.keys(LIST_OPTIONS) as (keyof ListOptions)[];

export const SIDES = ["left", "right"] as const;
export type Side = (typeof SIDES)[number];

/** The built-in factors that a side can have a value of its own for. Tasks pair only within a benchmark. */
export const SIDE_FACTORS = FILTER_FACTORS.filter((name) => name !== "benchmark");

type SideOptions = Record<Side | `${Side}_${(typeof SIDE_FACTORS)[number]}`, OptionSpec & { kind: "text" }> &
  Record<`${Side}_repeat`, { kind: "number"; value: string; help: string }> &
  Record<`${Side}_where`, OptionSpec & { kind: "list" }>;

function optionsOf(side: Side): [string, OptionSpec][] {
  return [
    [side, text("value", `the ${side} side's value of the compared factor (default: as on the Compare page)`)],
    [
      `${side}_repeat`,
      {
        kind: "number",
        value: "n",
        whole: true,
        help: `the ${side} side's repeat (default: one that shows the difference)`,
      },
    ],
    ...SIDE_FACTORS.map((name): [string, OptionSpec] => [
      `${side}_${name}`,
      text("value", `take the ${side} side from another ${nounOf(name)}`),
    ]),
    [
      `${side}_where`,
      { kind: "list", value: "name=value", help: `take the ${side} side from this value of any factor` },
    ],
  ];
}

/** Which two episodes of a task to compare. */
export const SIDE_OPTIONS = Object.fromEntries(SIDES.flatMap(optionsOf)) as SideOptions;

/** Which episodes to compare. Whatever is left out gets a meaningful default. */
export type CompareOptions = Partial<OptionValues<SideOptions>> & { task?: string; also?: string[] };

export const MAX_COLUMNS = 8;
