import type { Printed } from "@/components/charts/print/print-figure";
import { IMAGE_FORMATS, type ImageFormat } from "@/lib/study/presets";
import { latexWarnings, outputText, type Drawn, type Output } from "@/lib/views/figures/output";
import type { OutputFormat } from "@/lib/views/figures/output-kinds";
import type figureJob from "./jobs/figure";
import { runJob } from "./run-job";

export async function printOutput({ figure, spec, warning }: Output & Drawn, format: ImageFormat): Promise<Printed> {
  const { preset, width, height } = spec;
  const printed = (await runJob<typeof figureJob>("figure", { figure, format, sizing: { preset, width, height } }))!;
  return { ...printed, warnings: [warning ?? [], printed.warnings].flat() };
}

/** The content of an output's file, and what its author should know about it. */
export async function outputFile(
  output: Output,
  format: OutputFormat,
): Promise<{ bytes: Uint8Array; warnings: string[] }> {
  const image = IMAGE_FORMATS.find((each) => each === format);
  if (image && "figure" in output) return printOutput(output, image);
  const text = outputText(output, format);
  return { bytes: Buffer.from(text), warnings: format === "latex" ? latexWarnings(text) : [] };
}
