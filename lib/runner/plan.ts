import path from "node:path";
import { z } from "zod";
import { readYaml } from "@/lib/import/labels/config";
import { MAX_LABEL_CHARS } from "@/lib/import/limits";
import { isUnknown, readLabel } from "@/lib/import/values";
import { isStandard, NONE, normaliseInterface, STANDARD_INTERFACES } from "@/lib/study/interfaces";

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

export const sourceKinds = [
  z.strictObject({ type: z.literal("all"), name: label.default("all") }).describe("The whole library"),
  z
    .strictObject({ type: z.literal("bm25"), name: label.default("bm25-topk"), k })
    .describe("The best k by Okapi BM25 of the task against each id and summary, however poor the match"),
  z
    .strictObject({
      type: z.literal("embeddings"),
      name: label.default("vector-topk"),
      k,
      base_url: z.string(),
      model: label,
      timeout_s: z.number().positive().max(3600).optional(),
    })
    .describe("The nearest k of the same texts, by cosine"),
  z
    .strictObject({
      type: z.literal("file"),
      name: label,
      path: z.string().min(1),
      k: count.optional(),
      task_field: z.string().default("task_id"),
      skills_field: z.string().default("skills"),
    })
    .describe("The ids that a file, or a folder of JSON files, lists for every task, narrowed to the library in use"),
] as const;

const sourceSchema = z.preprocess(
  (source) => (typeof source === "string" ? { type: source } : source),
  z.discriminatedUnion("type", sourceKinds, "type must be all, bm25, embeddings or file"),
);

const DAY_S = 86_400;

const place = z.string().min(1);
const program = z.array(word, "expected a list of the program and its arguments, such as [python, agent.py]").min(1);
const interfaceName = z.string().transform(normaliseInterface);
/** The folder that holds each interface of the user's own. */
const views = z
  .record(z.string().regex(/^[a-z][a-z0-9_-]{0,59}$/), place, {
    error: ({ code }) => (code === "invalid_key" ? "name it in lower-case letters, digits, - and _" : undefined),
  })
  .refine(
    (all) =>
      !Object.keys(all).some(
        (name) => isStandard(normaliseInterface(name)) || name.startsWith("policy-") || isUnknown(name),
      ),
    "the five standard interfaces, policy-NAME and words for unknown are taken; choose another name",
  );

export const variantSchema = z.strictObject({
  skills: place.optional().describe("Another folder of skills"),
  cards: place.optional().describe("A cards file, for views that you edit or a model writes"),
  git: word
    .pipe(z.string().regex(/^[^-\p{Cc}]\P{Cc}*$/u, "expected a branch, tag or commit"))
    .optional()
    .describe("The skills at this branch, tag or commit"),
  without: several(word).default([]).describe("Skills to leave out"),
  views: views.optional().describe("Other folders for your own interfaces"),
});

export const agentSchema = z.strictObject({
  base_url: z.string().describe("The endpoint"),
  system: z.string().optional().describe("Text before the skills, under every interface"),
  temperature: z.coerce.number().min(0).optional().describe("Sent with each request"),
  max_tokens: count.optional().describe("Sent with each request"),
  max_steps: count.max(10_000).default(30).describe("Actions in an environment"),
  retries: z.number().int().min(0).max(20).optional().describe("Further attempts at a failed request; 3 if left out"),
  judge: z
    .preprocess(
      (judge) => (typeof judge === "string" ? { model: judge } : judge),
      z.strictObject({ model: label, base_url: z.string().optional() }),
    )
    .optional()
    .describe("A model, or `{model, base_url}`, which is sent the same key; by default the first backend"),
});

export const planFields = z.strictObject({
  benchmark: label.describe("The log's label for these tasks"),
  tasks: z
    .string()
    .min(1)
    .describe(
      "JSON Lines, JSON or CSV with `task_id`, and optionally `task`, `category`, `checks` and your own fields; or skill-creator's `evals.json`",
    ),
  skills: place
    .optional()
    .describe("A skill or a folder of skills, whose cards are refreshed on every run. Give this or `cards`."),
  cards: place.optional().describe("A cards file. With `skills`, where to keep it; by default beside the log."),
  variants: z
    .record(
      z.string(),
      variantSchema.nullable().transform((variant) => variant ?? variantSchema.parse({})),
    )
    .optional()
    .describe("Versions of the skills, whose names become the factor `variant`. `{}` is the plan's own."),
  views: views
    .default({})
    .describe("Your own interfaces: `{terse: DIR}` shows `DIR/ID.md` for each skill. Keep DIR outside `skills`."),
  output: z
    .string()
    .regex(/\.jsonl$/, "name a .jsonl file")
    .default("episodes.jsonl")
    .describe("The log. Long contexts go to a `.contexts` folder beside it, and shards to `NAME.shard-I-of-N.jsonl`."),
  command: program
    .optional()
    .describe(
      "Your agent and its arguments, run in the plan's folder without a shell. `skillalign` means this program.",
    ),
  agent: agentSchema.optional().describe("The built-in agent, in place of `command`"),
  environment: program.optional().describe("A command that the built-in agent plays, in place of the tasks' checks"),
  backends: several(label).describe("Labels; for the built-in agent, models"),
  sources: several(sourceSchema, (source) => source.name)
    .default([{ type: "all", name: "all" }])
    .describe("Where candidates come from; by default `all`. A `name` becomes the factor `source`."),
  library_sizes: several(count).optional().describe("Nested random subsets of the cards"),
  keep: several(word)
    .default([])
    .describe("Skills that every subset holds, to measure the effect of distractors alone"),
  seed: word.default("0").describe("Decides the subsets"),
  interfaces: several(interfaceName)
    .optional()
    .describe("Any of the five and of `views`. By default all; of the five, only `none` beside a policy."),
  policy: label.optional().describe("A stored policy that covers every task, followed as the interface `policy-NAME`"),
  repeats: count.default(1).describe("Episodes for each cell"),
  concurrency: count.max(1000).default(1).describe("Episodes at once"),
  timeout_s: z.coerce
    .number()
    .positive()
    .max(7 * DAY_S)
    .default(1800)
    .describe("Seconds for one episode"),
});

const MAX_VARIANT_CHARS = 100;

const planSchema = planFields.superRefine((plan, context) => {
  const refuse = (message: string, ...path: string[]): void => context.addIssue({ code: "custom", message, path });
  if (!plan.command && !plan.agent) refuse("give either command: [PROGRAM, …] or agent: {base_url: URL}");
  if (plan.command && plan.agent) refuse("give either command or agent, not both", "agent");
  if (plan.environment && !plan.agent) {
    refuse("only the built-in agent plays one; give agent: {base_url: URL}", "environment");
  }
  if (!plan.variants && !plan.skills && !plan.cards) refuse("give skills: DIR, or cards: FILE");
  if (plan.variants && Object.keys(plan.variants).length === 0) refuse("name at least one", "variants");
  const names = new Set<string>();
  for (const [name, { skills, cards, git }] of Object.entries(plan.variants ?? {})) {
    if (label.safeParse(name).data !== name || name.includes("@") || name.length > MAX_VARIANT_CHARS) {
      refuse("choose a short, plain name without @", "variants", name);
    }
    if (names.has(name.toLowerCase())) refuse("one name is given twice", "variants", name);
    names.add(name.toLowerCase());
    if (git !== undefined && !skills && !plan.skills) {
      refuse("git needs skills: DIR, here or in the plan", "variants", name);
    }
    if (!skills && !cards && !plan.skills && !plan.cards) refuse("give skills: DIR, or cards: FILE", "variants", name);
  }
  for (const name of plan.interfaces ?? []) {
    if (!isStandard(name) && !Object.hasOwn(plan.views, name)) {
      refuse(`"${name}" is not one of ${STANDARD_INTERFACES.join(", ")}, and has no folder under views`, "interfaces");
    }
  }
});

export type Source = z.output<typeof sourceSchema>;

export type AgentSettings = Omit<z.output<typeof agentSchema>, "judge"> & {
  judge: { model: string; base_url: string };
};

/** Where some skills come from. A plan without variants has one, with no name. */
export interface Variant {
  name?: string;
  skills?: string;
  cards?: string;
  git?: string;
  without: string[];
  views: Record<string, string>;
}

/** The part of a plan that one launch runs. */
export interface Portion {
  /** The first so many tasks. */
  limit?: number;
  /** From 1. */
  shard?: { index: number; count: number };
  tokenBudget?: number;
}

/** A validated plan, with its paths made absolute and its defaults filled in. */
export interface Plan
  extends Portion, Omit<z.output<typeof planSchema>, "variants" | "agent" | "interfaces" | "skills" | "views"> {
  file: string;
  folder: string;
  variants: Variant[];
  interfaces: string[];
  agent?: AgentSettings;
}

export async function readPlan(file: string): Promise<Plan> {
  const { skills, views, variants, agent, ...plan } = await readYaml(file, planSchema);
  const folder = path.dirname(path.resolve(file));
  const resolve = (given: string): string => path.resolve(folder, given);
  const cards = plan.cards ?? (skills && plan.output.replace(/jsonl$/, "cards.jsonl"));
  const interfaces = plan.interfaces ?? [
    ...(plan.policy === undefined ? STANDARD_INTERFACES : [NONE]),
    ...Object.keys(views),
  ];
  const variantOf = (own: z.output<typeof variantSchema>, name?: string): Variant => {
    const inherits = !own.skills && !own.cards && own.git === undefined;
    const from = inherits ? { skills, cards } : { skills: own.skills ?? (own.git && skills), cards: own.cards };
    const shown = Object.entries({ ...views, ...own.views }).filter(([view]) => interfaces.includes(view));
    return {
      ...own,
      name,
      skills: from.skills && resolve(from.skills),
      cards: from.cards && resolve(from.cards),
      views: Object.fromEntries(shown.map(([view, given]) => [view, resolve(given)])),
    };
  };
  return {
    ...plan,
    file,
    folder,
    interfaces,
    tasks: resolve(plan.tasks),
    cards: cards && resolve(cards),
    output: resolve(plan.output),
    variants: variants
      ? Object.entries(variants).map(([name, own]) => variantOf(own, name))
      : [variantOf({ without: [] })],
    sources: plan.sources.map((source) =>
      source.type === "file" ? { ...source, path: resolve(source.path) } : source,
    ),
    // One judge for all backends, so that their scores can be compared.
    agent: agent && {
      ...agent,
      judge: { model: agent.judge?.model ?? plan.backends[0]!, base_url: agent.judge?.base_url ?? agent.base_url },
    },
  };
}
