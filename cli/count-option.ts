import { InvalidArgumentError } from "commander";

/** Parses an option that counts something, from 1 to 1,000. */
export function countOption(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 1000) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 1 to 1000.");
}

export function amountOption(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 1 up.");
}
