import path from "node:path";
import { Command } from "commander";
import { counted } from "@/lib/text/format";
import { inert } from "@/lib/text/inert";
import { OUTPUT_KINDS } from "@/lib/views/figures/output-kinds";
import { addOutputOptions, ENTRY_OPTIONS, outputOptionsOf } from "../output-options";
import { print, progressLine, say } from "../terminal";

async function writePaper(
  { output: chosen, all }: { output?: string; all?: boolean },
  command: Command,
): Promise<void> {
  (await import("@/worker/warm-printer")).warmPrinter();
  const [{ paperView }, { paperFiles }, { paperPlanOf }, { writeStream }] = await Promise.all([
    import("@/lib/views/figures/paper"),
    import("@/worker/paper-files"),
    import("../paper-plan"),
    import("../write-stream"),
  ]);
  const { plan, experiment } = await paperPlanOf(command);
  const paper = await paperView(experiment, plan, outputOptionsOf(command), { all });
  // All are made before any is written, so that a fault in the options never leaves old files beside new ones.
  const { files, warnings, failed } = await paperFiles(paper, progressLine());
  warnings.forEach(say);
  for (const reason of paper.skipped) say(`Skipped ${reason}`);
  const folder = chosen ?? plan.folder;
  for (const [name, content] of files) {
    await writeStream(path.join(folder, name), [content]);
    print(inert(path.join(folder, name)));
  }
  say(`Wrote ${counted(files.size, "file")} to ${folder}.`);
  if (paper.source === "short") {
    say("This is the short set. Save figures on the Figures page to choose your own, or add --all for every one.");
  }
  for (const reason of failed) say(`Could not make the saved ${reason}`);
  if (failed.length === 0) return;
  say("Any earlier files of those are out of date. Update or remove them on the Figures page.");
  process.exitCode = 1;
}

export function paperCommand(): Command {
  const command = new Command("paper")
    .description("write the figures and tables that are saved or that skillalign.yaml lists, and LaTeX macros")
    .option("-o, --output <folder>", "where to write (default: paper.folder of the file, or paper)")
    .option("--config <file>", "the file that lists the outputs (default: skillalign.yaml, if there is one)")
    .option("--all", "write every figure and table that the data can fill, in place of those saved or listed");
  return addOutputOptions(command, OUTPUT_KINDS, ENTRY_OPTIONS).action(writePaper);
}
