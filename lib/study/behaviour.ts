import { ownMetric, type Metric } from "./metric";

// A behaviour is named `KIND:SUBJECT`, as `tool:Bash` is, or by a word of its own.

/** Each kind in words, to follow "the agent". Of behaviours that always occur together, the earliest kind speaks. */
const KINDS = {
  skill: (name) => `loads the skill ${name}`,
  error: (message) => `gets “${message}”`,
  rejected: (verb) => `has “${verb}” rejected`,
  command: (program) => `runs ${program}`,
  tool: (name) => `calls ${name}`,
  verb: (verb) => `does “${verb}”`,
  file: (name) => `touches ${name}`,
  sequence: (verbs) => `does “${verbs.replace(" > ", "”, then “")}”`,
} satisfies Record<string, (subject: string) => string>;

export type BehaviourKind = keyof typeof KINDS;

const WHOLE = new Map([
  ["skill-load", "loads a skill"],
  ["loop", "loops"],
  ["rejected", "has an action rejected"],
  ["step-limit", "stops at the step limit"],
]);

/** Those that any trajectory may show, whatever its tools. */
export const GENERAL_BEHAVIOURS = [...WHOLE.keys()];

const KIND_NAMES = Object.keys(KINDS) as BehaviourKind[];

/** Commas and equals signs would break `--columns a,b` and `--where a=b`. */
export function behaviourName(kind: BehaviourKind, subject: string): string {
  return `${kind}:${subject.replace(/[\s,=\p{Cc}\p{Cs}]+/gu, " ").trim()}`;
}

/** Null for a behaviour that has a word of its own. */
export function kindOf(behaviour: string): [kind: BehaviourKind, subject: string] | null {
  const kind = KIND_NAMES.find((each) => behaviour.startsWith(`${each}:`));
  return kind ? [kind, behaviour.slice(kind.length + 1)] : null;
}

/** Whether the user defines it, where the others are found in any trajectory. */
export function isOwn(behaviour: string): boolean {
  return !WHOLE.has(behaviour) && kindOf(behaviour) === null;
}

/** Lower for the name that says more. */
export function precedenceOf(behaviour: string): number {
  const [kind] = kindOf(behaviour) ?? [];
  if (kind === undefined) return isOwn(behaviour) ? -1 : KIND_NAMES.indexOf("rejected") + 0.5;
  return KIND_NAMES.indexOf(kind);
}

/** `gets “Nothing happens”`. The user's own is its name. */
export function behaviourWords(behaviour: string): string {
  const parts = kindOf(behaviour);
  return parts ? KINDS[parts[0]](parts[1]) : (WHOLE.get(behaviour) ?? behaviour);
}

export function behaviourLabel(behaviour: string): string {
  return behaviourWords(behaviour).replace(/^./u, (letter) => letter.toUpperCase());
}

/** The parts of a step that a pattern can ask about. `text` is any of them. */
export const PATTERN_PARTS = ["action", "observation", "thought", "text"] as const;

/** One step must hold, in each part that is given, one of its phrases. */
export type StepPattern = Partial<Record<(typeof PATTERN_PARTS)[number], string[]>>;

export interface OwnBehaviour {
  name: string;
  pattern: StepPattern;
}

export const BEHAVIOUR_PREFIX = "behaviour:";
export const TAG_PREFIX = "tag:";

/** The 0 or 1 metric of a name such as `behaviour:loop` or `tag:wrong tool`. Null for any other name. */
export function markMetric(name: string): Metric | null {
  const label = name.startsWith(BEHAVIOUR_PREFIX)
    ? behaviourLabel(name.slice(BEHAVIOUR_PREFIX.length))
    : name.startsWith(TAG_PREFIX) && `Tagged ${name.slice(TAG_PREFIX.length)}`;
  return label === false ? null : ownMetric(name, { min: 0, max: 1 }, true, { label });
}
