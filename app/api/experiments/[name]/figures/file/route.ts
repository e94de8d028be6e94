import { z } from "zod";
import { download, experimentRoute } from "@/app/request";
import { isOn } from "@/lib/study/links";
import { parseOptions } from "@/lib/study/parse-options";
import { outputView } from "@/lib/views/figures/output";
import { EXTENSIONS, type OutputFormat } from "@/lib/views/figures/output-kinds";
import { outputSpec } from "@/lib/views/figures/output-spec";
import { pageOutput } from "@/lib/views/figures/page";
import { outputFile } from "@/worker/output-file";

const TYPES: Record<OutputFormat, string> = {
  pdf: "application/pdf",
  svg: "image/svg+xml",
  png: "image/png",
  latex: "text/x-tex; charset=utf-8",
  markdown: "text/markdown; charset=utf-8",
  csv: "text/csv; charset=utf-8",
};

const schema = z.object({ format: z.enum(Object.keys(TYPES) as OutputFormat[]).optional() });

/** Its file, by `format` (`pdf`, `svg`, `png`, `latex`, `markdown`, `csv`). `as_shown=1` chooses as the page does. */
export const GET = experimentRoute(async ({ experiment, query }) => {
  const output = await (isOn(query.as_shown)
    ? pageOutput(experiment, query)
    : outputView(experiment, outputSpec(query), "one"));
  const { format = output.spec.figure ? "pdf" : "latex" } = parseOptions(schema, query);
  const { bytes } = await outputFile(output, format);
  return download(Buffer.from(bytes), TYPES[format], `${output.stem}.${EXTENSIONS[format]}`);
});
