// The keys of the files that users write, from their schemas.
import type { z } from "zod";
import { importCommand } from "@/cli/commands/import";
import { configSchema } from "@/lib/import/labels/config";
import { agentSchema, planFields, sourceKinds, variantSchema } from "@/lib/runner/plan";
import { cardSchema } from "@/lib/skills/card";
import { flagOf } from "@/lib/study/options";
import { entryExtras } from "@/lib/views/figures/paper-plan";
import { code, plain, table } from "./markdown";

type Shape = Record<string, z.ZodType>;

function defaultOf(schema: z.ZodType): string {
  const { success, data } = schema.safeParse(undefined);
  if (!success) return "required";
  return typeof data === "string" || typeof data === "number" ? code(String(data)) : "";
}

/** A key without a meaning fails the build of the docs, unless `otherwise` knows it. */
function rowsOf(shape: Shape, prefix = "", otherwise?: (key: string) => string | undefined): string[][] {
  return Object.entries(shape).map(([key, schema]) => {
    const meaning = schema.description ?? otherwise?.(key);
    if (meaning === undefined) throw new Error(`The key ${prefix}${key} needs a .describe().`);
    return [code(prefix + key), plain(meaning), defaultOf(schema)];
  });
}

const keyTable = (...rows: string[][][]): string => table(["Key", "Means", "Default"], rows.flat());

function sourceTable(): string {
  const rows = sourceKinds.map(({ shape: { type, ...shape }, description = "" }) => {
    const keys = Object.entries(shape as Shape).map(
      ([key, schema]) => `${code(key)} (${defaultOf(schema) || "optional"})`,
    );
    return [code(type.value), description, keys.join(", ")];
  });
  return table(["A source's `type`", "Candidates", "Keys, with defaults"], rows);
}

export function planReference(): string {
  const keys = keyTable(
    rowsOf(planFields.shape),
    rowsOf(variantSchema.shape, "variants.NAME."),
    rowsOf(agentSchema.shape, "agent."),
  );
  return `${keys}\n\n${sourceTable()}`;
}

export function configReference(): string {
  const flags = importCommand().options.map(({ long }) => long);
  const asOption = (key: string): string | undefined =>
    flags.includes(flagOf(key)) ? `As ${code(flagOf(key))}` : undefined;
  return keyTable(rowsOf(configSchema.shape, "", asOption), rowsOf(entryExtras.shape, "paper.outputs[]."));
}

export const cardReference = (): string => keyTable(rowsOf(cardSchema.shape));
