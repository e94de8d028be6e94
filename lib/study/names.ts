import { memoizedByText } from "@/lib/system/collections";
import { UserError } from "@/lib/system/errors";

/** `Task ID`, `taskId` and `task_id` are one name. */
export const foldName: (name: string) => string = memoizedByText((name) =>
  name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""),
);

/** The item with this name, or else the one whose name differs only in case and separators. */
export function findNamed<Item extends { name: string }>(items: readonly Item[], name: string): Item | undefined {
  return items.find((item) => item.name === name) ?? items.find((item) => foldName(item.name) === foldName(name));
}

const CHOICES_LISTED = 40;

/** The refusal of a name that would have no effect. `what` is such as `metric` or `backend`. */
export function noSuch(what: string, given: string, choices: readonly string[], status = 400): UserError {
  const more = choices.length > CHOICES_LISTED ? ` and ${choices.length - CHOICES_LISTED} more` : "";
  const advice = choices.length
    ? `Choose from: ${choices.slice(0, CHOICES_LISTED).join(", ")}${more}.`
    : "There is none.";
  return new UserError(`There is no ${what} "${given}". ${advice}`, status);
}

/** As `findNamed`, and refuses a name that is not there. */
export function requireNamed<Item extends { name: string }>(what: string, items: readonly Item[], name: string): Item {
  const found = findNamed(items, name);
  if (found) return found;
  throw noSuch(
    what,
    name,
    items.map((item) => item.name),
  );
}
