import { existsSync } from "node:fs";
import { Command } from "commander";
import { UserError } from "@/lib/system/errors";
import { addImportOptions, fieldOptionsOf, labellingOf } from "../import-options";
import { targetOf } from "../options";
import { print } from "../terminal";

interface Options {
  dryRun?: boolean;
  prune?: boolean;
  forget?: boolean;
}

async function run(given: string[], { dryRun, prune, forget }: Options, command: Command): Promise<void> {
  if (await (await import("../import-notes")).importedAsNotes(given, command)) return;
  const [{ importPaths }, { previewImport }, { CONFIG_NAME }, summary, { withProposal }] = await Promise.all([
    import("@/lib/actions/import/import-paths"),
    import("@/lib/actions/import/preview"),
    import("@/lib/import/labels/config"),
    import("../import-summary"),
    import("../proposal"),
  ]);
  if (given.length === 0 && !existsSync(CONFIG_NAME)) {
    throw new UserError(`Name a file or folder to import, or list them in ${CONFIG_NAME}.`);
  }
  const { db, experiment } = targetOf(command);
  const labelling = await labellingOf(command);
  const paths = (given.length > 0 ? given : [CONFIG_NAME]).map((path) => ({ path, labelling }));
  const request = { location: db, experiment, paths, prune, forget, fields: fieldOptionsOf(command) };
  const importing = (dryRun ? previewImport : importPaths)(request, summary.importProgress());
  await withProposal(command, request, importing, (report) => {
    summary.sayRecalled(report);
    summary.sayOutcome(report, dryRun);
    summary.sayFields(report);
    print(summary.conditionsTable(report));
    if (dryRun) summary.sayDetails(report);
  });
}

export function importCommand(): Command {
  const command = new Command("import")
    .description("import run logs")
    .argument("[path...]", "files and folders (default: what skillalign.yaml lists)");
  return addImportOptions(command)
    .option("--dry-run", "show the conditions and mappable fields, and store nothing")
    .option("--notes", 'read the files as notes (default: if "export notes" wrote the only one)')
    .option("--prune", "delete the episodes of logs that are empty, or no longer under the paths")
    .action(run);
}
