// `--records`: the episodes lie at a path inside each JSON document.
import { COST_NAMES } from "@/lib/study/metric";
import { foldName } from "@/lib/study/names";
import { memoized } from "@/lib/system/collections";
import { causeOf, isObject, parseJson } from "../files/json";
import { BrokenJson } from "../files/json-members";
import { linesOf } from "../files/json-pieces";
import type { RecordEntry } from "../files/record-entry";
import { entryOf, layoutOf } from "../files/records";
import { peek, textChunks } from "../files/text";
import { fieldCalled, valueNamed } from "../labels/field-names";
import type { Rules } from "../labels/labelling";
import { parseRecordPath } from "../labels/record-path";
import { nestedRecords, type Document, type Nested } from "./nested";

type Fields = Record<string, unknown>;

/** A larger object or list beside the records is other data, and not something that is true of each. */
const MAX_INHERITED_CHARS = 16 * 1024;
/** Beside a list of episodes these are its mean or total, which must never stand in for an episode's own. */
const OF_ONE_EPISODE = new Set<unknown>([
  ...COST_NAMES.filter((name) => name !== "context_tokens"),
  ...["reward", "error", "error_kind", "trajectory", "messages", "checks", "output", "metrics", "episode_key"],
]);

/** The members of an enclosing object, parsed once for all its records. Throws for a damaged one. */
const enclosingFields = memoized((members: ReadonlyMap<string, string>) =>
  Array.from(members, ([name, text]): [string, unknown] => {
    try {
      return [name, parseJson(text)];
    } catch (error) {
      throw new Error(`the enclosing field "${name}" cannot be read (${causeOf(error)})`);
    }
  }),
);

/** The nearest field of a name wins, and the one that it hides is `enclosing.NAME`. */
function inherit(own: Fields, { keys, id, enclosing }: Nested, outcomes: ReadonlySet<string>): Fields {
  const fields = new Map<string, unknown>([...Object.entries(keys), ...Object.entries(own), ...Object.entries(keys)]);
  if (id !== null && valueNamed(own, "task_id") === undefined) fields.set("task_id", id);
  const taken = new Set([...fields.keys()].map(foldName));
  const hidden = new Map<string, unknown>();
  for (const [name, value] of enclosing.toReversed().flatMap(enclosingFields)) {
    const inner = fields.get(name);
    if (name === "factors" && isObject(inner) && isObject(value)) fields.set(name, { ...value, ...inner });
    else if (taken.has(foldName(name)) || OF_ONE_EPISODE.has(fieldCalled(name)) || outcomes.has(foldName(name))) {
      if (!hidden.has(name) && inner !== value) hidden.set(name, value);
    } else {
      fields.set(name, value);
      taken.add(foldName(name));
    }
  }
  if (hidden.size > 0 && !fields.has("enclosing")) fields.set("enclosing", Object.fromEntries(hidden));
  return Object.fromEntries(fields);
}

/** A document's records as entries, each of which `finish` may add to. A value that is no object is the field `value`. */
async function* entriesOf(
  records: AsyncIterable<Nested[]>,
  growing: boolean,
  finish: (own: Fields, nested: Nested) => Fields = (own) => own,
): AsyncGenerator<RecordEntry> {
  try {
    for await (const some of records) {
      for (const nested of some) {
        const { text, line } = nested;
        const whole = text === null || text.startsWith("{") ? text : `{"value":${text}}`;
        const entry = entryOf({ text: whole, line, unfinished: false }, false)[0]!;
        try {
          yield entry.kind === "record" ? { kind: "record", line, value: finish(entry.value, nested) } : entry;
        } catch (error) {
          yield { kind: "bad", line, message: causeOf(error), text: text?.slice(0, 4096) ?? "" };
        }
      }
    }
  } catch (error) {
    if (!(error instanceof BrokenJson)) throw error;
    yield error.cutShort && growing
      ? { kind: "waiting" }
      : { kind: "bad", line: error.line, message: error.message, text: "" };
  }
}

/** The list at `path` in a harness's file, with nothing added to its records. */
export function listAt(file: string, path: string, growing: boolean): AsyncGenerator<RecordEntry> {
  return entriesOf(nestedRecords({ chunks: () => textChunks(file) }, parseRecordPath(path)), growing);
}

/** The records at `path`, with their placeholders filled and the fields that they inherit. */
export function recordsAt(
  document: Document,
  path: string,
  rules: Rules,
  growing = false,
): AsyncGenerator<RecordEntry> {
  const mapped = Object.entries(rules).flatMap(([field, rule]) =>
    rule && "path" in rule ? [{ field, names: [rule.path, rule.path.split(".")[0]!].map(foldName) }] : [],
  );
  const asked = new Set(mapped.flatMap(({ names }) => names));
  const outcomes = new Set(mapped.flatMap(({ field, names }) => (OF_ONE_EPISODE.has(field) ? names : [])));
  const wanted = (key: string, text: string): boolean =>
    text.length <= MAX_INHERITED_CHARS || text.startsWith('"') || asked.has(foldName(key));
  const records = nestedRecords(document, parseRecordPath(path), wanted);
  return entriesOf(records, growing, (own, nested) => inherit(own, nested, outcomes));
}

/** As `recordsAt`, for a file. Each line of JSON Lines is a document, so that a bad one costs no other. */
export async function* recordsIn(
  file: string,
  path: string,
  rules: Rules,
  growing = false,
): AsyncGenerator<RecordEntry> {
  const source = textChunks(file);
  try {
    const [head, chunks] = await peek(source);
    // A document may open its list on the first line, and go on with a record on each.
    const isLines = layoutOf(file, head) === "lines" && !/^\s*\{.*[[,]\s*$/my.test(head);
    if (!isLines) return yield* recordsAt({ chunks: () => textChunks(file) }, path, rules, growing);
    for await (const pieces of linesOf(chunks)) {
      for (const piece of pieces) {
        const { text, line, unfinished } = piece;
        if (text?.trimStart().startsWith("{")) {
          yield* recordsAt({ chunks: () => [text], firstLine: line }, path, rules, growing && unfinished);
        } else yield* entryOf(piece, growing);
      }
    }
  } finally {
    await source.return(undefined);
  }
}
