import { UserError } from "@/lib/system/errors";

const NOT_IN_NAMES = /[\p{Cc}\p{Cs}/\\%]/gu;
export const MAX_LENGTH = 100;

/** A name is one segment of an address, so it cannot hold a slash or a percent sign, or be only dots. */
export function checkExperimentName(given: string): string {
  const name = given.trim();
  if (name === experimentNameFrom(name)) return name;
  throw new UserError(
    `An experiment's name has 1 to ${MAX_LENGTH} characters and no /, \\ or %; found ${JSON.stringify(given)}.`,
  );
}

/** The nearest valid name, such as for a folder's. */
export function experimentNameFrom(text: string): string {
  const name = text.slice(0, MAX_LENGTH).replace(NOT_IN_NAMES, "-").trim();
  return /^\.*$/.test(name) ? "default" : name;
}

/** The name itself, or with the first number that makes it new. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) name = `${wanted}-${number}`;
  return name;
}
