import { Command } from "commander";
import { PREDICT_OPTIONS } from "@/lib/policy/options";
import { UserError } from "@/lib/system/errors";
import { counted, formatNumber } from "@/lib/text/format";
import { amountOption, countOption } from "../count-option";
import { addOptions, rawOptionsOf } from "../options";
import { progressLine, reportProblems, say } from "../terminal";

interface Options {
  output: string;
  baseUrl?: string;
  model?: string;
  concurrency?: number;
  maxTokens?: number;
}

const REQUEST_OPTIONS = { retries: PREDICT_OPTIONS.retries, timeout: PREDICT_OPTIONS.timeout };

async function run(
  folder: string,
  { output, baseUrl, model, concurrency, maxTokens }: Options,
  command: Command,
): Promise<void> {
  if ((baseUrl === undefined) !== (model === undefined)) {
    throw new UserError("--base-url and --model go together: there is no default endpoint or model.");
  }
  const { makeCards } = await import("@/lib/actions/cards/make-cards");
  const { readOptions } = await import("@/lib/study/parse-options");
  const { retries, timeout: timeoutSeconds } = readOptions(REQUEST_OPTIONS, rawOptionsOf(command));
  const endpoint =
    baseUrl === undefined ? undefined : { baseUrl, model: model!, concurrency, retries, timeoutSeconds, maxTokens };
  const show = progressLine();
  const report = await makeCards({ folder, output, endpoint }, (done, total) =>
    show(`Writing views: ${formatNumber(done)} of ${counted(total, "skill")}`),
  );
  reportProblems(report.problems);
  const notes = [
    ...(report.written > 0 ? [`${formatNumber(report.written)} written by a model`] : []),
    ...(report.edited > 0 ? [`${formatNumber(report.edited)} with your edits`] : []),
  ];
  const cards = `${counted(report.cards, "card")}${notes.length > 0 ? ` (${notes.join(", ")})` : ""}`;
  say(report.changed ? `Wrote ${cards} to ${output}.` : `${output} is up to date: ${cards}.`);
}

export function cardsCommand(): Command {
  const command = new Command("cards")
    .description("turn a folder of skills into cards, with a hint, compressed and workflow view of each")
    .argument("<dir>", "a folder of SKILL.md skills or plain Markdown files")
    .requiredOption("-o, --output <file>", "the cards file to write or update")
    .option("--base-url <url>", "have this OpenAI-compatible endpoint write the views (key: SKILLALIGN_API_KEY)")
    .option("--model <name>", "the model that writes them")
    .option("--concurrency <n>", "requests at once (default: 4)", countOption)
    .option("--max-tokens <n>", "the longest answer, reasoning included (default: the endpoint's)", amountOption);
  return addOptions(command, REQUEST_OPTIONS).action(run);
}
