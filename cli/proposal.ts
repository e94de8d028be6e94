// Says how files that were not recognised could be imported, as a command to paste.
import type { Command } from "commander";
import { NothingImported, type ImportReport, type ImportRequest } from "@/lib/actions/import/import-paths";
import { proposeImport, type Proposal } from "@/lib/actions/import/proposal";
import { SHAPE_NAMES, SHAPE_OPTIONS } from "@/lib/import/labels/shape-options";
import { withoutSecrets } from "@/lib/secrets/mask";
import { flagOf } from "@/lib/study/options";
import { UserError } from "@/lib/system/errors";
import { counted } from "@/lib/text/format";
import { describeLeftOut, describeReward, describeWideTable } from "@/lib/text/proposal";
import { shellWord } from "@/lib/text/shell";
import { conditionsTable } from "./import-summary";
import { say } from "./terminal";

const REPLACED = ["--set", "--map", "--pattern", "--dry-run", ...SHAPE_NAMES.map((name) => flagOf(name))];

/** The options that the user typed and a proposal leaves alone. A secret is left to its environment variable. */
async function typedOptions(command: Command): Promise<string[]> {
  const words: string[] = [];
  for (const owner of [command, command.parent!]) {
    for (const option of owner.options.filter(({ long }) => !REPLACED.includes(long!))) {
      if (owner.getOptionValueSource(option.attributeName()) !== "cli") continue;
      for (const value of [owner.getOptionValue(option.attributeName()) as unknown].flat()) {
        const text = String(value);
        const isSecret = option.envVar && (option.long === "--token" || (await withoutSecrets(text)) !== text);
        words.push(option.long!);
        if (typeof value !== "boolean") words.push(isSecret ? `"\${${option.envVar}:?}"` : shellWord(text));
      }
    }
  }
  return words;
}

async function commandOf({ paths, labelling, factors, isPart, report }: Proposal, command: Command): Promise<string> {
  const assigned = (flag: string, given: object): string[] =>
    Object.entries(given).flatMap(([name, value]) => [flag, `${name}=${String(value)}`]);
  const typed = await typedOptions(command);
  // The rest of the folder is in this experiment, which another path would not lead to.
  const joins =
    isPart && !typed.includes("--experiment") && (command.name() === "view" || report.experiment !== "default");
  const words = [
    ...paths.map((each) => (each.startsWith("-") ? `./${each}` : each)),
    ...labelling.pattern.flatMap((each) => ["--pattern", each]),
    ...SHAPE_NAMES.flatMap((name) =>
      [labelling[name] ?? []].flat().flatMap((value) => [flagOf(name, SHAPE_OPTIONS[name]), value]),
    ),
    ...assigned("--map", labelling.map),
    ...assigned("--set", labelling.set),
    ...factors.flatMap((name) => ["--factor", name]),
    ...(joins ? ["--experiment", report.experiment] : []),
  ];
  return ["skillalign", command.name(), ...words.map(shellWord), ...typed].join(" ");
}

async function proposalText(
  request: ImportRequest,
  { leftovers, experiment }: ImportReport,
  command: Command,
): Promise<string | null> {
  const proposal = await proposeImport({ ...request, experiment }, leftovers);
  if (proposal?.kind !== "options") return proposal && describeWideTable(proposal);
  const { report, reward, labelling, leftOut, isPart } = proposal;
  const rejected = report.rejected > 0 ? `, with ${counted(report.rejected, "record")} rejected` : "";
  const outcome = report.sampled ? `On a sample of ${counted(report.added, "episode")}, it gives` : "It would give";
  return [
    `${isPart ? "Some files that were not recognised look like episodes" : "The files look like episodes"}. This command would import them:`,
    `  ${await commandOf(proposal, command)}`,
    `${describeReward(reward, labelling.reward_of)} ${describeLeftOut(leftOut)}${outcome}${rejected}:`,
    conditionsTable(report, true).trimEnd(),
  ].join("\n\n");
}

/** Imports or previews, shows the report, and proposes a command for what was not recognised. */
export async function withProposal(
  command: Command,
  request: ImportRequest,
  importing: Promise<ImportReport>,
  show: (report: ImportReport) => void,
): Promise<ImportReport> {
  const report = await importing.catch(async (error: unknown) => {
    const text = error instanceof NothingImported && (await proposalText(request, error.report, command));
    throw text ? new UserError(`${error.brief}\n\n${text}`) : error;
  });
  show(report);
  const text = await proposalText(request, report, command);
  if (text) say(await withoutSecrets(`\n${text}`));
  return report;
}
