import { messageOf } from "@/lib/system/errors";
import { isObject } from "@/lib/trajectory/from-json";
import { MAX_NESTING } from "../limits";
import { readText } from "./text";

export { isObject };

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return true;
  // With a closure here, every value of every record would cost an allocation.
  if (Array.isArray(value)) {
    for (const item of value) if (isDeeperThan(levels - 1, item)) return true;
  } else {
    for (const key in value) if (isDeeperThan(levels - 1, (value as Record<string, unknown>)[key])) return true;
  }
  return false;
}

// The closing quote is optional so that a string that never ends is scanned once.
const STRING_OR_NON_FINITE = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\b(?:NaN|Infinity)\b/g;

function parseAllowingNaN(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    return JSON.parse(text.replace(STRING_OR_NON_FINITE, (match) => (match.startsWith('"') ? match : "null")));
  }
}

/** JSON as Python writes it: a bare `NaN` or `Infinity` is null. */
export function parseJson(text: string): unknown {
  const value = parseAllowingNaN(text);
  if (isDeeperThan(MAX_NESTING, value)) throw new Error(`nested deeper than the limit of ${MAX_NESTING} levels`);
  return value;
}

export async function readJson(file: string): Promise<unknown> {
  return parseJson(await readText(file));
}

/** Why a file or record could not be read. V8 quotes the text around bad JSON, which could be part of a secret. */
export function causeOf(error: unknown): string {
  if (!(error instanceof SyntaxError)) return messageOf(error);
  return `not valid JSON: ${error.message.replace(/, (?:\.\.\.)?".*/s, "")}`;
}
