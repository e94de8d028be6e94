import type { Step } from "@/lib/study/episode";

// ReAct agents write their thoughts as actions: `think: ...` in ALFWorld and `think[...]` in WebShop.
const THINKING = /^think\s*[:[]/i;

export function isThinking(step: Step): boolean {
  return step.tool?.toLowerCase() === "think" || THINKING.test(step.action) || step.action.trim() === "";
}

const DESCRIPTION = / (?:description|explanation|justification)=/;
// Beside one of these, a description only tells the user why. Elsewhere, as in a call that files a ticket, it is content.
const INSTRUCTION = /^ (?:command|cmd|code|script|prompt|query|pattern|path|file_path|target_file)=/;
// The titles that ACP agents give to tools which cannot run without an input.
const NEEDS_INPUT = /^(?:Terminal|Read File|Write|Edit|Find|Fetch)$/;

/** A call as `toolStep` wrote it, cut before each argument's name. Its quotes are not escaped, so they are counted. */
function partsOf(call: string): string[] {
  const starts = [0];
  let quoted = false;
  for (const { 0: found, index } of call.matchAll(/"| [\w-]+=/g)) {
    if (found === '"') quoted = !quoted;
    else if (!quoted) starts.push(index);
  }
  return starts.map((start, at) => call.slice(start, starts[at + 1]));
}

const isDescription = (part: string): boolean => part.search(DESCRIPTION) === 0;

/** Whether the log names the tool, and perhaps what the agent said of the call, but not what the tool was given. */
export function lacksInput({ tool, action }: Step): boolean {
  if (tool === undefined || !NEEDS_INPUT.test(tool)) return false;
  const [name, ...given] = partsOf(action.trim());
  return name === tool && given.every(isDescription);
}

/** The action without the wording that changes nothing. Spacing counts only in a tool call, where it may be code. */
export function bareAction({ tool, action }: Step): string {
  if (tool === undefined) return action.trim().replace(/\s+/g, " ");
  const parts = DESCRIPTION.test(action) ? partsOf(action.trim()) : [];
  return parts.some((part) => INSTRUCTION.test(part))
    ? parts.filter((part) => !isDescription(part)).join("")
    : action.trim();
}

/** Two steps did the same when their keys are equal. A call that lacks its input is known only by its result. */
export function actionKey(step: Step): string {
  if (isThinking(step)) return "";
  return lacksInput(step) ? `${step.tool}\n${step.observation?.trim() ?? ""}` : bareAction(step);
}

/** What has to recur in a loop. Many different commands print nothing, so there a description counts after all. */
export function turnKey(step: Step): string {
  const did = isThinking(step) ? step.action + (step.thought ?? "") : bareAction(step);
  return `${did}\n${step.observation ?? ""}`;
}

/** The tool, or the first word of a text action. Steps with one verb may pair up although their arguments differ. */
export function verbOf(step: Step): string {
  if (isThinking(step)) return "";
  return (step.tool ?? /[\p{L}\p{N}_]+/u.exec(step.action)?.[0] ?? step.action).toLowerCase();
}

/** How many steps two runs take before they diverge. */
export function sharedPrefix(left: readonly Step[], right: readonly Step[]): number {
  const most = Math.min(left.length, right.length);
  let count = 0;
  while (count < most && actionKey(left[count]!) === actionKey(right[count]!)) count++;
  return count;
}

/** Equal texts get equal numbers, so that hot loops compare integers. */
export function numbering(): (text: string) => number {
  const numbers = new Map<string, number>();
  return (text) => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
}
