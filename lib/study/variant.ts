// What the names of a skill's variants say of which came first.

export const VARIANT = "variant";
/** The factor that tells the texts apart in a plan without variants. */
export const SKILL_VERSION = "skill_version";

export const earlierLabel = (variant: string, version: string): string => `${variant}@${version}`;

/** The variant that this was an earlier text of. Null for any other name, such as a user's own `skill@v2`. */
export function supersededBy(label: string): string | null {
  return /^(.+)@v[0-9a-f]{8}$/.exec(label)?.[1] ?? null;
}

const SOUNDS_EARLIER = /(?<![a-z])(?:without|no|off|base|seed|old|orig|prev|before|vanilla|default|control|main)/i;
const SOUNDS_LATER = /(?<![a-z])(?:with(?!out)|new|cand|after|ours|improved)/i;

/** 1 for a name that sounds like a change, such as `new`, and −1 for one that sounds like what it changed. */
export function soundsLater(name: string): number {
  return Number(SOUNDS_LATER.test(name)) - Number(SOUNDS_EARLIER.test(name));
}
