import { Option, type Command } from "commander";
import type { Selection } from "@/lib/analysis/selection";
import { flagOf, type OptionList, type OptionSpec, type RawOptions } from "@/lib/study/options";
import type { Experiment } from "@/lib/views/experiment/open";

/** Gathers an option that may be given several times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** The options that every command takes, before or after its name. */
export interface Target {
  db: string;
  experiment?: string;
}

export function addTargetOptions(program: Command): Command {
  return program
    .addOption(
      new Option("--db <path|url>", "SQLite file or PostgreSQL URL")
        .env("SKILLALIGN_DB")
        .default(".skillalign/skillalign.db"),
    )
    .option("--experiment <name>", "the experiment to read or write");
}

export function targetOf(command: Command): Target {
  const { db, experiment } = command.optsWithGlobals<Target>();
  return { db, experiment };
}

/** The experiment that a reading command works on, or else `usual`. Its `-o` must not name an imported log. */
export async function experimentOf(command: Command, usual?: string): Promise<Experiment> {
  const { openExperiment } = await import("@/lib/views/experiment/open");
  const { db, experiment = usual } = targetOf(command);
  const opened = await openExperiment(db, experiment);
  const { output } = command.opts<{ output?: string }>();
  if (output !== undefined) await (await import("@/lib/views/data/imported-logs")).refuseImportedLog(opened, output);
  return opened;
}

function optionOf(name: string, spec: OptionSpec): Option {
  const usual = "default" in spec && spec.kind !== "switch" ? ` (default: ${spec.default})` : "";
  if (spec.kind === "switch") return new Option(flagOf(name, spec), spec.help);
  const option = new Option(
    `${flagOf(name, spec)} <${spec.value}>`,
    spec.help + (spec.kind === "list" ? " (repeatable)" : usual),
  );
  return spec.kind === "list"
    ? option.argParser(collect)
    : spec.kind === "choice"
      ? option.choices(spec.choices)
      : option;
}

const nameOfFlag = new WeakMap<Option, string>();

/** Adds a flag for each option of these lists. Defaults are left to `readOptions`, so that what was given shows. */
export function addOptions(command: Command, ...lists: OptionList[]): Command {
  for (const [name, spec] of Object.entries(Object.assign({}, ...lists) as OptionList)) {
    const option = optionOf(name, spec);
    nameOfFlag.set(option, name);
    command.addOption(option);
    if (spec.kind === "switch" && spec.off) command.option(flagOf(name, spec).replace("--", "--no-"), spec.off);
  }
  return command;
}

/** The options that a command was given, under the names that queries use: `--library-size` is `library_size`. */
export function rawOptionsOf(command: Command): RawOptions {
  const nameOf = (attribute: string): string =>
    nameOfFlag.get(command.options.find((option) => option.attributeName() === attribute)!) ??
    attribute.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(command.opts()).map(([attribute, value]) => [nameOf(attribute), value]));
}

/** The experiment and the selection of a command that has the `SELECTION_OPTIONS`. */
export async function selectionOf(command: Command): Promise<{ experiment: Experiment; selection: Selection }> {
  const [{ selectionOptions }, { loadSelection }] = await Promise.all([
    import("@/lib/study/parse-options"),
    import("@/lib/views/experiment/study"),
  ]);
  const options = selectionOptions(rawOptionsOf(command));
  const experiment = await experimentOf(command);
  return { experiment, selection: await loadSelection(experiment, options) };
}

export function formatOption(formats: readonly string[]): Option {
  return new Option("--format <format>", "output format").choices(formats).default(formats[0]);
}
