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

const MAX_YAML_CHARS = 1024 * 1024;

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

const configSchema = z.strictObject({
  experiment: z.union([z.string(), z.number().transform(String)], "expected a name").optional(),
  ...labellingSchema.shape,
  ...fieldOptionsSchema.shape,
  behaviours: ownBehavioursSchema,
  /** Without any, the whole folder is imported. */
  imports: z.array(entrySchema).default([]),
  /** Validated by the `paper` command. */
  paper: z.unknown().optional(),
});

export type Config = z.output<typeof configSchema> & { file: string; folder: string };

export async function readConfig(file: string): Promise<Config> {
  return { ...(await readYaml(file, configSchema)), file, folder: path.dirname(path.resolve(file)) };
}
