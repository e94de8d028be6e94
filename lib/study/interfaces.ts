export const NONE = "none";

/** The paper's five interfaces, from least to most exposure. */
export const STANDARD_INTERFACES = [NONE, "hint", "compressed", "workflow", "full"] as const;
export type StandardInterface = (typeof STANDARD_INTERFACES)[number];

export function isStandard(name: string): name is StandardInterface {
  return (STANDARD_INTERFACES as readonly string[]).includes(name);
}

const NO_SKILLS = /^(?:no|without)[\s_-]*skills?$/;

/** The one spelling under which an interface is stored and compared. */
export function normaliseInterface(name: string): string {
  const lower = name.trim().toLowerCase();
  return NO_SKILLS.test(lower) ? NONE : lower;
}

// A fixed locale keeps tables and exported files the same on every machine.
const collator = new Intl.Collator("en", { numeric: true });

/** Natural order (`task-2` before `task-10`) that calls only identical names equal. */
export function compareNames(left: string, right: string): number {
  return collator.compare(left, right) || Number(left > right) - Number(left < right);
}

function rank(name: string): number {
  const index = (STANDARD_INTERFACES as readonly string[]).indexOf(name);
  return index === -1 ? STANDARD_INTERFACES.length : index;
}

/** The five standard interfaces in their order, then the rest by name. */
export function compareInterfaces(left: string, right: string): number {
  return rank(left) - rank(right) || compareNames(left, right);
}
