// Turns what a harness logged into a record's `settings` and `rest`: flat scalars that are safe to show and to export.
import { genericSecrets } from "@/lib/secrets/generic";
import { memoizedByText } from "@/lib/system/collections";
import { digest } from "@/lib/system/digest";
import { isObject } from "@/lib/trajectory/from-json";
import { knownFields } from "../labels/field-names";

export type Scalars = Record<string, string | number | boolean>;

const MAX_SETTING_CHARS = 60;
const MAX_REST_CHARS = 200;
const MAX_DEPTH = 3;

const named = (words: string): RegExp => new RegExp(`(?:^|_)(?:${words})$`);
const PRIVATE = named(
  "api_?keys?|(?:access|secret|private|auth)_key(?:_id)?|token|secrets?|passw(?:or)?d|credentials?|auth|authorization|cookies?|headers|env_vars|environ|base_url|api_base|endpoint|host|hostname|proxy",
);
/** What says when, where or how fast a run went, or which repeat it is. */
const INCIDENTAL = new RegExp(
  [
    "^(?:trial|repeat|rep|run|epochs?|instance|date|port|verbose|debug|(?:max|num)_(?:transient_)?retries)$",
    named(
      "seed|uuid|(?:run|job|trial|session|request|trace|user)_(?:id|name|number|index|date)|timestamp|(?:created|started)_at",
    ).source,
    named("(?:logs?|output|out|cache|work|working|te?mp)_(?:dir|path|file)|concurrency|max_connections").source,
  ].join("|"),
);
const TIME_OR_ID =
  /^(?:\d{4}-\d\d-\d\d[T _]+\d\d[:-]\d\d|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$)|^<.* at 0x[\da-f]+>$/i;
const PATH = /^(?:~?\/[^\s/]|[a-z]:[\\/]|\\\\|[a-z][a-z\d+]*:\/\/).*$/i;
const HOME = /^(?:.*?\/(?:home|Users)\/[^/]+|\/root|~|[a-z]:)(?=\/|$)/i;
const VERSION = /^(?:(?:.*[_.-])?(?:v\d[\d.]*|old|new)|(?:iteration|version)[_-]?\d+|[\da-f]{40})$/i;

const isPlain = (value: unknown): value is number | boolean => typeof value === "number" || typeof value === "boolean";
const snakeCase = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|[-. ]/g, "_").toLowerCase();
const namesPrivate = memoizedByText((name) => PRIVATE.test(snakeCase(name)));
const namesEnvironment = memoizedByText((name) => /(?:^|_)env$/.test(snakeCase(name)));
const namesIncidental = memoizedByText((name) => INCIDENTAL.test(snakeCase(name)));
const holdsSecret = memoizedByText((text) => genericSecrets(text).length > 0);

/** `max_token` and `use_auth` are options, since no credential is a number, and so is `env` when it is one word. */
function isPrivate(name: string, value: unknown): boolean {
  if (isPlain(value)) return false;
  return namesPrivate(name) || (namesEnvironment(name) && (typeof value !== "string" || value.includes("=")));
}

/**
 * The end of a path or address, which is the same on another machine, with any folder before it that names a version.
 * The folder of `task` is left out, so that each task's own skills have one name.
 */
export function placeName(written: string, task?: string): string {
  const place = written.replaceAll("\\", "/").replace(/^[a-z][a-z\d+]*:\/\/[^/]*([^?#]*).*/is, "$1");
  const temporary = /(?:^|\/)(?:te?mp|var\/folders|\.[^./][^/]*)\//i.test(place);
  const segments = place
    .replace(HOME, "")
    .split("/")
    // The random ending that Python gives a temporary folder.
    .map((segment) => (temporary ? segment.replace(/(?:^tmp|(?<=skills?)[_-])[a-z\d_]{8}$/, "") : segment))
    .filter((segment) => !["", ".", "..", task?.split("/").at(-1)].includes(segment));
  return segments
    .filter((segment, index) => index >= segments.length - 2 || VERSION.test(segment))
    .map((segment) => segment.replace(/^([\da-f]{7})[\da-f]{33}$/, "$1"))
    .join("/");
}

/** Without what is private, incidental or empty, and with keys in one order. */
function essence(value: unknown): unknown {
  if (typeof value === "string") {
    return TIME_OR_ID.test(value) ? undefined : PATH.test(value) ? placeName(value) : value;
  }
  if (typeof value !== "object" || value === null) return value ?? undefined;
  if (Array.isArray(value)) return value.length > 0 ? value.map(essence) : undefined;
  const entries = Object.entries(value)
    .filter(([name, inner]) => !isPrivate(name, inner) && !namesIncidental(name))
    .map(([name, inner]) => [name, essence(inner)] as const)
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0
    ? Object.fromEntries(entries.sort(([left], [right]) => (left < right ? -1 : 1)))
    : undefined;
}

function leaves(value: unknown, prefix = "", depth = MAX_DEPTH): [string, unknown][] {
  return Object.entries(isObject(value) ? value : {}).flatMap(([name, inner]): [string, unknown][] => {
    if (inner === null || inner === undefined || isPrivate(name, inner)) return [];
    return isObject(inner) && depth > 1 ? leaves(inner, `${prefix}${name}.`, depth - 1) : [[prefix + name, inner]];
  });
}

const isShowable = (text: string, limit: number): boolean =>
  text.length <= limit && !text.includes("\n") && !holdsSecret(text);

/** A prompt or another long value becomes a short hash, which differs when it does. */
function settingOf(value: unknown): Scalars[string] {
  if (isPlain(value)) return value;
  const parts = [value].flat();
  const text = parts.every((part) => typeof part !== "object") ? parts.join(", ") : JSON.stringify(value);
  return isShowable(text, MAX_SETTING_CHARS) ? text : `#${digest(text).slice(0, 8)}`;
}

/**
 * The options of each group under their own names. One whose name a field or an earlier group has taken, such as a task
 * argument `interface`, keeps its group's name in front.
 */
export function settingsFrom(groups: Record<string, unknown>): Scalars {
  const settings = new Map<string, Scalars[string]>();
  for (const [group, options] of Object.entries(groups)) {
    for (const [name, value] of leaves(essence(options))) {
      const taken = settings.has(name) || Object.keys(knownFields({ [name]: true })).length > 0;
      settings.set(taken ? `${group}.${name}` : name, settingOf(value));
    }
  }
  return Object.fromEntries(settings);
}

/** The scalars under their dotted paths, without lists, long text, paths or credentials. */
export function restFrom(logged: Record<string, unknown>): Scalars {
  return Object.fromEntries(
    leaves(logged).filter(
      (leaf): leaf is [string, Scalars[string]] =>
        isPlain(leaf[1]) || (typeof leaf[1] === "string" && isShowable(leaf[1], MAX_REST_CHARS) && !PATH.test(leaf[1])),
    ),
  );
}
