import { Command } from "commander";
import { version } from "@/package.json";
import { annotateCommand } from "./commands/annotate";
import { cardsCommand } from "./commands/cards";
import { demoCommand } from "./commands/demo";
import { diffCommand } from "./commands/diff";
import { exportCommand } from "./commands/export";
import { figureCommand } from "./commands/figure";
import { gateCommand } from "./commands/gate";
import { importCommand } from "./commands/import";
import { paperCommand } from "./commands/paper";
import { policyCommand } from "./commands/policy";
import { recipesCommand } from "./commands/recipes";
import { renderCommand } from "./commands/render";
import { reportCommand } from "./commands/report";
import { runCommand } from "./commands/run";
import { searchCommand } from "./commands/search";
import { tableCommand } from "./commands/table";
import { viewCommand } from "./commands/view";
import { addTargetOptions } from "./options";

// A command's file imports its work only when it runs, so that building this program stays instant.
const COMMANDS = [
  viewCommand,
  demoCommand,
  importCommand,
  tableCommand,
  gateCommand,
  figureCommand,
  diffCommand,
  searchCommand,
  annotateCommand,
  paperCommand,
  reportCommand,
  exportCommand,
  policyCommand,
  cardsCommand,
  renderCommand,
  runCommand,
  recipesCommand,
];

function configure(command: Command): Command {
  command.commands.forEach(configure);
  return command.exitOverride().configureHelp({ showGlobalOptions: true });
}

export function createProgram(): Command {
  const program = new Command("skillalign").description("Test whether agent skills help.").version(version);
  for (const create of COMMANDS) program.addCommand(create());
  return configure(addTargetOptions(program));
}
