import { experimentRoute } from "@/app/request";
import type { Preview } from "@/components/figures/figure-preview";
import { UserError } from "@/lib/system/errors";
import { outputView } from "@/lib/views/figures/output";
import { outputSpec } from "@/lib/views/figures/output-spec";
import { printOutput } from "@/worker/output-file";

/** That figure as `{svg, width, height, warnings}`. */
export const GET = experimentRoute(async ({ experiment, query }): Promise<Preview> => {
  const output = await outputView(experiment, outputSpec(query), "one");
  if (!("figure" in output)) {
    throw new UserError("Only a figure has a preview of its own. A table's comes with the page.");
  }
  const { bytes, ...facts } = await printOutput(output, "svg");
  return { ...facts, svg: Buffer.from(bytes).toString() };
});
