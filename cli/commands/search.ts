import { Command } from "commander";
import { SELECTION_OPTIONS } from "@/lib/study/options";
import { counted, formatNumber } from "@/lib/text/format";
import { completeIndex } from "../complete-index";
import { addOptions, formatOption, rawOptionsOf, selectionOf } from "../options";
import { print, say } from "../terminal";

const SHOWN_AS_TEXT = 50;

async function printSearch(
  words: string[],
  { format }: { format: "text" | "json" | "csv" },
  command: Command,
): Promise<void> {
  const { z } = await import("zod");
  const { formatTable } = await import("@/lib/tables/formats");
  const { parseOptions } = await import("@/lib/study/parse-options");
  const { listOptions } = await import("@/lib/views/tasks/options");
  const { searchTable, searchView } = await import("@/lib/views/tasks/search");
  const raw = rawOptionsOf(command);
  const list = listOptions({ ...raw, q: words.join(" ") });
  const { limit } = parseOptions(z.object({ limit: z.coerce.number().int().min(1).optional() }), raw);

  await completeIndex(command);
  const part = { limit: limit ?? (format === "text" ? SHOWN_AS_TEXT : Infinity) };
  const { experiment, selection } = await selectionOf(command);
  const { hits, total } = await searchView(experiment, selection, list, part);
  if (hits.length > 0 || format !== "text") print(formatTable(searchTable(selection, hits), format));
  if (total === 0) say("No episode has a trajectory that holds all of these words, or a task with this id.");
  if (total > hits.length) {
    say(`Showing ${formatNumber(hits.length)} of ${counted(total, "episode")}; --limit shows more.`);
  }
}

export function searchCommand(): Command {
  const command = new Command("search")
    .description("list the episodes whose trajectory holds all the words, exact matches first")
    .argument("<text...>", `the words, a phrase in quotes such as '"nothing happens"', or a task's id`)
    .addOption(formatOption(["text", "json", "csv"]))
    .option("--interface <name>", "only this interface")
    .option("--limit <n>", `at most this many episodes (default: ${SHOWN_AS_TEXT} as text, otherwise all)`);
  return addOptions(command, SELECTION_OPTIONS).action(printSearch);
}
