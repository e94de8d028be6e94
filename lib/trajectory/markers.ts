import type { Step } from "@/lib/study/episode";
import { isThinking, numbering, turnKey } from "./action";

/** Steps `first` to `last`, counted from 1, go round one cycle of `period` steps `times` whole times. */
export interface Loop {
  first: number;
  last: number;
  period: number;
  times: number;
}

const LONGEST_CYCLE = 12;
export const FEWEST_TIMES = 3;

/** A loop repeats results as well as actions: polling a job that advances, or paging through a file, is not one. */
export function findLoops(steps: readonly Step[]): Loop[] {
  const number = numbering();
  const turns = steps.map((step) => number(turnKey(step)));
  const loops: Loop[] = [];
  for (let start = 0; start < turns.length;) {
    let best: Loop | null = null;
    for (let period = 1; period <= LONGEST_CYCLE; period++) {
      let end = start + period;
      while (end < turns.length && turns[end] === turns[end - period]) end++;
      const times = Math.floor((end - start) / period);
      if (times >= FEWEST_TIMES && end > (best?.last ?? 0)) best = { first: start + 1, last: end, period, times };
    }
    if (best) loops.push(best);
    start = best ? best.last : start + 1;
  }
  return loops;
}

// Only the opening of a result is read, since a file that an agent prints may well mention errors. Terminus puts
// a heading before each result.
const REFUSAL = new RegExp(
  `^(?:new terminal output:)?\\W{0,8}(?:${[
    "nothing happen(?:s|ed)\\b",
    "no known action",
    "(?:invalid|unknown|unrecogni[sz]ed|illegal) (?:action|command|tool|input)",
    "(?:you )?(?:could not|couldn't|cannot|can't|can not) ",
    "(?:unable|failed) to ",
    "you (?:are|might be) too far",
    "there is no explicit ",
    // The refusal quotes the action, which may run over many lines.
    "the action (?:.{0,200}|['\"`][^]*?['\"`]) is not (?:recogni[sz]ed|supported|valid)",
    "error(?::| executing)",
    "tool_use_error",
    "traceback \\(most recent call last\\)",
    "exit code:? [1-9]",
    "[\\w/.-]{1,30}: .{0,200}(?:no such file or directory|permission denied|command not found)",
  ].join("|")})`,
  "i",
);

const TRACEBACK = /^Traceback \(most recent call last\):/m;
const ENDS_IN_EXCEPTION = /\n[\w.]{1,80}(?:Error|Exception)\b.*\s*(?:\S{1,200}[#$]\s*)?$/;
const CLOSING_READ = 600;

/** A script may print much before it crashes. */
function crashed(result: string): boolean {
  return TRACEBACK.test(result) && ENDS_IN_EXCEPTION.test(result.slice(-CLOSING_READ));
}

/** The log's own verdict where it gives one, and otherwise a known refusal or error at the start, or a crash at the end. */
export function isRejected({ failed, observation = "" }: Step): boolean {
  return failed ?? (REFUSAL.test(observation) || crashed(observation));
}

const SKILL_CALL = /^(?:skill(?![\w-])|(?:load|use|read|get|invoke|activate)[_ -]?skills?\b)/i;
const WRITING = /write|edit|create|patch/i;
const VIEWING = /\bcommand=view\b/;
const READER =
  /(?<![a-z-])(?:cat|head|tail|sed|awk|nl|less|more|bat|get-content|open|read|view)(?:[ _]?file)?(?![a-z-])/i;
const SKILL_FILE = /\bSKILL\.md\b/;
const OVERWRITES = />\s*\S*$|\bsed\s+(?:-\w+\s+)*(?:-i|--in-place)/;
const HANDS_ON = /-exec|xargs|read_text/;

/** Finding or listing the file is not reading it, unless what is found is handed to a reader. */
function readsSkillFile({ action, tool = "" }: Step): boolean {
  if (!SKILL_FILE.test(action) || (WRITING.test(tool) && !VIEWING.test(action))) return false;
  return action.split(HANDS_ON.test(action) ? /[;&\n]/ : /[|;&\n]/).some((command) => {
    const at = command.search(SKILL_FILE);
    return (
      at !== -1 &&
      !OVERWRITES.test(command.slice(0, at)) &&
      READER.test(HANDS_ON.test(command) ? command : command.slice(0, at))
    );
  });
}

const NOT_FOUND = /SKILL\.md['"]?: (?:no such file|permission denied)|no such file.{0,200}SKILL\.md/i;
const SKILL_TEXT = /^(?:name:|#{1,3}) \S/m;

/** A call of a skill tool, or a read of a `SKILL.md`, that worked. A command may print the skill and then fail. */
export function isSkillLoad(step: Step): boolean {
  if (isThinking(step)) return false;
  if (SKILL_CALL.test(step.action)) return !isRejected(step);
  const result = step.observation ?? "";
  return readsSkillFile(step) && (SKILL_TEXT.test(result) || !(isRejected(step) || NOT_FOUND.test(result)));
}

const SKILL_FOLDER = /(?<![\w.-])([\w.-]{1,80})[/\\]+SKILL\.md\b/g;
const SKILL_ARGUMENT = /\b(?:skill(?:_?(?:name|id))?|name|command)="?\/?([\w.:@/-]+)/i;
const SKILL_WORD = /^[\s:([]*["']?([\w.:@/-]+)(?![\w.:@/=-])/;

/** The skills that a load names. One that reads them all through a wildcard names none. */
export function skillsNamed({ action }: Step): string[] {
  const call = SKILL_CALL.exec(action)?.[0];
  if (call === undefined) return Array.from(action.matchAll(SKILL_FOLDER), ([, name]) => name!);
  const given = action.slice(call.length);
  return (SKILL_ARGUMENT.exec(given) ?? SKILL_WORD.exec(given))?.slice(1) ?? [];
}

export interface MarkedStep extends Step {
  rejected?: true;
  skillLoad?: true;
}

export function markStep(step: Step): MarkedStep {
  return { ...step, ...(isRejected(step) && { rejected: true }), ...(isSkillLoad(step) && { skillLoad: true }) };
}
