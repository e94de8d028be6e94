import { accountNames, genericSecrets } from "./generic";
import type { Range } from "./secretlint";

export const MASK = "[masked]";

function mapStrings(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === "string") return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

function gatherStrings(value: unknown, into: string[]): string[] {
  if (typeof value === "string") into.push(value);
  else if (typeof value === "object" && value !== null) {
    for (const item of Object.values(value)) gatherStrings(item, into);
  }
  return into;
}

/** Between texts that are scanned as one. */
export const SEPARATOR = "\n\0\n";

/** What it hides is added to `hidden`. */
export function cover(text: string, ranges: Range[], hidden: string[] = []): string {
  let result = "";
  let at = 0;
  for (const [start, end] of ranges.sort((left, right) => left[0] - right[0])) {
    if (start >= at) result += text.slice(at, start) + MASK;
    if (end > at) hidden.push((start >= at ? "" : hidden.pop()) + text.slice(Math.max(start, at), end));
    at = Math.max(at, end);
  }
  return result + text.slice(at);
}

/** What finds the secrets in a text. The rules take a moment to load, so a command that shows none never does. */
export async function loadScanner(accounts = true): Promise<(text: string) => Range[]> {
  const { vendorSecrets } = await import("./secretlint");
  return (text) => [...vendorSecrets(text), ...genericSecrets(text), ...(accounts ? accountNames(text) : [])];
}

async function covered<Value>(value: Value, accounts: boolean): Promise<Value> {
  const all = gatherStrings(value, []).join(SEPARATOR);
  if (all === "") return value;
  const secretsIn = await loadScanner(accounts);
  // Nearly all text is clean, and one scan of it all costs far less than one for each string.
  if (typeof value !== "string" && secretsIn(all).length === 0) return value;
  return mapStrings(value, (text) => cover(text, secretsIn(text))) as Value;
}

/**
 * Plain data with the keys, tokens, passwords and account names in its strings masked. Whatever shows or exports log
 * text passes it through here; what is stored stays as the logs gave it.
 */
export function masked<Value>(value: Value): Promise<Value> {
  return covered(value, true);
}

/** The same for a message in the terminal, which keeps account names because its reader needs whole paths. */
export function withoutSecrets<Value>(value: Value): Promise<Value> {
  return covered(value, false);
}

/** How far past a cut a secret is looked for. */
export const CUT_MARGIN = 1000;

const unlessKeyLike = (word: string): string => (/\d/.test(word) && /[a-z]/i.test(word) ? "" : word);

/** A text's first characters, for a message that is masked later, when half of a secret would not be recognised. */
export function startOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = text.slice(0, length + CUT_MARGIN);
  return cover(head, genericSecrets(head))
    .slice(0, length)
    .replace(/(?<=[\w-]{8})[\w-]+$/, unlessKeyLike);
}

/** The same for its last characters. */
export function endOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = text.slice(-length - CUT_MARGIN);
  return cover(tail, genericSecrets(tail))
    .slice(-length)
    .replace(/^[\w-]+/, unlessKeyLike);
}
