import { Command } from "commander";
import type { Annotated } from "@/lib/actions/annotate/annotate";
import { ANNOTATE_OPTIONS } from "@/lib/actions/annotate/options";
import type { Plan } from "@/lib/actions/annotate/plan";
import type { Codebook } from "@/lib/study/codebook";
import { SELECTION_OPTIONS } from "@/lib/study/options";
import { UserError } from "@/lib/system/errors";
import { counted, formatNumber } from "@/lib/text/format";
import { inert } from "@/lib/text/inert";
import { addOptions, rawOptionsOf, selectionOf } from "../options";
import { print, progressLine, say } from "../terminal";

const REFUSALS_SHOWN = 10;

function sayPlan({ options, pairs, sample, codebook, ...plan }: Plan): void {
  const states = [
    plan.labelled > 0 && `${formatNumber(plan.labelled)} labelled earlier`,
    plan.unlabelled > 0 &&
      !options.retry_unlabelled &&
      `${formatNumber(plan.unlabelled)} left unlabelled (--retry-unlabelled asks again)`,
    plan.empty > 0 && `${formatNumber(plan.empty)} with no steps, failed checks, output or error to read`,
    `${formatNumber(pairs.length)} to label`,
  ];
  if (plan.hurt === 0) return say("No selected task was hurt, so there is nothing to label.");
  say(`${counted(plan.hurt, "hurt pair")}: ${states.filter(Boolean).join("; ")}.`);
  if (plan.requests === 0) return;
  if (codebook) {
    say(`The codebook has ${counted(codebook.length, "cause")}: ${codebook.map(({ name }) => name).join(", ")}.`);
  } else say(`${options.model} first reads ${counted(sample.length, "pair")} and proposes a codebook.`);
  if (plan.forgotten > 0) say(`--restart forgets its ${counted(plan.forgotten, "label")}, once a new one is verified.`);
  say(
    `Cost: ${counted(plan.requests, "request")}, about ${formatNumber(plan.inputTokens)} input tokens (by o200k_base) ` +
      `and at most ${formatNumber(plan.requests * options.max_tokens)} output tokens. ` +
      "A request whose answer is not valid is made once more.",
  );
}

function sayCodebook(codebook: Codebook): void {
  say(["It proposes:", ...codebook.map(({ name, description }) => `  ${name}: ${description}`)].join("\n"));
}

function sayResult({ labelled, unlabelled, refusals, usage }: Annotated, { options, pairs }: Plan): void {
  refusals.slice(0, REFUSALS_SHOWN).forEach(say);
  if (pairs.length > 0) say(`${counted(labelled, "pair")} model-labelled by ${options.model}.`);
  if (unlabelled > 0) say(`${formatNumber(unlabelled)} left unlabelled, for no answer that could be verified.`);
  if (refusals.length > 0) {
    say(`The endpoint refused ${counted(refusals.length, "pair")}. Run the command again to ask only those.`);
  }
  if (usage.inputTokens > 0) {
    const tokens = `${formatNumber(usage.inputTokens)} input and ${formatNumber(usage.outputTokens)} output tokens`;
    say(`The endpoint counted ${tokens} in ${counted(usage.requests, "request")}.`);
  }
  if (refusals.length > 0 || (unlabelled > 0 && labelled === 0)) process.exitCode = 1;
}

async function run(_: unknown, command: Command): Promise<void> {
  const [{ readOptions }, { planAnnotation }, { annotate }] = await Promise.all([
    import("@/lib/study/parse-options"),
    import("@/lib/actions/annotate/plan"),
    import("@/lib/actions/annotate/annotate"),
  ]);
  const { model, ...given } = readOptions(ANNOTATE_OPTIONS, rawOptionsOf(command));
  if (model === undefined || (given.base_url === undefined && !given.dry_run)) {
    throw new UserError("Give --base-url and --model: there is no default endpoint or model.");
  }
  const { experiment, selection } = await selectionOf(command);
  const show = progressLine();
  const progress = (verb: string, done: number, total: number): void =>
    show(`${verb} ${formatNumber(done)} of ${counted(total, "pair")}`);
  const plan = await planAnnotation(experiment, selection, { ...given, model }, (...counts) =>
    progress("Measured", ...counts),
  );
  sayPlan(plan);
  if (given.dry_run) {
    print(inert(plan.firstPrompt?.map(({ role, content }) => `[${role}]\n${content}`).join("\n\n") ?? ""));
    return say("Nothing was asked or stored.");
  }
  if (given.save_codebook !== undefined && !plan.codebook && plan.sample.length === 0) {
    throw new UserError("There is no codebook to save, and no pair to propose one from.");
  }
  const result = await annotate(experiment, plan, {
    now: () => new Date(),
    onProposal: sayCodebook,
    onProgress: (stage, done, total) => progress(stage === "reading" ? "Read" : "Labelled", done, total),
  });
  sayResult(result, plan);
  if (given.save_codebook !== undefined) say(`Wrote ${given.save_codebook}. Edit it, and label with it by --codebook.`);
  else if (result.labelled + plan.labelled > 0) say('See them on the Causes page, or with "skillalign table causes".');
}

export function annotateCommand(): Command {
  return addOptions(new Command("annotate"), ANNOTATE_OPTIONS, SELECTION_OPTIONS)
    .description("have a served model label the cause of each hurt task, with the key in SKILLALIGN_API_KEY; resumes")
    .action(run);
}
