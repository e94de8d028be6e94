import { Argument, Command } from "commander";
import { ANALYSIS_OPTIONS, flagOf } from "@/lib/study/options";
import { UserError } from "@/lib/system/errors";
import type { TableFormat } from "@/lib/tables/formats";
import { TABLE_NAMES, TABLES, type TableName } from "@/lib/tables/list";
import { LOOK_OPTIONS, OUTPUT_OPTIONS, SIZE_OPTIONS, type OutputOptionName } from "@/lib/tables/paper/options";
import { PAPER_TABLES } from "@/lib/views/figures/output-kinds";
import { completeIndex } from "../complete-index";
import { addOptions, experimentOf, formatOption } from "../options";
import { addOutputOptions, outputOptionsOf } from "../output-options";
import { print, say } from "../terminal";

const FORMATS: readonly TableFormat[] = ["text", "json", "csv", "markdown", "latex"];
const PAPER_KINDS = PAPER_TABLES.map((table) => ({ table }));

/** A table in the shape that a paper gives it, with its caption. */
async function printPaperTable(table: TableName, format: "latex" | "markdown", command: Command): Promise<void> {
  const [{ outputSpec }, { latexWarnings, logWarnings, outputText, outputView }] = await Promise.all([
    import("@/lib/views/figures/output-spec"),
    import("@/lib/views/figures/output"),
  ]);
  const spec = outputSpec({ ...outputOptionsOf(command), table });
  const experiment = await experimentOf(command);
  const text = outputText(await outputView(experiment, spec, "one"), format);
  print(text);
  (await logWarnings(experiment, spec)).forEach(say);
  if (format === "latex") latexWarnings(text).forEach(say);
}

async function printTable(name: TableName, { format }: { format: TableFormat }, command: Command): Promise<void> {
  if ((format === "latex" || format === "markdown") && PAPER_TABLES.includes(name)) {
    return printPaperTable(name, format, command);
  }
  const { interfaces, ...raw } = outputOptionsOf(command);
  const idle = Object.keys(raw).find((option) => option in LOOK_OPTIONS || option in SIZE_OPTIONS);
  if (idle !== undefined) {
    const flag = raw[idle] === false ? flagOf(`no_${idle}`) : flagOf(idle, OUTPUT_OPTIONS[idle as OutputOptionName]);
    throw new UserError(`${flag} needs --format latex or markdown, and one of the tables ${PAPER_TABLES.join(", ")}.`);
  }
  const [{ loadTable }, { formatTable }] = await Promise.all([
    import("@/lib/views/table/load"),
    import("@/lib/tables/formats"),
  ]);
  if ("readsBehaviours" in TABLES[name]) await completeIndex(command);
  const table = await loadTable(await experimentOf(command), name, { ...raw, interface: interfaces });
  print(formatTable(table, format));
  table.notes?.forEach(say);
}

export function tableCommand(): Command {
  const rows = TABLE_NAMES.map((name) => {
    const { row, options } = TABLES[name];
    return `  ${name.padEnd(12)}${row}${options.length > 0 ? ` (${options.map((each) => flagOf(each)).join(", ")})` : ""}`;
  });
  const command = new Command("table")
    .description("print a table of results")
    .addArgument(new Argument("<name>", "the table").choices(TABLE_NAMES))
    .addOption(formatOption(FORMATS));
  return addOptions(addOutputOptions(command, PAPER_KINDS, Object.keys(ANALYSIS_OPTIONS)), ANALYSIS_OPTIONS)
    .addHelpText("after", `\nA row of each table is:\n${rows.join("\n")}`)
    .action(printTable);
}
