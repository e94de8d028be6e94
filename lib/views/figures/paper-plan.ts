import path from "node:path";
import { z } from "zod";
import { readConfig, readYaml } from "@/lib/import/labels/config";
import type { RawOptions } from "@/lib/study/options";
import { parseOptions, repeatable } from "@/lib/study/parse-options";
import { OUTPUT_OPTIONS } from "@/lib/tables/paper/options";
import { FILE_STEM } from "@/lib/study/saved-output";
import { describeKind, FIGURE_FORMATS, optionsTaken, PAPER_TABLE_FORMATS } from "./output-kinds";
import { outputSchema } from "./output-spec";

/** Checks against `schema` but keeps what was written, so that a default never overrides a shared setting. */
function asWritten(schema: z.ZodType): z.ZodType<RawOptions> {
  return z
    .record(z.string(), z.unknown(), "expected keys and values, such as figure: cost")
    .superRefine((written, context) => {
      for (const issue of schema.safeParse(written).error?.issues ?? []) context.addIssue({ ...issue });
    });
}

export const entryExtras = z.object({
  file: z
    .string()
    .regex(FILE_STEM, "expected a name of letters, digits, - and _, with no folder or extension")
    .optional()
    .describe("The name of its files"),
  format: repeatable(z.enum([...new Set([...FIGURE_FORMATS, ...PAPER_TABLE_FORMATS])])).describe(
    "By default `pdf` and `latex` for a figure, and `latex`, `markdown` and `csv` for a table",
  ),
  caption: z.string().optional().describe("In place of the written caption"),
});

const entrySchema = z
  .strictObject({ ...outputSchema.shape, ...entryExtras.shape })
  .refine(({ figure, table }) => !figure !== !table, "expected either figure or table")
  .refine(
    ({ figure, format }) => format.every((each) => (figure ? FIGURE_FORMATS : PAPER_TABLE_FORMATS).includes(each)),
    {
      path: ["format"],
      error: `a figure's formats are ${FIGURE_FORMATS.join(", ")}, and a table's ${PAPER_TABLE_FORMATS.join(", ")}`,
    },
  );

/** An option that an entry's own output does not take is refused at its line. */
const writtenEntry = asWritten(entrySchema).superRefine((written, context) => {
  const { data: entry } = entrySchema.safeParse(written);
  if (!entry) return;
  const taken: string[] = optionsTaken(entry);
  const idle = Object.keys(written).find((name) => name in OUTPUT_OPTIONS && !taken.includes(name));
  if (idle === undefined) return;
  const message = `it has no effect on ${describeKind(entry)}, which takes: ${taken.join(", ")}`;
  context.addIssue({ code: "custom", path: [idle], message });
});

const paperSchema = z.strictObject({
  ...outputSchema.omit({ figure: true, table: true }).shape,
  folder: z.string().min(1).optional(),
  outputs: z.array(writtenEntry).optional(),
});

export interface PaperPlan {
  experiment?: string | undefined;
  folder: string;
  /** The settings of every output. */
  shared: RawOptions;
  /** Empty when the file lists none. */
  outputs: RawOptions[];
}

const DEFAULT_FOLDER = "paper";

/** The `paper` key of a skillalign.yaml. */
export async function readPaperPlan(file: string | null): Promise<PaperPlan> {
  if (file === null) return { folder: DEFAULT_FOLDER, shared: {}, outputs: [] };
  const { experiment } = await readConfig(file);
  const { paper } = await readYaml(file, z.object({ paper: asWritten(paperSchema).nullish() }));
  const { folder = DEFAULT_FOLDER, outputs = [], ...shared } = (paper ?? {}) as RawOptions & Partial<PaperPlan>;
  return {
    experiment,
    folder: path.isAbsolute(folder) ? folder : path.join(path.dirname(file), folder),
    shared,
    outputs,
  };
}

/** Later settings beat earlier ones, except that display names add up. */
export function mergeSettings(...layers: RawOptions[]): RawOptions {
  const names = layers.map((layer) => parseOptions(outputSchema.pick({ names: true }), layer).names);
  return Object.assign({}, ...layers, { names: Object.assign({}, ...names) }) as RawOptions;
}
