import { behaviourName, type BehaviourKind } from "@/lib/study/behaviour";
import type { Step } from "@/lib/study/episode";
import { getOrSet } from "@/lib/system/collections";
import { isThinking, verbOf } from "./action";
import { shorten } from "./cut";
import { errorKindOf } from "./error-kind";
import { FEWEST_TIMES, findLoops, isRejected, isSkillLoad, skillsNamed } from "./markers";
import { programsOf } from "./shell";

/** Of each kind in one trajectory, so that one that lists a thousand files stays small. */
export const MOST_OF_A_KIND = 100;
const LONGEST_SUBJECT = 80;
const CHARACTERS_READ = 1000;

// Code is full of names with a dot, such as `df.columns`, so only common endings make a file.
const FILE =
  /(?<![\w.-])[\w-][\w.-]{0,60}\.(?:py|ipynb|[jt]sx?|java|go|rs|cpp|sh|sql|md|txt|tex|html|css|xml|jsonl?|ya?ml|toml|ini|cfg|[ct]sv|parquet|xlsx?|docx|pptx|pdf|png|jpe?g|svg|zip)(?![\w(.])/g;

/** An agent that talks to a user writes sentences, whose first word is no verb unless the environment refused it as one. */
const isSpeech = ({ action, tool }: Step): boolean =>
  tool === undefined && /^\p{Lu}/u.test(action) && /[.!?:](?:\s|$)/.test(action) && action.split(/\s+/, 7).length > 6;

/** Each behaviour that a trajectory shows, with the step, from 1, at which it first does. */
export function mineBehaviours(steps: readonly Step[]): Map<string, number> {
  const firsts = new Map<string, number>();
  const seen = new Map<BehaviourKind, Set<string>>();
  // A loop gets the same result many times.
  const errors = new Map<string | undefined, string | null>();
  let previous: string | undefined;
  steps.forEach((step, index) => {
    if (isThinking(step)) return;
    const rejected = isRejected(step);
    if (isSpeech(step) && !rejected) return;
    const note = (name: string): unknown => firsts.has(name) || firsts.set(name, index + 1);
    const add = (kind: BehaviourKind, subject: string): void => {
      const own = getOrSet(seen, kind, () => new Set<string>());
      if (own.has(subject) || own.size === MOST_OF_A_KIND) return;
      own.add(subject);
      note(behaviourName(kind, shorten(subject, LONGEST_SUBJECT)));
    };
    const [verb, programs] = [step.tool ?? verbOf(step), programsOf(step)];
    add(step.tool === undefined ? "verb" : "tool", verb);
    for (const program of programs) add("command", program);
    for (const next of programs.length > 0 ? programs : [verb]) {
      if (previous !== undefined && previous !== next) add("sequence", `${previous} > ${next}`);
      previous = next;
    }
    if (step.tool !== undefined) {
      for (const file of step.action.slice(0, CHARACTERS_READ).match(FILE) ?? []) add("file", file);
    }
    if (rejected) {
      note("rejected");
      add("rejected", verb);
      const kind = getOrSet(errors, step.observation, () => errorKindOf(step));
      if (kind !== null) add("error", kind);
    }
    if (isSkillLoad(step)) {
      note("skill-load");
      for (const skill of skillsNamed(step)) add("skill", skill);
    }
  });
  const [loop] = findLoops(steps);
  // Like the others, it is known at its step without a look at later ones.
  return loop ? firsts.set("loop", loop.first + FEWEST_TIMES * loop.period - 1) : firsts;
}
