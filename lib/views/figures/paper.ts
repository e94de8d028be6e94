import type { Experiment } from "@/lib/db/experiments";
import { readSavedOutputs } from "@/lib/db/paper-settings";
import type { RawOptions } from "@/lib/study/options";
import { parseOptions, readOptions, selectionOptions } from "@/lib/study/parse-options";
import { MACROS_STEM, type SavedOutput } from "@/lib/study/saved-output";
import { isUserError, UserError } from "@/lib/system/errors";
import { macrosLatex } from "@/lib/tables/paper/macros";
import { OUTPUT_OPTIONS } from "@/lib/tables/paper/options";
import { loadSelection } from "../experiment/study";
import { quotableNumbers } from "./numbers";
import { selectionWarnings, type Output } from "./output";
import { optionsTaken, OUTPUT_KINDS, PAPER_TABLE_FORMATS, type OutputFormat } from "./output-kinds";
import { eachVariant, FULL_SET, fullSet, SHORT_SET, shortSet } from "./output-set";
import { outputKind, outputSpec, passedOn, refuseIdleFlags } from "./output-spec";
import { entryExtras, mergeSettings, type PaperPlan } from "./paper-plan";

function defaultFormats(output: Output): OutputFormat[] {
  return "table" in output ? [...PAPER_TABLE_FORMATS] : ["pdf", "latex"];
}

export interface Paper {
  /** Where its outputs come from: skillalign.yaml, the experiment, or one of the two sets. */
  source: "listed" | "saved" | "short" | "all";
  outputs: { output: Output; formats: OutputFormat[] }[];
  macros: string;
  /** Why the data fills no more of a set. */
  skipped: string[];
  /** Why a saved output could not be made. */
  failed: string[];
  /** About the logs and the macros. */
  warnings: string[];
}

export const MACROS_FILE = `${MACROS_STEM}.tex`;

/** The outputs of one entry, none of which may share a file with those made `before`. */
async function entryOutputs(
  experiment: Experiment,
  entry: RawOptions,
  [shared, given]: [RawOptions, RawOptions],
  before: Paper["outputs"],
): Promise<Paper["outputs"]> {
  const { file, format, caption } = parseOptions(entryExtras, entry);
  const kind = outputKind(entry);
  // An entry about policies keeps to interfaces and their reward, whatever the others compare.
  const settings = mergeSettings(passedOn(kind, shared), entry, passedOn(kind, given));
  // Some file systems do not tell case apart.
  const taken = new Set([MACROS_STEM, ...before.map(({ output }) => output.stem.toLowerCase())]);
  return (await eachVariant(experiment, outputSpec(settings), { stem: file, listed: true })).map((output) => {
    if (taken.has(output.stem.toLowerCase())) {
      throw new UserError(`Another file is named ${output.stem}. Give this one another name.`);
    }
    return {
      output: { ...output, caption: caption ?? output.caption },
      formats: format.length ? format : defaultFormats(output),
    };
  });
}

interface PaperChoice {
  /** Every kind of output, in place of those listed or saved. */
  all?: boolean | undefined;
  /** Stands in for the saved output of its name. */
  edited?: SavedOutput | undefined;
}

/** All that `skillalign paper` writes. `given` is the command line, which beats the file and what is saved. */
export async function paperView(
  experiment: Experiment,
  plan: PaperPlan,
  given: RawOptions,
  { all, edited }: PaperChoice = {},
): Promise<Paper> {
  const saved = (await readSavedOutputs(experiment)).map((each) => (each.name === edited?.name ? edited : each));
  const source = all ? "all" : plan.outputs.length > 0 ? "listed" : saved.length > 0 ? "saved" : "short";
  const entries = source === "saved" ? saved.map(({ name, settings }) => ({ ...settings, file: name })) : plan.outputs;
  const kinds = {
    all: FULL_SET,
    short: SHORT_SET,
    listed: plan.outputs.map(outputKind),
    saved: OUTPUT_KINDS.filter(({ figure, table }) =>
      saved.some(({ settings }) => settings.figure === figure && settings.table === table),
    ),
  }[source];
  // The macros take these whatever the outputs are.
  const taken = new Set([...optionsTaken(...kinds), ...["across", "digits", "scale"]]);
  refuseIdleFlags(source === "short" ? "the short set" : `the ${source === "all" ? "" : `${source} `}outputs`, given, [
    ...taken,
  ]);

  const shared = mergeSettings(plan.shared, given);
  const selection = await loadSelection(experiment, selectionOptions(shared), shared);
  const settings = readOptions(OUTPUT_OPTIONS, { ...shared, names: [] });
  const macrosFor = async (chosen: Output[]): Promise<Pick<Paper, "macros" | "warnings">> => {
    const { numbers, warnings } = await quotableNumbers(experiment, selection, settings, chosen);
    return {
      macros: macrosLatex(numbers, selection.study.simulated),
      warnings: [...(await selectionWarnings(experiment, selection)), ...warnings],
    };
  };
  const paper: Omit<Paper, "macros" | "warnings"> = { source, outputs: [], skipped: [], failed: [] };
  if (source === "all" || source === "short") {
    const { outputs, skipped } = await (source === "all" ? fullSet : shortSet)(experiment, selection, shared);
    const files = outputs.map((output) => ({ output, formats: defaultFormats(output) }));
    return { ...paper, ...(await macrosFor([])), skipped, outputs: files };
  }
  for (const [at, entry] of entries.entries()) {
    try {
      paper.outputs.push(...(await entryOutputs(experiment, entry, [plan.shared, given], paper.outputs)));
    } catch (error) {
      if (!isUserError(error)) throw error;
      if (source === "listed") throw new UserError(`Output ${at + 1} of paper.outputs: ${error.message}`);
      paper.failed.push(`${saved[at]!.name}: ${error.message}`);
    }
  }
  return { ...paper, ...(await macrosFor(paper.outputs.map(({ output }) => output))) };
}
