// How a log names a variant whose text has since been edited.

export const VARIANT = "variant";
/** The factor that tells the texts apart in a plan without variants. */
export const SKILL_VERSION = "skill_version";

export const earlierLabel = (variant: string, version: string): string => `${variant}@${version}`;

/** The variant that this was an earlier text of. Null for any other name, such as a user's own `skill@v2`. */
export function supersededBy(label: string): string | null {
  return /^(.+)@v[0-9a-f]{8}$/.exec(label)?.[1] ?? null;
}
