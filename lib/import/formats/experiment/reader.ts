// Files that hold more than episodes: skill cards, and an exported experiment with its predictions, cards, notes,
// codebooks and settings for fields.
import { z } from "zod";
import { causeOf, isObject } from "@/lib/import/files/json";
import { readRecords, type RecordEntry } from "@/lib/import/files/records";
import { ownBehaviourSchema } from "@/lib/import/labels/behaviour-options";
import { fieldName, metricSettingsShape, type NamedSettings } from "@/lib/import/labels/field-options";
import { looksLikeCard, parseCard, type Card } from "@/lib/skills/card";
import { codebookSchema, type Codebook } from "@/lib/study/codebook";
import { FIELD_CHOICES, isPoolable } from "@/lib/study/field";
import type { Note } from "@/lib/study/note";
import { authorSchema, noteKeySchema, signedNoteSchema } from "@/lib/study/note-schemas";
import { earlierKey } from "@/lib/study/note-keys";
import { selectionOptions } from "@/lib/study/parse-options";
import { OBJECTIVES, type PolicyOrigin } from "@/lib/study/policy";
import { displayNameSchema, savedOutputSchema, type PaperSettings } from "@/lib/study/saved-output";
import { validated } from "../harness-log";
import type { Candidate, Importer, LogEntry } from "../importer";

/** The key that says what a line of an exported experiment is. Episodes come last, and have none. */
export const RECORD_KEY = "skillalign_record";
export const EXPORT_VERSION = 1;

const policyOrigin = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("imported") }),
  z.looseObject({
    kind: z.literal("served"),
    model: z.string(),
    heldOut: z.union([z.object({ split: z.number(), seed: z.number() }), z.literal("trained-elsewhere")]).optional(),
    invalidAnswers: z.array(z.string()),
  }),
  z.looseObject({
    kind: z.literal("trained"),
    objective: z.enum(OBJECTIVES),
    trainBenchmarks: z.array(z.string()),
    examples: z.number(),
    pairs: z.number(),
    alpha: z.number(),
    beta: z.number(),
    margin: z.number(),
    seed: z.number(),
    weights: z.array(
      z.object({ interface: z.string(), features: z.array(z.object({ name: z.string(), weight: z.number() })) }),
    ),
  }),
]);

const policyLine = z.object({ name: z.string(), origin: policyOrigin });
const fieldLine = z
  .object({
    name: fieldName,
    ...z.object({ role: z.enum(FIELD_CHOICES), ...metricSettingsShape, behaviour: ownBehaviourSchema }).partial().shape,
  })
  .refine(({ name, role }) => role !== "pooled" || isPoolable(name), "this factor cannot be pooled");
const noteLine = z.object({
  episode_key: z.string().regex(/^[\w-]{1,40}$/),
  created_at: z.iso.datetime(),
  key: noteKeySchema.optional(),
});
const codebookLine = z.object({ model: authorSchema.pipe(z.string()), causes: codebookSchema });

export interface Annotations {
  cards: Card[];
  notes: Note[];
  /** By the model that labels with each. */
  codebooks: Map<string, Codebook>;
  fields: NamedSettings[];
  /** Checked against the episodes once those are stored. */
  predictions: RecordEntry[];
  policyOrigins: Map<string, PolicyOrigin>;
  paper: PaperSettings;
}

const noAnnotations = (): Annotations => ({
  cards: [],
  notes: [],
  codebooks: new Map(),
  fields: [],
  predictions: [],
  policyOrigins: new Map(),
  paper: { outputs: [], names: [] },
});

/** Throws what is wrong with the record. */
function collect(kind: unknown, entry: RecordEntry & { kind: "record" }, into: Annotations): void {
  const { value } = entry;
  if (kind === "prediction") into.predictions.push(entry);
  else if (kind === "card") {
    const result = parseCard(value);
    if ("problem" in result) throw new Error(result.problem);
    into.cards.push(result.card);
  } else if (kind === "note") {
    const { episode_key: episodeKey, created_at: createdAt, key } = validated(noteLine, value);
    const note = validated(signedNoteSchema, value);
    into.notes.push({ ...note, episodeKey, createdAt, key: key ?? earlierKey(createdAt, note.step) });
  } else if (kind === "codebook") {
    const { model, causes } = validated(codebookLine, value);
    into.codebooks.set(model, causes);
  } else if (kind === "field") {
    into.fields.push(validated(fieldLine, value));
  } else if (kind === "policy") {
    const { name, origin } = validated(policyLine, value);
    into.policyOrigins.set(name, origin);
  } else if (kind === "figure") {
    const saved = validated(savedOutputSchema, value);
    // The Figures page must be able to open it, if only to remove it.
    selectionOptions(saved.settings);
    into.paper.outputs.push(saved);
  } else if (kind === "display_name") {
    into.paper.names.push(validated(displayNameSchema, value));
  } else if (kind !== "experiment") {
    throw new Error(`${RECORD_KEY} ${JSON.stringify(kind).slice(0, 40)} is not a kind of record`);
  }
}

const BAD_LINES_SKIPPED = 5;

async function firstRecord(candidate: Candidate): Promise<Record<string, unknown> | undefined> {
  if (/\.(?:[ct]sv|eval|xlsx|parquet)(?:\.gz)?$/i.test(candidate.path)) return undefined;
  // A run of many small files has parsed each already.
  const whole = candidate.size < 1024 * 1024 ? await candidate.json() : undefined;
  if (isObject(whole)) return whole;
  try {
    let skipped = 0;
    for await (const entry of readRecords(candidate.path)) {
      if (entry.kind === "record") return entry.value;
      if (++skipped === BAD_LINES_SKIPPED) break;
    }
  } catch {
    // The episode format reports a file that cannot be read.
  }
  return undefined;
}

/** `kindOf` is undefined for an episode. */
async function* read(
  { path, growing }: Pick<Candidate, "path" | "growing">,
  kindOf: (record: Record<string, unknown>) => unknown,
  into: Annotations,
): AsyncGenerator<LogEntry> {
  const run = { path, name: "exported" };
  let context: unknown = null;
  for await (const entry of readRecords(path, { growing })) {
    if (entry.kind === "waiting") return yield entry;
    const { line } = entry;
    const kind = entry.kind === "record" ? kindOf(entry.value) : undefined;
    if (kind === "experiment" && entry.kind === "record" && entry.value.version !== EXPORT_VERSION) {
      throw new Error("it was exported by another version of SkillAlign; upgrade to import it");
    }
    try {
      if (entry.kind === "bad") {
        // The next episode must not inherit from the one before the lost line.
        context = null;
        throw new Error(entry.message);
      }
      if (kind !== undefined) collect(kind, entry, into);
      else {
        const { same_context: sameContext, ...episode } = entry.value;
        if (sameContext !== true) context = episode.context;
        yield { kind: "record", line, native: { ...episode, context }, run };
      }
    } catch (error) {
      yield { kind: "problem", severity: "error", line, message: causeOf(error) };
    }
  }
}

export interface AnnotatedImporter extends Importer {
  /** The valid ones; `read` reports the others. */
  annotations(file: string): Promise<Annotations>;
}

function annotatedImporter(
  described: Pick<Importer, "format" | "looksFor">,
  startsWith: (record: Record<string, unknown>) => boolean,
  kindOf: (record: Record<string, unknown>) => unknown,
): AnnotatedImporter {
  return {
    ...described,
    recognises: async (candidate) => startsWith((await firstRecord(candidate)) ?? {}),
    read: (candidate) => read(candidate, kindOf, noAnnotations()),
    async annotations(path) {
      const found = noAnnotations();
      for await (const entry of read({ path, growing: false }, kindOf, found)) if (entry.kind === "record") break;
      return found;
    },
  };
}

export const ANNOTATED_IMPORTERS: AnnotatedImporter[] = [
  annotatedImporter(
    { format: "experiment", looksFor: 'an experiment written by "skillalign export experiment"' },
    (first) => first[RECORD_KEY] === "experiment",
    (record) => record[RECORD_KEY],
  ),
  annotatedImporter(
    { format: "cards", looksFor: 'skill cards written by "skillalign cards"' },
    looksLikeCard,
    () => "card",
  ),
];
