import { writeFile } from "node:fs/promises";
import { stringify } from "yaml";
import { z } from "zod";
import { causeOf, isObject } from "@/lib/import/files/json";
import { readRecords } from "@/lib/import/files/records";
import { readYaml } from "@/lib/import/labels/config";
import { codebookSchema, MAX_CAUSES, type Codebook } from "@/lib/study/codebook";
import { foldName } from "@/lib/study/names";
import { UserError } from "@/lib/system/errors";

const NAMES = ["name", "cause", "tag"];
const DESCRIPTIONS = ["description", "definition"];

function causeIn(entry: unknown): unknown {
  if (!isObject(entry)) return { name: entry };
  const field = (names: string[]): string | undefined => {
    const value = Object.entries(entry).find(([key]) => names.includes(foldName(key)))?.[1];
    return ["string", "number"].includes(typeof value) ? String(value) : undefined;
  };
  return { name: field(NAMES), description: field(DESCRIPTIONS) };
}

/** A list of causes, alone or under `causes`, or a map from each name to its description. */
function causesIn(document: unknown): unknown {
  const own = isObject(document) ? (document.causes ?? document) : document;
  if (isObject(own)) {
    return Object.entries(own).map(([name, description]) => ({ name, description: description ?? "" }));
  }
  return Array.isArray(own) ? own.map(causeIn) : own;
}

async function readTable(file: string): Promise<Codebook> {
  const rows: { line: number; cause: unknown }[] = [];
  for await (const entry of readRecords(file, { expected: [...NAMES, ...DESCRIPTIONS] })) {
    if (entry.kind === "bad") throw new UserError(`${file}:${entry.line}: ${entry.message}`);
    if (entry.kind === "record") rows.push({ line: entry.line, cause: causeIn(entry.value) });
    if (rows.length > MAX_CAUSES + 1) throw new UserError(`${file}: a codebook may have up to ${MAX_CAUSES} causes`);
  }
  const result = codebookSchema.safeParse(rows.map(({ cause }) => cause));
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  const line = rows[Number(path[0])]?.line;
  throw new UserError(`${file}${line ? `:${line}` : ""}: ${path[1] ? `${String(path[1])}: ` : ""}${message}`);
}

/** YAML, JSON, or a table with the columns `name` and `description`. */
export function readCodebook(file: string): Promise<Codebook> {
  if (/\.(?:ya?ml|json)$/i.test(file)) return readYaml(file, z.preprocess(causesIn, codebookSchema));
  return readTable(file).catch((error: NodeJS.ErrnoException) => {
    throw error.errno || error instanceof UserError ? error : new UserError(`${file}: ${causeOf(error)}`);
  });
}

/** Never over another file, which may be a codebook that someone has edited. */
export function saveCodebook(file: string, codebook: Codebook): Promise<void> {
  return writeFile(file, stringify(codebook), { flag: "wx" });
}
