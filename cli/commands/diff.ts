import { Command } from "commander";
import { SELECTION_OPTIONS } from "@/lib/study/options";
import { SIDE_OPTIONS } from "@/lib/study/task-list";
import { addOptions, formatOption, rawOptionsOf, selectionOf } from "../options";
import { print, printJson, say } from "../terminal";

const WIDTH_WITHOUT_TERMINAL = 140;
const NARROWEST = 50;

interface Flags {
  format: "text" | "json";
  whole?: boolean;
  actionsOnly?: boolean;
  color?: boolean;
}

async function printDiff(
  task: string,
  { format, whole = false, actionsOnly, color }: Flags,
  command: Command,
): Promise<void> {
  const { compareOptions } = await import("@/lib/views/tasks/options");
  const { diffRecord, diffView } = await import("@/lib/views/compare/diff");
  const asked = compareOptions({ ...rawOptionsOf(command), task });
  const { experiment, selection } = await selectionOf(command);
  const view = await diffView(experiment, selection, asked, { whole });
  if (format === "json") {
    if (view.runs.length < view.episodes.length) say(view.sentence);
    return printJson(diffRecord(view));
  }
  const { diffText } = await import("../diff-text");
  const { isTTY, columns } = process.stdout;
  const width = Math.max(NARROWEST, columns || WIDTH_WITHOUT_TERMINAL);
  print(diffText(view, { width, whole, actionsOnly, colour: color ?? (isTTY && process.stdout.hasColors()) }));
}

export function diffCommand(): Command {
  const command = new Command("diff")
    .description("explain how two episodes of a task differ, and show their checks and steps side by side")
    .argument("<task>", "the task's id");
  addOptions(command, SIDE_OPTIONS)
    .addOption(formatOption(["text", "json"]))
    .option("--whole", "fold no steps and cut no text short")
    .option("--actions-only", "leave out thoughts and observations")
    .option("--color", "use colour even in a pipe")
    .option("--no-color", "use no colour");
  return addOptions(command, SELECTION_OPTIONS).action(printDiff);
}
