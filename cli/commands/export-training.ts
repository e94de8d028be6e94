import { statSync } from "node:fs";
import path from "node:path";
import { Command } from "commander";
import { DATA_OPTIONS } from "@/lib/policy/options";
import { SELECTION_OPTIONS } from "@/lib/study/options";
import type { Objective } from "@/lib/study/policy";
import { counted, formatNumber } from "@/lib/text/format";
import { splitNotes } from "@/lib/text/policy-origin";
import { addOptions, rawOptionsOf, selectionOf } from "../options";
import { say } from "../terminal";
import { writeStream } from "../write-stream";

/** Where the held-out tasks go. Stdout, a pipe or a device has no file beside it. */
function testFileOf(output: string | undefined): string | undefined {
  if (output === undefined || statSync(output, { throwIfNoEntry: false })?.isFile() === false) return undefined;
  const name = path.basename(output).replace(/(?:\.\w+(?:\.gz)?)?$/, (extension) => `.test${extension}`);
  return path.join(path.dirname(output), name);
}

async function exportTraining(kind: Objective, command: Command): Promise<void> {
  const [{ readOptions }, { trainingDataView, requireRecords }, { asJsonLines }, { refuseImportedLog }] =
    await Promise.all([
      import("@/lib/study/parse-options"),
      import("@/lib/views/policy/training-data"),
      import("@/lib/views/data/export-episodes"),
      import("@/lib/views/data/imported-logs"),
    ]);
  const settings = readOptions(DATA_OPTIONS, rawOptionsOf(command));
  const given = command.opts<{ output?: string }>().output;
  const output = given === "-" ? undefined : given;
  const { experiment, selection } = await selectionOf(command);
  const data = await trainingDataView(experiment, selection, kind, settings);
  const files = [{ file: output, ...requireRecords(data.train) }];
  const testFile = settings.split > 0 ? testFileOf(output) : undefined;
  if (testFile) {
    await refuseImportedLog(experiment, testFile);
    // Written even when empty, so that an earlier split's file does not pass for this one's.
    files.push({ file: testFile, ...data.test });
  }
  if (data.simulated) say("These data are simulated.");
  data.notes.forEach(say);
  for (const { file, records, count } of files) {
    await writeStream(file, asJsonLines(records));
    say(`Wrote ${counted(count, kind === "sft" ? "example" : "preference pair")}${file ? ` to ${file}` : ""}.`);
  }
  if (settings.split > 0) {
    const { train, test } = data;
    say(
      `Held out ${formatNumber(test.tasks)} of ${counted(train.tasks + test.tasks, "task")} to score a policy on; --split 0 writes them all.`,
    );
  }
  splitNotes(settings).forEach(say);
}

function trainingCommand(kind: Objective, description: string): Command {
  const command = new Command(kind)
    .description(description)
    .option("-o, --output <file>", "a .jsonl or .jsonl.gz file (default: stdout)");
  return addOptions(command, DATA_OPTIONS, SELECTION_OPTIONS).action(() => exportTraining(kind, command));
}

export function exportTrainingCommands(): Command[] {
  return [
    trainingCommand("sft", "write {prompt, completion} with each task's oracle label, for TRL"),
    trainingCommand("dpo", "write {prompt, chosen, rejected} for each preference pair, for TRL"),
  ];
}
