import path from "node:path";
import { isNode, LineCounter, parseDocument, visit } from "yaml";
import { z } from "zod";
import { plainIssue } from "@/lib/study/plain-issue";
import { UserError } from "@/lib/system/errors";
import { readText, withLineFeeds } from "../files/text";
import { ownBehavioursSchema } from "./behaviour-options";
import { fieldOptionsSchema } from "./field-options";
import { labellingSchema } from "./labelling";

export const CONFIG_NAME = "skillalign.yaml";

export const MAX_YAML_CHARS = 1024 * 1024;

/** Reads and validates a YAML file, naming the line of the first fault. */
export async function readYaml<Schema extends z.ZodType>(file: string, schema: Schema): Promise<z.output<Schema>> {
  const lineCounter = new LineCounter();
  const refuse = (offset: number, message: string): UserError =>
    new UserError(`${file}:${lineCounter.linePos(offset).line}: ${message}`);
  const text = await readText(file, MAX_YAML_CHARS).catch((error: NodeJS.ErrnoException) => {
    throw error.code ? error : new UserError(`${file}: ${error.message}`);
  });
  const document = parseDocument(withLineFeeds(text), { lineCounter, prettyErrors: false, merge: true });
  if (document.errors[0]) throw refuse(document.errors[0].pos[0], document.errors[0].message);
  // A label such as `4.10` or `007` must stay as it was typed.
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === "number" && !/^-?(?:0|[1-9]\d*)(?:\.(?:\d*[1-9]|0))?$/.test(node.source!)) {
        node.value = node.source;
      }
    },
  });
  const result = schema.safeParse(document.toJS() ?? {}, { error: plainIssue });
  if (result.success) return result.data;
  const issue = result.error.issues[0]!;
  const place = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  const node = [place, place.slice(0, -1)].map((each) => document.getIn(each, true)).find(isNode);
  throw refuse(node?.range?.[0] ?? 0, `${issue.path.length ? `${issue.path.join(".")}: ` : ""}${issue.message}`);
}

const entrySchema = z.preprocess(
  (entry) => (typeof entry === "string" ? { path: entry } : entry),
  z.strictObject({ path: z.string().min(1), ...labellingSchema.shape }),
);

export const configSchema = z.strictObject({
  experiment: z
    .union([z.string(), z.number().transform(String)], "expected a name")
    .optional()
    .describe("The experiment to import into"),
  ...labellingSchema.shape,
  ...fieldOptionsSchema.shape,
  behaviours: ownBehavioursSchema.describe(
    "Your own. One step must hold a phrase of each of `action`, `observation`, `thought` and `text` (any part) that is given. Case does not count, and `*` is any text. Remove one on the Behaviours page.",
  ),
  imports: z
    .array(entrySchema)
    .default([])
    .describe(
      "Paths or globs, each with any of the keys from `set` to `join`. Without any, the whole folder is imported.",
    ),
  // Validated by the `paper` command.
  paper: z
    .unknown()
    .optional()
    .describe(
      "`outputs`, each a `figure` or a `table` with its options, spelled as in the API; options for all of them; and the `folder` to write",
    ),
});

export type Config = z.output<typeof configSchema> & { file: string; folder: string };

export async function readConfig(file: string): Promise<Config> {
  return { ...(await readYaml(file, configSchema)), file, folder: path.dirname(path.resolve(file)) };
}
