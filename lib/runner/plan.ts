import path from "node:path";
import { z } from "zod";
import { readYaml } from "@/lib/import/labels/config";
import { MAX_LABEL_CHARS } from "@/lib/import/limits";
import { isUnknown, readLabel } from "@/lib/import/values";
import { normaliseInterface, STANDARD_INTERFACES } from "@/lib/study/interfaces";

const word = z.union([z.string(), z.number()], "expected text").transform(String);
// Spelled as the importer will store it, so that a resumed run recognises its own episodes.
const label = word
  .pipe(z.string().trim().min(1).max(MAX_LABEL_CHARS))
  .refine((text) => !isUnknown(text), "that name means unknown in a log; choose another")
  .transform((text) => readLabel(text)!);
const count = z.number().int().min(1);

/** One value or a list of them. A value given twice would run everything twice under one name. */
function several<Item extends z.ZodType>(
  item: Item,
  keyOf: (value: z.output<Item>) => unknown = (value) => value,
): z.ZodType<z.output<Item>[]> {
  const distinct = (values: z.output<Item>[]): boolean => new Set(values.map(keyOf)).size === values.length;
  return z.preprocess(
    (value) => [value ?? []].flat(),
    z.array(item).min(1, "name at least one").refine(distinct, "one name is given twice"),
  );
}

const k = count.default(5);

const sourceSchema = z.preprocess(
  (source) => (typeof source === "string" ? { type: source } : source),
  z.discriminatedUnion(
    "type",
    [
      z.strictObject({ type: z.literal("all"), name: label.default("all") }),
      z.strictObject({ type: z.literal("bm25"), name: label.default("bm25-topk"), k }),
      z.strictObject({
        type: z.literal("embeddings"),
        name: label.default("vector-topk"),
        k,
        base_url: z.string(),
        model: label,
        timeout_s: z.number().positive().max(3600).optional(),
      }),
      z.strictObject({
        type: z.literal("file"),
        name: label,
        path: z.string().min(1),
        k: count.optional(),
        task_field: z.string().default("task_id"),
        skills_field: z.string().default("skills"),
      }),
    ],
    "type must be all, bm25, embeddings or file",
  ),
);

const DAY_S = 86_400;

const planSchema = z.strictObject({
  benchmark: label,
  tasks: z.string().min(1),
  cards: z.string().min(1),
  output: z
    .string()
    .regex(/\.jsonl$/, "name a .jsonl file")
    .default("episodes.jsonl"),
  command: z.array(word, "expected a list of the program and its arguments, such as [python, agent.py]").min(1),
  backends: several(label),
  sources: several(sourceSchema, (source) => source.name).default([{ type: "all", name: "all" }]),
  library_sizes: several(count).optional(),
  /** Skills that every library holds, however small. */
  keep: several(word).default([]),
  seed: word.default("0"),
  interfaces: several(z.string().transform(normaliseInterface).pipe(z.enum(STANDARD_INTERFACES))).optional(),
  policy: label.optional(),
  repeats: count.default(1),
  concurrency: count.max(1000).default(1),
  timeout_s: z.coerce
    .number()
    .positive()
    .max(7 * DAY_S)
    .default(1800),
});

export type Source = z.output<typeof sourceSchema>;

/** A validated plan, with its paths made absolute. */
export type Plan = z.output<typeof planSchema> & { file: string; folder: string };

export async function readPlan(file: string): Promise<Plan> {
  const plan = await readYaml(file, planSchema);
  const folder = path.dirname(path.resolve(file));
  const resolve = (given: string): string => path.resolve(folder, given);
  return {
    ...plan,
    file,
    folder,
    tasks: resolve(plan.tasks),
    cards: resolve(plan.cards),
    output: resolve(plan.output),
    sources: plan.sources.map((source) =>
      source.type === "file" ? { ...source, path: resolve(source.path) } : source,
    ),
  };
}
