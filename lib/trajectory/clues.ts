// The first divergence is often a harmless detour, so these point further. Each states what the log shows, and no cause.
import type { Step } from "@/lib/study/episode";
import { groupBy } from "@/lib/system/collections";
import { counted, formatNumber, shortList } from "@/lib/text/format";
import { actionKey, isThinking, lacksInput, verbOf } from "./action";
import type { Run } from "./diff";
import { gistOfResult, quote, quoteAction } from "./divergence";
import { isRejected, isSkillLoad, skillsNamed } from "./markers";

export interface ToldRun extends Run {
  name: string;
  /** Whether another run has a better outcome. */
  worse: boolean;
  stoppedByLimit: boolean;
}

export interface StepClue {
  kind: "ending" | "refusal" | "skill" | "rejections" | "omission";
  text: string;
  /** Where to look: a run's index, and its step from 1. */
  at: { run: number; step: number };
}

type Found = { kind: StepClue["kind"]; text: string; index: number } | undefined;
type Finder = (own: ToldRun, other: ToldRun) => Found;

const LAST_WORDS_LENGTH = 200;
const FEWEST_REJECTIONS = 3;
// A longer text action is a reply in prose, whose first word is no verb.
const COMMAND_WORDS = 10;

const quoteResult = (step: Step): string => quote(gistOfResult(step));

function stuck({ name, steps, loops, stoppedByLimit }: ToldRun): Found {
  const loop = loops.at(-1);
  if (loop?.last !== steps.length) {
    const text = `${name} reaches the step limit of ${formatNumber(steps.length)}.`;
    return stoppedByLimit && steps.length > 0 ? { kind: "ending", text, index: steps.length - 1 } : undefined;
  }
  const turn = steps.slice(loop.first - 1, loop.first - 1 + loop.period);
  const step = turn.find(isRejected) ?? turn.find((each) => !isThinking(each));
  const deed = step && quoteAction(step) + (step.observation ? ` gets ${quoteResult(step)}` : "");
  const end = stoppedByLimit ? "the step limit" : "the end";
  const text = `From step ${loop.first}, ${name} loops to ${end} (×${loop.times})${deed ? `: ${deed}` : ""}.`;
  return { kind: "ending", text, index: loop.first - 1 };
}

const stopsEarly: Finder = ({ name, steps, worse }, other) => {
  const last = steps.at(-1);
  if (!worse || !last || other.steps.length < Math.max(2 * steps.length, steps.length + 3)) return;
  // A thought opens with the reasoning, and ends with what the agent said.
  const words = isThinking(last) && (last.thought ?? last.action).trim().split("\n\n").at(-1);
  const ending = words ? `Its last words are ${quote(words, LAST_WORDS_LENGTH)}` : `It ends on ${quoteAction(last)}`;
  const text = `${name} stops after ${counted(steps.length, "step")}, where ${other.name} takes ${formatNumber(other.steps.length)}. ${ending}.`;
  return { kind: "ending", text, index: steps.length - 1 };
};

/** The first action that this run never got through, and that the other did or was refused in other words. */
const refused: Finder = (own, other) => {
  // A tool's name without its input does not say that both runs tried the same thing.
  const tries = (steps: readonly Step[]): Map<string, Step[]> =>
    groupBy(
      steps.filter((step) => !isThinking(step) && !lacksInput(step) && step.action !== step.tool),
      actionKey,
    );
  const theirs = tries(other.steps);
  for (const [key, attempts] of tries(own.steps)) {
    const [step, twins] = [attempts[0]!, theirs.get(key)];
    if (!twins || !attempts.every(isRejected)) continue;
    const reworded = isRejected(twins[0]!) && twins[0]!.observation && gistOfResult(twins[0]!) !== gistOfResult(step);
    const twin = reworded ? twins[0] : twins.find((each) => !isRejected(each));
    if (!twin) continue;
    const index = own.steps.indexOf(step);
    const here = `${step.observation ? `gets ${quoteResult(step)}` : "fails"} under ${own.name} (step ${index + 1})`;
    const there = `${reworded ? quoteResult(twin) : "works"} under ${other.name} (step ${other.steps.indexOf(twin) + 1})`;
    return { kind: "refusal", text: `${quoteAction(step)} ${here}, but ${there}.`, index };
  }
};

const loadsSkill: Finder = (own, other) => {
  const theirLoads = other.steps.filter(isSkillLoad).map(skillsNamed);
  // A load that names no skill may have been of any.
  if (theirLoads.some((names) => names.length === 0)) return;
  const theirs = new Set(theirLoads.flat());
  const isNew = (name: string): boolean => !theirs.has(name);
  const loads = own.steps.filter((step) => isSkillLoad(step) && (theirs.size === 0 || skillsNamed(step).some(isNew)));
  if (loads.length === 0) return;
  const names = [...new Set(loads.flatMap(skillsNamed).filter(isNew))].map((name) => quote(name));
  const what = names.length === 0 ? "a skill" : `the ${names.length > 1 ? "skills" : "skill"} ${shortList(names)}`;
  const index = own.steps.indexOf(loads[0]!);
  const text = `${own.name} loads ${what} (step ${index + 1}), and ${other.name} ${theirs.size > 0 ? "does not" : "loads no skill"}.`;
  return { kind: "skill", text, index };
};

const oftenRejected: Finder = (own, other) => {
  const [rejected, theirs] = [own.steps.filter(isRejected), other.steps.filter(isRejected)];
  if (!own.worse || rejected.length < Math.max(2 * theirs.length, theirs.length + FEWEST_REJECTIONS)) return;
  const usual = [...groupBy(rejected, gistOfResult).values()].reduce((most, each) =>
    each.length > most.length ? each : most,
  );
  const share = (some: readonly Step[], { steps }: Run): string =>
    `${formatNumber(some.length)} of ${formatNumber(steps.length)}`;
  const many = usual.length === rejected.length ? "each" : usual.length > 1 ? formatNumber(usual.length) : "the first";
  const example = usual[0]!.observation ? `, ${many} with ${quoteResult(usual[0]!)}` : "";
  const text = `${share(rejected, own)} steps fail under ${own.name}${example}; under ${other.name}, ${share(theirs, other)}.`;
  return { kind: "rejections", text, index: own.steps.indexOf(usual[0]!) };
};

/** What the better run did and the worse one never did, by tool or verb. */
const omitted: Finder = (own, other) => {
  const works = (step: Step): boolean => !isThinking(step) && !isRejected(step) && !isSkillLoad(step);
  const isCommand = ({ tool, action, observation }: Step): boolean =>
    tool !== undefined || (observation !== undefined && action.split(" ", COMMAND_WORDS + 1).length <= COMMAND_WORDS);
  if (!other.worse || other.steps.length === 0) return;
  const theirs = new Set(other.steps.filter(works).map(verbOf));
  const only = own.steps.filter((step) => works(step) && isCommand(step) && !theirs.has(verbOf(step)));
  if (only.length === 0) return;
  const verbs = [...new Set(only.map((step) => quote(step.tool ?? verbOf(step))))];
  const index = own.steps.indexOf(only[0]!);
  const tried = new Set(other.steps.map(verbOf));
  const never = only.some((step) => tried.has(verbOf(step))) ? "never does so with success" : "never does";
  const text = `${own.name} uses ${shortList(verbs)} (from step ${index + 1}), and ${other.name} ${never}.`;
  return { kind: "omission", text, index };
};

/** How each run got stuck, and what tells the first two apart. The most specific clues come first. */
export function cluesOf(runs: readonly ToldRun[]): StepClue[] {
  const placed = (found: Found, run: number): StepClue[] =>
    found ? [{ kind: found.kind, text: found.text, at: { run, step: found.index + 1 } }] : [];
  const order = runs.length < 2 ? [] : runs[1]!.worse ? [1, 0] : [0, 1];
  const ofPair = (find: Finder): StepClue[] => order.flatMap((run) => placed(find(runs[run]!, runs[1 - run]!), run));
  return [
    ...ofPair(refused).slice(0, 1),
    ...ofPair(stopsEarly),
    ...runs.flatMap((run, index) => placed(stuck(run), index)),
    ...[loadsSkill, oftenRejected, omitted].flatMap(ofPair),
  ];
}
