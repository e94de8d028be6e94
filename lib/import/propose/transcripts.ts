// Finds a trajectory that is logged under another name.
import { shellWord } from "@/lib/text/shell";
import { stepsFromMessages } from "@/lib/trajectory/from-messages";
import { isObject } from "../files/json";
import { fieldCalled, valueNamed } from "../labels/field-names";
import { readSteps } from "../steps";
import { readList } from "../values";

export interface Transcript {
  path: string;
  /** The field that reads it, or null when its steps are in no form that one does. */
  field: "trajectory" | "messages" | null;
}

const NAME =
  /^(?:traj(?:ectory|ectories)?|history|transcript|trace|conversations?|dialog(?:ue)?|turns|steps|actions)$/i;
const SPOKEN = /^[ \t>*#]*(?:thought|action|observation|assistant|agent)(?: ?\d+)?\**:/gim;
/** A prompt's worked examples are not what the agent did. */
const PROMPT_NAME = /prompt|instruction|example|shot|demo|template|system|skill|input|question/i;
const CHARS_SAMPLED = 20_000;
const ITEMS_SAMPLED = 12;
const DEPTH = 3;

function succeeds(test: () => boolean): boolean {
  try {
    return test();
  } catch {
    return false;
  }
}

/** Text with a line for each thought, action or turn. A field of the episode format is not left out. */
function isWrittenOut(name: string, text: string): boolean {
  if (!text.includes("\n") || PROMPT_NAME.test(name) || fieldCalled(name)) return false;
  const turns = text.slice(0, CHARS_SAMPLED).match(SPOKEN)?.length ?? 0;
  return turns >= (NAME.test(name) ? 1 : 3) || /^(?:transcript|traj)/i.test(name);
}

/** Undefined for a value that is no trajectory, such as a prompt that the agent has not answered. */
export function transcriptField(name: string, value: unknown): Transcript["field"] | undefined {
  const isCell = typeof value === "string" && /^\[\s*[{["]/.test(value) && succeeds(() => Boolean(readList(value)));
  if (!isCell && !Array.isArray(value)) {
    return typeof value === "string" && isWrittenOut(name, value) ? null : undefined;
  }
  const items = readList(value).slice(0, ITEMS_SAMPLED);
  if (typeof items[0] === "string") return NAME.test(name) ? "trajectory" : undefined;
  // Such as pairs of an action and its observation.
  if (Array.isArray(items[0])) {
    return NAME.test(name) && items[0].some((part) => typeof part === "string") ? null : undefined;
  }
  if (!isObject(items[0])) return undefined;
  const has = (key: string): boolean => items.some((item) => isObject(item) && valueNamed(item, key) !== undefined);
  const isChat = has("role") || has("from");
  if (isChat && succeeds(() => stepsFromMessages(items).length > 0)) return "messages";
  if ((has("action") || has("observation")) && succeeds(() => readSteps(items).length > 0)) return "trajectory";
  return NAME.test(name) && items.length > 1 ? null : undefined;
}

/** This runs on every record that has no trajectory, so a plain value must cost next to nothing. */
function transcriptsIn(
  record: Record<string, unknown>,
  above: string,
  depth: number,
  found: Transcript[],
): Transcript[] {
  for (const name in record) {
    const value = record[name];
    if (typeof value === "string" ? value[0] === "[" || value.includes("\n") : Array.isArray(value)) {
      const field = transcriptField(name, value);
      if (field !== undefined) found.push({ path: above + name, field });
    } else if (depth > 1 && isObject(value)) transcriptsIn(value, `${above}${name}.`, depth - 1, found);
  }
  return found;
}

export function describeUnread({ path, field }: Transcript): string {
  const fix = field
    ? `read it with --map ${shellWord(`${field}=${path}`)}`
    : "to be read, it must be a list whose items have a role and content, or an action";
  return `"${path}" looks like a trajectory and is left out; ${fix}`;
}

/** Of several, the first that can be read. */
export function transcriptIn(
  record: Record<string, unknown>,
  except?: (found: Transcript) => boolean,
): Transcript | undefined {
  const found = transcriptsIn(record, "", DEPTH, []).filter((each) => !except?.(each));
  return found.find(({ field }) => field !== null) ?? found[0];
}
