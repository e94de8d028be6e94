import { Command } from "commander";
import { GATE_OPTIONS, type Status } from "@/lib/analysis/gate/rules";
import { SELECTION_OPTIONS } from "@/lib/study/options";
import { addOptions, experimentOf, formatOption, rawOptionsOf } from "../options";
import { print, printJson } from "../terminal";

const FORMATS = ["text", "markdown", "json"] as const;
const EXIT_CODES: Record<Status, number> = { passed: 0, "too-small": 0, undecided: 2, failed: 3 };

async function run({ format }: { format: (typeof FORMATS)[number] }, command: Command): Promise<void> {
  const [{ loadGate }, { writeGate }] = await Promise.all([
    import("@/lib/views/gate/report"),
    import("@/lib/views/gate/write"),
  ]);
  const report = await loadGate(await experimentOf(command), rawOptionsOf(command));
  process.exitCode = EXIT_CODES[report.status];
  if (format === "json") printJson(report);
  else print(writeGate(report, format));
}

export function gateCommand(): Command {
  const command = new Command("gate")
    .description("exit 3 on a regression against the baseline, and 2 if the runs cannot be judged")
    .addOption(formatOption(FORMATS));
  return addOptions(command, GATE_OPTIONS, SELECTION_OPTIONS).action(run);
}
